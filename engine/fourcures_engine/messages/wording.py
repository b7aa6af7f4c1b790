"""Filling a template in. A parameter's name and its value tell how it is written."""

from collections.abc import Callable, Iterator, Mapping
from string import Formatter
from typing import Any, NamedTuple

from . import catalog, template

_SEAT_PARAMETERS = frozenset(
    {"seat", "active", "pawn", "giver", "receiver", "holder", "teammate", "teammates", "passenger"}
)
_FREE_TEXT_PARAMETERS = frozenset({"text", "name", "bot"})
_CARD_LISTS = frozenset({"cards", "cities", "order"})
_NAME_SECTIONS = ("cities", "cards", "roles", "colors")


class Part(NamedTuple):
    """A piece of a sentence, with what it stands for, so that a page can give it an icon."""

    text: str
    seat: int | None = None
    id: str | None = None
    """Of a city, a card, a role or a color."""
    said: bool = False
    """Whether it is among the words that a speaker says."""


class Pen(NamedTuple):
    language: str = "en"
    seat_name: Callable[[int], str] = str

    def fill(self, text: str, values: Mapping[str, Any]) -> Iterator[Part]:
        for literal, name, _, _ in Formatter().parse(text):
            written = list(self._written(name, values[name])) if name else []
            if written and written[0].id:
                literal, first = _contracted(literal, written[0].text, self.language)
                written[0] = written[0]._replace(text=first)
            if literal:
                yield Part(literal)
            yield from written

    def message(self, section: str, key: str, values: Mapping[str, Any]) -> Iterator[Part]:
        """Raises `KeyError` if the catalog has no such template."""
        if (text := template(section, key, self.language, values.get("count"))) is None:
            raise KeyError(key)
        return self.fill(text, values)

    def _written(self, name: str, value: Any) -> Iterator[Part]:
        if isinstance(value, Iterator):
            yield from value
        elif name == "steps" and isinstance(value, Mapping) and "type" in value:
            yield from self._command(value)
        elif isinstance(value, Mapping):
            yield from self.message("reasons", value["key"], value["params"])
        elif isinstance(value, list | tuple):
            for index, item in enumerate(value or (["-"] if name in _CARD_LISTS else [])):
                if index:
                    yield Part("、" if self.language == "ja" else ", ")
                yield from self._written(name, item)
        elif name in _SEAT_PARAMETERS and type(value) is int:
            yield Part(self.seat_name(value), seat=value)
        elif name == "action":
            yield Part(
                template("commands", value, self.language) or display_name(value, self.language)
            )
        elif name not in _FREE_TEXT_PARAMETERS and (known := _name_of(value, self.language)):
            yield Part(known, id=value)
        else:
            yield Part(str(value))

    def _command(self, command: Mapping[str, Any]) -> Iterator[Part]:
        yield from self._written("action", command["type"])
        for name, value in command.items():
            if name != "type" and (name in _SEAT_PARAMETERS or _name_of(str(value), "en")):
                yield Part(" · ")
                yield from self._written(name, value)


def _contracted(words: str, name: str, language: str) -> tuple[str, str]:
    """`à Le Caire` as `au Caire`. In the section `contractions`, a bar is where the name starts."""
    for apart, together in catalog(language).get("contractions", {}).items():
        (end, start), (new_end, new_start) = apart.split("|"), together.split("|")
        if f" {words}".endswith(f" {end}") and name.startswith(start):
            return words.removesuffix(end) + new_end, new_start + name.removeprefix(start)
    return words, name


def joined(parts: Iterator[Part] | list[Part]) -> str:
    return "".join(part.text for part in parts)


def capitalized(parts: Iterator[Part]) -> Iterator[Part]:
    for index, part in enumerate(parts):
        yield part if index else part._replace(text=part.text[:1].upper() + part.text[1:])


def display_name(identifier: str, language: str = "en") -> str:
    """What people call a city, a card, a role or a color."""
    return _name_of(identifier, language) or identifier


def _name_of(value: Any, language: str) -> str | None:
    sections = (catalog(language)[section] for section in _NAME_SECTIONS)
    return next((names[value] for names in sections if value in names), None)
