"""The form of a game's or a tournament's id."""

import re

ID_PATTERN = "[a-z2-7]{24}"
_ID = re.compile(ID_PATTERN)


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None
