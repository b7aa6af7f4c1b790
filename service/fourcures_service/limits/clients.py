"""Who a request comes from."""

import re
from collections.abc import Mapping
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from typing import Any

from ..bounds import networks

_LOCAL = "127.0.0.1"
_LOCALHOST = re.compile(r"localhost(:\d+)?")
_OF_PROXIES = ("HTTP_FORWARDED", "HTTP_X_FORWARDED_", "HTTP_X_REAL_IP", "HTTP_VIA")
_IPV6_SUBSCRIBER_BITS = 64


class Clients:
    def __init__(self, trusted_proxies: str) -> None:
        self._proxies = networks(trusted_proxies)
        self._name = lru_cache(maxsize=4096)(self._find_name)

    def name(self, environ: Mapping[str, Any]) -> str:
        """The client's address; for IPv6 its /64, which one subscriber has to itself."""
        forwarded = environ.get("HTTP_X_FORWARDED_FOR", "")[-400:] if self._proxies else ""
        return self._name(environ.get("REMOTE_ADDR", ""), forwarded)

    def _find_name(self, peer: str, forwarded: str) -> str:
        # A peer without an address came through a unix socket.
        address = _parsed(peer) or ip_address(_LOCAL)
        # Each proxy appends its peer, so only the right end of the header can be believed.
        for hop in reversed(forwarded.split(",")):
            if not any(address in proxy for proxy in self._proxies) or not (named := _parsed(hop)):
                break
            address = named
        if address.version == 6 and not address.is_loopback:
            return str(IPv6Network((int(address), _IPV6_SUBSCRIBER_BITS), strict=False))
        return str(address)


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    host = text.strip()
    if host.startswith("["):
        host = host[1:].partition("]")[0]
    elif host.count(":") == 1:
        host = host.partition(":")[0]
    try:
        address = ip_address(host)
    except ValueError:
        return None
    return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address


def is_loopback(host: str) -> bool:
    address = _parsed(host)
    return address.is_loopback if address else host == "localhost"


def is_direct_and_local(environ: Mapping[str, Any]) -> bool:
    """Whether a program on this machine sent it, and neither a proxy nor another site's page.

    A page whose own name leads to this machine is of the same origin, but its `Host` is foreign.
    """
    if any(name.startswith(_OF_PROXIES) for name in environ):
        return False
    host = environ.get("HTTP_HOST", "localhost").lower()
    return (
        is_loopback(environ.get("REMOTE_ADDR") or _LOCAL)
        and (is_loopback(host) or _LOCALHOST.fullmatch(host) is not None)
        and environ.get("HTTP_ORIGIN", f"http://{host}").lower() == f"http://{host}"
        and environ.get("HTTP_SEC_FETCH_SITE", "none") in ("none", "same-origin")
    )
