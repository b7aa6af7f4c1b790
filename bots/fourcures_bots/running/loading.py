"""Loading a bot from its spec.

Files and programs run their author's code, so whatever comes over HTTP goes to `catalog` instead.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager

from ..bot import Bot
from ..errors import BotLoadError
from . import catalog
from .child.bot import ChildBot
from .child.kinds import child_bot
from .in_process import FileBot
from .sandbox import Sandbox
from .specs import BotLike, label, parse

DEFAULT_MOVE_SECONDS = 30.0


def load_bot(spec: str, move_seconds: float | None = DEFAULT_MOVE_SECONDS) -> Bot:
    """A bot from its name, "FILE.py:Class" or "exec:COMMAND"; the first two may take arguments.

    Only a program is held to `move_seconds`, and it ends when the bot is dropped. Raises a
    `ValueError` that names the cause.
    """
    if not isinstance(spec, str):
        raise BotLoadError(f'expected a bot\'s name, such as "heuristic", not a {label(spec)}')
    kind = parse(spec).kind
    if kind == "program":
        return load_apart(spec, move_seconds)
    return FileBot(spec) if kind == "file" else catalog.load_named(spec)


def load_apart(spec: str, move_seconds: float | None, sandbox: Sandbox | None = None) -> Bot:
    """In a process of its own, where any bot can be held to a time. Raises `BotLoadError`."""
    bot = child_bot(spec, move_seconds, sandbox.starter(spec) if sandbox else None)
    bot.load()
    return bot


def close_bot(bot: Bot, patience: float = 1) -> None:
    """Ends its processes, if it has any."""
    if isinstance(bot, ChildBot):
        bot.close(patience)


@contextmanager
def loaded(bots: Sequence[BotLike], load: Callable[[str], Bot] = load_bot) -> Iterator[list[Bot]]:
    """The bots ready to play, each spec loaded once, and closed afterwards."""
    with ExitStack() as stack:
        by_spec: dict[str, Bot] = {}
        for spec in dict.fromkeys(bot for bot in bots if isinstance(bot, str)):
            by_spec[spec] = load(spec)
            stack.callback(close_bot, by_spec[spec])
        try:
            yield [by_spec[bot] if isinstance(bot, str) else _instance(bot) for bot in bots]
        except (KeyboardInterrupt, SystemExit):
            for bot in by_spec.values():
                close_bot(bot, patience=0)
            raise


def _instance(bot: Bot | type[Bot]) -> Bot:
    if not isinstance(bot, type) and callable(getattr(bot, "choose", None)):
        return bot
    if not isinstance(bot, type):
        raise BotLoadError(f"a bot is a name or an instance of Bot, not a {label(bot)}")
    return catalog.instantiate(label(bot), lambda: bot)
