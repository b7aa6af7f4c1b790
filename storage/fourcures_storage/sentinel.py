"""URLs that name Sentinels: `redis+sentinel://[USER:PASSWORD@]HOST[:PORT],HOST[:PORT]/NAME[/DB]`."""

from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from redis.connection import parse_url
from redis.sentinel import Sentinel

FindPrimary = Callable[[], tuple[str, int]]

_SCHEMES = {"redis+sentinel": "redis", "rediss+sentinel": "rediss"}
_PORT = 26379
_OWN = "sentinel_"


def read_url(url: str, **timing: Any) -> tuple[dict[str, Any], FindPrimary | None]:
    """A connection's options and, if the URL names Sentinels, how to ask them for its address.

    `timing` is for the connections to the Sentinels. Raises `ValueError`.
    """
    scheme, _, rest = url.partition("://")
    if scheme not in _SCHEMES:
        return parse_url(url), None  # type: ignore[no-untyped-call]
    place, _, rest = rest.partition("/")
    path, _, query = rest.partition("?")
    credentials, _, hosts = place.rpartition("@")
    name, _, database = path.partition("/")
    places = [urlsplit(f"//{host}") for host in hosts.split(",")]
    if not name or not all(place.hostname for place in places):
        raise ValueError("a Sentinel URL needs hosts and the primary's name")
    given = dict(parse_qsl(query))
    own = {key: given.pop(_OWN + key, None) for key in ("username", "password")}
    plain = f"{_SCHEMES[scheme]}://{credentials}@primary/{database}?{urlencode(given)}"
    options: dict[str, Any] = parse_url(plain)  # type: ignore[no-untyped-call]
    if _SCHEMES[scheme] == "rediss":
        timing |= {"ssl": True} | {k: v for k, v in options.items() if k.startswith("ssl_")}
    sentinels: Any = Sentinel(  # type: ignore[no-untyped-call]
        [(place.hostname, place.port or _PORT) for place in places], sentinel_kwargs=own | timing
    )
    return options, lambda: sentinels.discover_master(unquote(name))
