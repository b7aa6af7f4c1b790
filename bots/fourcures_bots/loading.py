"""Loading a bot as the command line names it: NAME, FILE.py:Class or exec:COMMAND.

Files and programs run their author's code, so whatever comes over HTTP goes to `catalog` instead.
"""

import hashlib
import shlex
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path

from . import catalog
from .bot import Bot
from .errors import BotLoadError
from .programs import DEFAULT_MOVE_SECONDS, ProgramBot, code_files, split_command
from .python_files import class_in_file, existing_file

_PROGRAM_PREFIX = "exec:"

BotLike = str | Bot | type[Bot]


def is_named(spec: str) -> bool:
    """Whether a spec has the form of a name, rather than of a file or a program."""
    return not spec.startswith(_PROGRAM_PREFIX) and _file_and_class(spec) is None


def load_bot(
    spec: str, move_seconds: float | None = DEFAULT_MOVE_SECONDS, own_group: bool = True
) -> Bot:
    """Raises `BotLoadError`. Only a program is held to `move_seconds`; `close_bot` ends it.

    Without `own_group` a program joins our process group, for a watcher that kills all of it.
    """
    if spec.startswith(_PROGRAM_PREFIX):
        return ProgramBot(
            split_command(spec.removeprefix(_PROGRAM_PREFIX)), move_seconds, own_group
        )
    if source := _file_and_class(spec):
        return catalog.instantiate(spec, lambda: class_in_file(*source))
    return catalog.load_named(spec)


def close_bot(bot: Bot) -> None:
    """Ends a program's processes. Other bots have nothing to close."""
    if isinstance(bot, ProgramBot):
        bot.close()


@contextmanager
def loaded(
    bots: Sequence[BotLike], move_seconds: float | None = DEFAULT_MOVE_SECONDS
) -> Iterator[list[Bot]]:
    """The bots ready to play, each spec loaded once, and closed afterwards."""
    with ExitStack() as stack:
        by_spec: dict[str, Bot] = {}
        for spec in dict.fromkeys(bot for bot in bots if isinstance(bot, str)):
            by_spec[spec] = load_bot(spec, move_seconds)
            stack.callback(close_bot, by_spec[spec])
        yield [by_spec[bot] if isinstance(bot, str) else _instance(bot) for bot in bots]


def label(bot: BotLike) -> str:
    """What a record calls a bot."""
    name = bot if isinstance(bot, str) else (bot if isinstance(bot, type) else type(bot)).__name__
    return "".join(letter if letter.isprintable() else " " for letter in name[:1000])


def fingerprint(spec: str) -> str:
    """The SHA-256 of a bot's code, found without running it. Raises `BotLoadError`.

    With several files, it is the SHA-256 of their digests.
    """
    if spec.startswith(_PROGRAM_PREFIX):
        files = code_files(split_command(spec.removeprefix(_PROGRAM_PREFIX)))
    elif source := _file_and_class(spec):
        files = [existing_file(source[0])]
    else:
        files = _named_files(spec)
    try:
        digests = [hashlib.sha256(file.read_bytes()).hexdigest() for file in files]
    except OSError as error:
        raise BotLoadError(f"cannot read {error.filename}: {error.strerror}") from error
    return (
        digests[0] if len(digests) == 1 else hashlib.sha256(" ".join(digests).encode()).hexdigest()
    )


def identity(spec: str) -> str:
    """Equal for two specs that run the same code in the same way, from whatever folder."""
    choice = [spec]
    if spec.startswith(_PROGRAM_PREFIX):
        argv = split_command(spec.removeprefix(_PROGRAM_PREFIX))
        code = code_files(argv)
        choice = [word for word in argv[1:] if Path(word) not in code]
    elif source := _file_and_class(spec):
        choice = [source[1]]
    return shlex.join([fingerprint(spec), *choice])


def _instance(bot: Bot | type[Bot]) -> Bot:
    if not isinstance(bot, type) and callable(getattr(bot, "choose", None)):
        return bot
    if not isinstance(bot, type):
        raise BotLoadError(f"a bot is a name or an instance of Bot, not a {label(bot)}")
    return catalog.instantiate(label(bot), lambda: bot)


def _file_and_class(spec: str) -> tuple[str, str] | None:
    if spec.lower().endswith(".py"):
        return spec, ""
    path, _, name = spec.rpartition(":")
    return (path, name) if path.lower().endswith(".py") else None


def _named_files(name: str) -> list[Path]:
    """A built-in bot's module or package; a plug-in's whole top-level one."""
    package, *inner = catalog.entry_point(name).module.split(".")
    found = find_spec(package)
    if found is None:
        raise BotLoadError(f"cannot load {name}: its module {package} is not installed")
    roots = [Path(root) for root in found.submodule_search_locations or [found.origin or ""]]
    if package == __package__:
        roots = [roots[0] / inner[0], roots[0] / f"{inner[0]}.py"]
    files = [file for root in roots for file in (root, *sorted(root.rglob("*")))]
    return [file for file in files if file.is_file() and "__pycache__" not in file.parts]
