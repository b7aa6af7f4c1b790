"""The two ways to say no: input that makes no sense, and a move that the rules forbid."""

from collections.abc import Sequence
from typing import Any

from ..messages import refusal_sentence


class Cause(str):
    """What is wrong with input, in English for programmers. Its `code` and `params` let a page say
    the same to a player, with a template of the catalog's section `causes` or `refusals`."""

    code: str
    params: dict[str, Any]


def coded(text: str, code: str, /, **params: Any) -> Cause:
    cause = Cause(text)
    cause.code, cause.params = code, params
    return cause


class Refusal(ValueError):
    """A well-formed command that is not allowed now. `code` is stable; `str()` is a sentence."""

    def __init__(self, code: str, **params: Any) -> None:
        super().__init__(code)
        self.code = code
        self.params = params

    def __str__(self) -> str:
        return refusal_sentence(self.code, self.params)

    def as_cause(self) -> Cause:
        return coded(str(self), self.code, **self.params)


class Malformed(ValueError):
    """Input that is wrong whatever the state of the game, as (path of the field, cause) pairs.

    A cause that a player may meet is a `Cause`.
    """

    def __init__(self, problems: Sequence[tuple[str, str]]) -> None:
        super().__init__(problems)
        self.problems = tuple(problems)

    def __str__(self) -> str:
        return "; ".join(f"{path}: {cause}" if path else cause for path, cause in self.problems)
