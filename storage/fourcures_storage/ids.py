"""The form of a game's or a tournament's id."""

import base64
import re
from hashlib import sha256

ID_PATTERN = "[a-z2-7]{24}"
_ID = re.compile(ID_PATTERN)


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def derived_id(text: str) -> str:
    """An id that is as secret as the text, and does not give it away."""
    return base64.b32encode(sha256(text.encode()).digest()[:15]).decode().lower()
