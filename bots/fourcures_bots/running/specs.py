"""How a bot is written: NAME, FILE.py:Class or exec:COMMAND; the first two may take arguments."""

import os
import re
from dataclasses import dataclass
from typing import Any, Literal

from ..bot import Bot
from .arguments import values

PROGRAM_PREFIX = "exec:"
_CLASS_CALL = re.compile(r"\.py:\w+\(", re.IGNORECASE)
_NAME_CALL = re.compile(r"[\w.-]+\(")

BotLike = str | Bot | type[Bot]


@dataclass(frozen=True, slots=True)
class Spec:
    kind: Literal["name", "file", "program"]
    target: str
    """The name, the file or the command."""
    class_name: str = ""
    arguments: str = ""
    """What stands between the parentheses."""

    @property
    def bare(self) -> str:
        """A name or a class, without its arguments."""
        return f"{self.target}:{self.class_name}" if self.class_name else self.target

    def keywords(self) -> dict[str, Any]:
        """Raises `BotLoadError`."""
        return {name: given.value for name, given in values(self.arguments).items()}


def parse(spec: str) -> Spec:
    """A file that exists wins over a reading with arguments."""
    if spec.startswith(PROGRAM_PREFIX):
        return Spec("program", spec.removeprefix(PROGRAM_PREFIX))
    if spec.endswith(")"):
        call = _CLASS_CALL.search(spec)
        file, _, name = spec[: call.end() - 1].rpartition(":") if call else ("", "", "")
        if (named := _NAME_CALL.match(spec)) and not is_file(file):
            return Spec("name", named[0][:-1], arguments=spec[named.end() : -1].strip())
        if call:
            return Spec("file", file, name, spec[call.end() : -1].strip())
    plain = _file_and_class(spec)
    return Spec("file", *plain) if plain else Spec("name", spec)


def is_named(spec: str) -> bool:
    """Whether a spec has the form of a name, rather than of a file or a program."""
    return parse(spec).kind == "name"


def is_file(name: str) -> bool:
    # Unlike `Path`, these raise for no name, however long or odd.
    return "\0" not in name and os.path.isfile(os.path.expanduser(name))  # noqa: PTH111, PTH113


def label(bot: BotLike) -> str:
    """What a record calls a bot."""
    if not isinstance(bot, str | type):
        bot = getattr(bot, "loaded_from", None) or type(bot)
    name = bot if isinstance(bot, str) else bot.__name__
    return "".join(letter if letter.isprintable() else " " for letter in name[:1000])


def _file_and_class(spec: str) -> tuple[str, str] | None:
    if spec.lower().endswith(".py"):
        return spec, ""
    path, _, name = spec.rpartition(":")
    return (path, name) if path.lower().endswith(".py") else None
