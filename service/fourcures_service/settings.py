"""What an operator can set. Each field is the variable `FOURCURES_` + its name in capitals."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

from .bounds import LONGEST_CHAT, LONGEST_NAME, LONGEST_WAIT, check_limits


@dataclass(frozen=True)
class Settings:
    redis: str = field(default="", repr=False)
    """The URL of the event store: a server, or any node of a cluster."""
    queue_redis: str = field(default="", repr=False)
    """The URL of the job queue's server; by default, the event store's."""
    prefix: str = "fourcures"
    """Starts every key, so that services can share a server."""
    max_events: int = 20_000
    """Past this many events a game takes only moves, so that it can still be finished."""
    cached_games: int = 2_000
    """How many games each process keeps folded in memory."""
    keep_days: float | None = None
    """Games and tournaments that are untouched for so long are removed; by default, never."""
    pack_seconds: int = 60
    """A game that is over is packed once it has been idle for so long; with 0, never."""
    host: str = "127.0.0.1"
    """The address that the API is bound to."""
    root_path: str = ""
    """The path that everything is served under, such as `/cures`."""
    log_level: str = "info"
    """`warning` leaves out the line for each request."""
    heartbeat_seconds: int = 10
    """The longest silence on an event stream."""
    operator_key: str = field(default="", repr=False)
    """If set, it is needed to create games and tournaments."""
    public_games: bool = False
    """Lets anybody create games although there is an operator's key."""
    trusted_proxies: str = ""
    """Addresses or networks, with commas between, whose `X-Forwarded-For` is believed."""
    limits: bool = True
    """`off` lifts the request rate and the limits per client, for load tests."""
    requests_per_second: int = 500
    request_burst: int = 10_000
    streams_per_client: int = 500
    """Event streams and waiting long polls, together."""
    games_per_hour: int = 5_000
    tournaments_per_hour: int = 30
    hints_per_minute: int = 300
    pictures_per_minute: int = 120
    max_tournament_games: int = 100_000
    """Games in all, in one tournament started over HTTP."""
    max_running_tournaments: int = 8
    """Started over HTTP and not yet over, from all clients together."""
    max_entrants: int = 10_000
    max_entrant_games: int = 1_000
    """Unfinished games that one remote entrant sits in."""
    max_body_bytes: int = 65_536
    max_record_bytes: int = 1_048_576
    max_name_length: int = LONGEST_NAME
    max_chat_length: int = LONGEST_CHAT
    max_wait_seconds: int = LONGEST_WAIT

    def __post_init__(self) -> None:
        check_limits(vars(self))
        if not re.fullmatch(r"[A-Za-z0-9_.:-]+", self.prefix):
            raise ValueError(
                f"FOURCURES_PREFIX is {self.prefix!r}; use letters, digits and any of _ . : -"
            )
        object.__setattr__(self, "root_path", self.root_path.rstrip("/"))
        if not re.fullmatch(r"(/[\w~-][\w.~-]*)*", self.root_path, re.ASCII):
            raise ValueError(
                f"--root-path (FOURCURES_ROOT_PATH) is {self.root_path!r}; use a path like /cures, "
                "of letters, digits and any of _ . ~ -"
            )

    @classmethod
    def from_environment(cls, env: Mapping[str, str] = os.environ) -> Self:
        """Raises `ValueError`, naming the variable, for a value that makes no sense."""
        values: dict[str, Any] = {}
        for setting in fields(cls):
            if text := env.get(_variable(setting.name)):
                values[setting.name] = _parse(_variable(setting.name), text, setting.default)
        return cls(**values)

    def to_environment(self) -> dict[str, str]:
        """The variables that give a child process these settings."""
        return {
            _variable(name): "" if value is None else str(value)
            for name, value in vars(self).items()
        }


def _variable(name: str) -> str:
    return f"FOURCURES_{name.upper()}"


def _parse(variable: str, text: str, default: object) -> object:
    if default is None:
        if not re.fullmatch(r"[0-9]{0,9}\.?[0-9]{1,9}", text) or not float(text):
            raise ValueError(f"{variable} is {text!r}; use a number above 0, or leave it unset")
        return float(text)
    if isinstance(default, bool):
        if text.lower() not in ("1", "true", "on", "yes", "0", "false", "off", "no"):
            raise ValueError(f"{variable} is {text!r}; use on or off")
        return text.lower() in ("1", "true", "on", "yes")
    if isinstance(default, int):
        if not (text.isascii() and text.isdigit()):
            raise ValueError(f"{variable} is {text!r}; use a whole number")
        return int(text)
    return text
