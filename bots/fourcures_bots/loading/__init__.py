"""Loading a bot from its spec.

Files and programs run their author's code, so whatever comes over HTTP goes to `catalog` instead.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from .. import catalog
from ..bot import Bot
from ..errors import BotLoadError
from ..programs import DEFAULT_MOVE_SECONDS, ProgramBot
from ..specs import BotLike, file_and_class, is_named, label, program_argv
from .fingerprints import fingerprint, identity
from .python_files import class_in_file

__all__ = [
    "BotLike",
    "close_bot",
    "fingerprint",
    "identity",
    "is_named",
    "label",
    "load_bot",
    "loaded",
]


def load_bot(spec: str, move_seconds: float | None = DEFAULT_MOVE_SECONDS) -> Bot:
    """Raises `BotLoadError`. Only a program is held to `move_seconds`; `close_bot` ends it."""
    if argv := program_argv(spec):
        return ProgramBot(argv, move_seconds)
    if source := file_and_class(spec):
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


def _instance(bot: Bot | type[Bot]) -> Bot:
    if not isinstance(bot, type) and callable(getattr(bot, "choose", None)):
        return bot
    if not isinstance(bot, type):
        raise BotLoadError(f"a bot is a name or an instance of Bot, not a {label(bot)}")
    return catalog.instantiate(label(bot), lambda: bot)
