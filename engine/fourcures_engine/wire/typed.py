"""Commands as a person types them: `drive paris`, `give_card card=lima seat=1`, or JSON."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, get_origin

from ..core.commands import COMMAND_TYPES, Command
from ..core.declarations import VOCABULARIES, Declared, Vocabulary, fields_of
from ..core.refusals import Malformed
from ..core.text.choices import spelled
from .commands import command_from_json
from .suggestions import as_id

_LONGEST_ID = 4
"""In words: `ho_chi_minh_city`."""


def parse(given: str | Mapping[str, Any] | Command, legal: Sequence[Command] = ()) -> Command:
    """A command from its JSON form, or from a line as typed. Raises `Malformed`.

    What a line leaves unsaid is filled in if only one of `legal` fits.
    """
    if isinstance(given, Command):
        return given
    return _read_line(given, legal) if isinstance(given, str) else command_from_json(given)


def _read_line(line: str, legal: Sequence[Command]) -> Command:
    if line.lstrip().startswith("{"):
        try:
            return command_from_json(json.loads(line))
        except json.JSONDecodeError as error:
            raise Malformed([("", f"that is not JSON: {error.msg.lower()}")]) from None
        except RecursionError:
            raise Malformed([("", "that is nested too deeply to be a command")]) from None
    kind, *words = _words(line) or [""]
    if kind not in COMMAND_TYPES:
        return command_from_json({"type": kind})
    try:
        command = command_from_json(_fields(kind, words))
    except Malformed:
        if only := _only_fit(kind, words, legal):
            return only
        raise
    return command if command in legal else _only_fit(kind, words, legal) or command


def completions(line: str, legal: Sequence[Command]) -> set[str]:
    """The words that could follow those typed so far."""
    if not (typed := _words(line)):
        return {command.type for command in legal}
    given = Counter(word.rpartition("=")[2] for word in typed[1:])
    return {
        word
        for command in _fitting(typed[0], typed[1:], legal)
        for word in _values(command) - given
    }


def _words(line: str) -> list[str]:
    """As ids, so that `New York` is one word."""
    pieces = ["=".join(map(as_id, p.split("="))) for p in re.split(r"[\s,:]+", line.strip()) if p]
    words = []
    while pieces:
        joined = ["_".join(pieces[:count]) for count in range(1, _LONGEST_ID + 1)]
        field = pieces[0][: pieces[0].find("=") + 1]
        known = [n for n, text in enumerate(joined) if _is_id(text.removeprefix(field))]
        count = max(known, default=0)
        words.append(joined[count])
        del pieces[: count + 1]
    return words


def _is_id(word: str) -> bool:
    return word == "turn_end" or any(word in vocabulary for vocabulary in VOCABULARIES.values())


def _values(command: Command) -> Counter[str]:
    texts = [spelled(getattr(command, name)) for name in command._json if name != "type"]
    return Counter(word for text in texts for word in re.split("[,:]", text) if word)


def _fitting(kind: str, words: list[str], legal: Sequence[Command]) -> list[Command]:
    named = [word.split("=", 1) for word in words if "=" in word]
    given = Counter(word.rpartition("=")[2] for word in words)
    return [
        command
        for command in legal
        if command.type == kind
        and given <= _values(command)
        and all(value in spelled(getattr(command, name, "")) for name, value in named)
    ]


def _only_fit(kind: str, words: list[str], legal: Sequence[Command]) -> Command | None:
    fitting = _fitting(kind, words, legal)
    exact = [command for command in fitting if _values(command).total() == len(words)]
    return (exact or fitting)[0] if len(exact or fitting) == 1 else None


def _fields(kind: str, words: list[str]) -> dict[str, Any]:
    """A bare word goes to the first free field that can hold it, or else to the first free one."""
    declared = fields_of(COMMAND_TYPES[kind])
    data: dict[str, Any] = {"type": kind}
    for word in words:
        name, _, text = word.rpartition("=")
        value: Any = int(text) if text.isdecimal() and len(text) < 9 else text
        value = True if text == "true" else value
        free = [n for n, field in declared.items() if n not in data or _is_list(field)]
        if data.get("kind") == "holding" or any(isinstance(v, list) for v in data.values()):
            free.sort(key=lambda n: not _is_list(declared[n]))
        name = (
            name
            or next((n for n in free if _can_hold(declared[n], value)), "")
            or next(iter(free), word)
        )
        if name in declared and _is_list(declared[name]):
            data.setdefault(name, []).append(value)
        else:
            data[name] = value
    return data


def _is_list(field: Declared) -> bool:
    return get_origin(field.kind) is tuple


def _can_hold(field: Declared, value: object) -> bool:
    field = field.inner[0] if _is_list(field) else field
    if (vocabulary := field.mark(Vocabulary)) is not None:
        return value in vocabulary
    return type(value) is field.kind
