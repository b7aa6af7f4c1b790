"""The two ways to say no: input that makes no sense, and a move that the rules forbid."""

from collections.abc import Sequence
from typing import Any

from ..messages import refusal_sentence


class Refusal(ValueError):
    """A well-formed command that is not allowed now. `code` is stable; `str()` is a sentence."""

    def __init__(self, code: str, **params: Any) -> None:
        super().__init__(code)
        self.code = code
        self.params = params

    def __str__(self) -> str:
        return refusal_sentence(self.code, self.params)


class Malformed(ValueError):
    """Input that is wrong whatever the state of the game, as (path of the field, cause) pairs."""

    def __init__(self, problems: Sequence[tuple[str, str]]) -> None:
        super().__init__(problems)
        self.problems = tuple(problems)

    def __str__(self) -> str:
        return "; ".join(f"{path}: {cause}" if path else cause for path, cause in self.problems)
