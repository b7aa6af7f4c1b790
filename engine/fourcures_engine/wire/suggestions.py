"""Finding what somebody meant."""

import difflib
import re
import reprlib
import unicodedata
from collections.abc import Collection

from ..core.refusals import Cause, coded

_LONGEST_GUESSED = 60
_MOST_LISTED = 12
_brief = reprlib.Repr()
_brief.maxstring, _brief.maxlevel = _LONGEST_GUESSED, 2


def as_id(text: str) -> str:
    """The id that a display name stands for: "São Paulo" gives `sao_paulo`."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.sub(r"[\W_]+", "_", plain.casefold()).strip("_")


def nearest(text: str, choices: Collection[str]) -> str | None:
    guess = as_id(text[:_LONGEST_GUESSED])
    if close := difflib.get_close_matches(guess, list(choices), n=1, cutoff=0.75):
        return close[0]
    if len(guess) >= 3 and (longer := [choice for choice in choices if guess in choice]):
        return min(longer, key=lambda choice: (not choice.startswith(guess), len(choice)))
    return next(iter(difflib.get_close_matches(guess, list(choices), n=1)), None)


def way_out(value: object, choices: Collection[str]) -> str:
    """The end of an error's sentence: the nearest right value, or else what there is."""
    return _advice(_guess(value, choices), choices)


def unknown(complaint: str, value: object, choices: Collection[str]) -> Cause:
    """A complaint about a value that is not among the choices, with the way out."""
    guess = _guess(value, choices)
    return coded(
        f"{complaint}; {_advice(guess, choices)}", "unknown_name", text=quoted(value), guess=guess
    )


def _guess(value: object, choices: Collection[str]) -> str | None:
    return nearest(value, choices) if isinstance(value, str) else None


def _advice(guess: str | None, choices: Collection[str]) -> str:
    if guess:
        return f"did you mean {guess}?"
    listed = list(choices)
    if not listed:
        return "there are none"
    if len(listed) > _MOST_LISTED:
        return f"use an id such as {', '.join(listed[:3])}"
    return f"use one of {', '.join(listed)}"


def quoted(value: object) -> str:
    """Somebody's value in an error: short, and with nothing that a terminal would act on."""
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, int) and abs(value) > 10**20:
        return "a huge number"
    return _brief.repr(value)
