"""Why a bot moves as it does, in a form that every language can put into words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from .wording import Pen, capitalized, joined


@dataclass(frozen=True, slots=True)
class Reason:
    """A template of the catalogs' section `reasons`, and what goes into it.

    A parameter is a number, the id of a city, card, role or color, another reason that serves as
    a phrase, or a tuple of these. A seat is named by its role.
    """

    key: str
    params: Mapping[str, Any] = field(default_factory=dict, hash=False)

    def text(self, language: str = "en") -> str:
        """With a capital first letter, so that a phrase can also open a sentence."""
        return worded_reason(self.to_json(), language)

    def phrase(self, language: str = "en") -> str:
        return joined(Pen(language).message("reasons", self.key, self.to_json()["params"]))

    def to_json(self) -> dict[str, Any]:
        return {"key": self.key, "params": {n: _plain(v) for n, v in self.params.items()}}


def worded_reason(message: Mapping[str, Any], language: str) -> str:
    """A reason's sentence, from its JSON."""
    return joined(capitalized(Pen(language).message("reasons", message["key"], message["params"])))


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value.to_json() if isinstance(value, Reason) else value
