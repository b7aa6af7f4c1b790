"""Addresses of a service and of its games."""

import re
from urllib.parse import urlsplit

_GAME_ID = r"[A-Za-z0-9_-]+"


def service_address(url: str) -> str:
    """The address without a slash at its end. Raises `ValueError`."""
    try:
        parts = urlsplit(url.strip())
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise ValueError(f"{url!r} is not an address like http://127.0.0.1:8000")
    return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}"


def split_link(link: str) -> tuple[str, str]:
    """The service's address and the game's id, from an invitation or the game's API address."""
    found = re.fullmatch(rf"(.+?)(?:/v1)?/games/({_GAME_ID})", service_address(link))
    if found is None:
        example = "http://127.0.0.1:8000/games/ID"
        raise ValueError(f"{link!r} names no game; give its invitation link, like {example}")
    return found[1], found[2]


def game_id(id_or_link: str) -> str:
    return id_or_link if re.fullmatch(_GAME_ID, id_or_link) else split_link(id_or_link)[1]
