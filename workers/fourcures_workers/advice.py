"""A hosted bot's move, with the reason that the table may hear."""

from random import Random
from typing import NamedTuple

from fourcures_bots.bot import Bot
from fourcures_bots.decision import ask
from fourcures_engine.core.commands import Command
from fourcures_engine.core.view import View
from fourcures_engine.messages.reasons import Reason


class Answer(NamedTuple):
    command: Command
    reason: Reason | None = None


def ask_why(bot: Bot, view: View, rng_seed: int) -> Answer:
    """Raises `BotFault`, as `ask` does."""
    if not explains_its_choice(bot):
        return Answer(ask(bot, view, rng_seed))
    explaining = _Explaining(bot)
    return Answer(ask(explaining, view, rng_seed), explaining.reason)


def explains_its_choice(bot: Bot) -> bool:
    """Not if a subclass overrides only `choose`: then `explain` tells of another bot's move."""
    deciding = (kind for kind in type(bot).__mro__ if {"choose", "explain"} & vars(kind).keys())
    return "explain" in vars(next(deciding, object))


class _Explaining(Bot):
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self.reason: Reason | None = None

    def choose(self, view: View, rng: Random) -> Command:
        advice = self._bot.explain(view, rng)
        if advice.aloud:
            advice.aloud.text()  # A reason that the catalogs lack is the bot's fault.
        self.reason = advice.aloud
        return advice.command
