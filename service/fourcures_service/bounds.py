"""What the limits can be set to."""

from collections.abc import Mapping
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any

from fourcures_engine.core.options import LONGEST_NAME

__all__ = ["LONGEST_CHAT", "LONGEST_NAME", "LONGEST_WAIT", "check_limits", "networks"]

LONGEST_CHAT = 2_000
LONGEST_WAIT = 120

# The contract states these, so an operator can only lower them.
_CEILINGS = {
    "max_name_length": LONGEST_NAME,
    "max_chat_length": LONGEST_CHAT,
    "max_wait_seconds": LONGEST_WAIT,
}
_POSITIVE = (
    *("heartbeat_seconds", "requests_per_second", "request_burst", "streams_per_client"),
    *("games_per_hour", "tournaments_per_hour", "max_body_bytes", "max_record_bytes"),
    "hints_per_minute",
    "pictures_per_minute",
)
_LOG_LEVELS = ("debug", "info", "warning", "error")


def networks(listed: str) -> list[IPv4Network | IPv6Network]:
    return [ip_network(entry, strict=False) for entry in listed.replace(",", " ").split()]


def check_limits(settings: Mapping[str, Any]) -> None:
    """Raises `ValueError`, naming the variable."""

    def refuse(name: str, advice: str) -> ValueError:
        return ValueError(f"FOURCURES_{name.upper()} is {settings[name]!r}; {advice}")

    for name, ceiling in _CEILINGS.items():
        if not 1 <= settings[name] <= ceiling:
            raise refuse(name, f"use 1 to {ceiling}")
    for name in _POSITIVE:
        if settings[name] < 1:
            raise refuse(name, "use 1 or more")
    if settings["log_level"].lower() not in _LOG_LEVELS:
        raise refuse("log_level", f"use one of {', '.join(_LOG_LEVELS)}")
    try:
        networks(settings["trusted_proxies"])
    except ValueError:
        raise refuse(
            "trusted_proxies", "list addresses or networks: 127.0.0.1,10.0.0.0/8"
        ) from None
    if not all("!" <= character <= "~" for character in settings["operator_key"]):
        raise ValueError("FOURCURES_OPERATOR_KEY travels in a header; use ASCII without spaces")
