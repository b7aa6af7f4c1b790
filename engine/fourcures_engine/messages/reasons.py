"""Why a bot moves as it does, in a form that every language can put into words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from . import catalog

_NAME_SECTIONS = ("cities", "cards", "roles", "colors")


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
        phrase = self.phrase(language)
        return phrase[:1].upper() + phrase[1:]

    def phrase(self, language: str = "en") -> str:
        words = {name: _written(value, language) for name, value in self.params.items()}
        return catalog(language)["reasons"][self.key].format_map(words)

    def to_json(self) -> dict[str, Any]:
        return {"key": self.key, "params": {n: _plain(v) for n, v in self.params.items()}}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Reason":
        return cls(data["key"], {name: _typed(value) for name, value in data["params"].items()})


def _written(value: Any, language: str) -> str:
    if isinstance(value, Reason):
        return value.phrase(language)
    if isinstance(value, tuple):
        return ("、" if language == "ja" else ", ").join(_written(v, language) for v in value)
    sections = (catalog(language)[section] for section in _NAME_SECTIONS)
    return next((names[value] for names in sections if value in names), str(value))


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value.to_json() if isinstance(value, Reason) else value


def _typed(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return tuple(map(_typed, value))
    return Reason.from_json(value) if isinstance(value, Mapping) else value
