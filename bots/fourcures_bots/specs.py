"""How the command line names a bot: NAME, FILE.py:Class or exec:COMMAND."""

from .bot import Bot
from .programs import split_command

_PROGRAM_PREFIX = "exec:"

BotLike = str | Bot | type[Bot]


def is_named(spec: str) -> bool:
    """Whether a spec has the form of a name, rather than of a file or a program."""
    return not spec.startswith(_PROGRAM_PREFIX) and file_and_class(spec) is None


def program_argv(spec: str) -> list[str] | None:
    """A program's command line, or None for another kind of spec. Raises `BotLoadError`."""
    if not spec.startswith(_PROGRAM_PREFIX):
        return None
    return split_command(spec.removeprefix(_PROGRAM_PREFIX))


def file_and_class(spec: str) -> tuple[str, str] | None:
    if spec.lower().endswith(".py"):
        return spec, ""
    path, _, name = spec.rpartition(":")
    return (path, name) if path.lower().endswith(".py") else None


def label(bot: BotLike) -> str:
    """What a record calls a bot."""
    name = bot if isinstance(bot, str) else (bot if isinstance(bot, type) else type(bot)).__name__
    return "".join(letter if letter.isprintable() else " " for letter in name[:1000])
