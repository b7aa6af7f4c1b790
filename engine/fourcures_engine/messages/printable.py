"""Users' text, made safe to show in a terminal."""

import unicodedata

_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def printable(text: str) -> str:
    """Spells out what a terminal would act on, except tabs and line breaks."""
    return "".join(ascii(letter)[1:-1] if _is_control(letter) else letter for letter in text)


def _is_control(letter: str) -> bool:
    if letter in "\n\t":
        return False
    return unicodedata.category(letter) in ("Cc", "Cs") or letter in _DIRECTION_CONTROLS


def one_line(text: str) -> str:
    """So that nobody's words can pass for a line of ours."""
    return printable(" ".join(text.split()))
