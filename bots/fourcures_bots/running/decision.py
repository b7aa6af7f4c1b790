"""Asking a bot for its answer: the one way, wherever a game is played."""

import logging
from abc import abstractmethod
from contextlib import suppress
from functools import lru_cache
from random import Random

import orjson

from fourcures_engine.core.commands import Command
from fourcures_engine.core.view import View
from fourcures_engine.messages.reasons import Reason
from fourcures_engine.rules.rulebook import rulebook
from fourcures_table.answers import Answer

from ..bot import Advice, Bot
from ..errors import BotFault, FaultKind, encodable, own_traceback, summary
from .answers import checked, checked_turn

log = logging.getLogger("fourcures.bots")


class Proxy(Bot):
    """Stands for a bot that must be asked in surroundings of its own."""

    loaded_from: str

    @abstractmethod
    def answer(self, view: View, rng_seed: int, with_reason: bool) -> Answer:
        """As `ask`."""


def ask(bot: Bot, view: View, rng_seed: int, with_reason: bool = False) -> Answer:
    """The bot's commands, of which the first is legal in the view. Raises `BotFault`."""
    try:
        if isinstance(bot, Proxy):
            return bot.answer(view, rng_seed, with_reason)
        gives_turns, explains = _methods(type(bot))
        advice = consult(bot, view, rng_seed) if with_reason and explains else None
        if advice and (advice.turn or not gives_turns):
            commands = checked_turn(advice.turn or [advice.command], view)
            return Answer(commands, _for_the_table(advice), advice.asides)
        if gives_turns:
            commands = checked_turn(bot.choose_turn(view, Random(rng_seed)), view)
            fits = advice and advice.command == commands[0]
            return Answer(commands, _for_the_table(advice) if advice and fits else None)
        return Answer((checked(bot.choose(view, Random(rng_seed)), view),))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise _as_fault(error, view) from error


def consult(bot: Bot, view: View, rng_seed: int) -> Advice:
    """All that the bot has to say, which may be for its own seat only. Raises `BotFault`."""
    try:
        advice = bot.explain(view, Random(rng_seed))
    except Exception as error:
        raise _as_fault(error, view) from error
    if not isinstance(advice, Advice):
        raise BotFault("illegal", "has an explain(view, rng) that gives no Advice", seat=view.you)
    return advice


def ask_or_play_safe(bot: Bot, view: View, rng_seed: int, with_reason: bool = False) -> Answer:
    """Where the game must go on."""
    try:
        return ask(bot, view, rng_seed, with_reason)
    except BotFault as fault:
        return instead_of(fault, view)


def instead_of(fault: BotFault, view: View) -> Answer:
    """Logs the fault, and gives a safe move."""
    move = safe_move(view)
    details = f"\n{fault.details}" if fault.details else ""
    log.warning("The bot in seat %s %s. Playing %s.%s", view.you, fault, move.type, details)
    return Answer((move,))


def safe_move(view: View) -> Command:
    """A legal move for a seat that is waited for. It spends no event card, and play goes on."""
    assert view.phase is not None
    return rulebook(view.options).phases[view.phase].safe_answer(view)


def sayable(reason: object) -> Reason | str | None:
    """The reason, if it can be worded and stored: a user's bot may give anything."""
    with suppress(Exception):
        if isinstance(reason, Reason) and reason.text() and orjson.dumps(reason.to_json()):
            return reason
    return encodable(reason) if isinstance(reason, str) else None


def _for_the_table(advice: Advice) -> Reason | str | None:
    # Where there is a `why`, the text is its own, and may name hidden cards.
    return sayable(advice.aloud) or (None if advice.why else sayable(advice.reason))


@lru_cache(maxsize=256)
def _methods(kind: type) -> tuple[bool, bool]:
    """Whether to use `choose_turn`, and `explain`: not those of a `choose` that is overridden."""
    own: set[str] = set()
    for ancestor in kind.__mro__:
        if "choose" not in own and ancestor is not Bot:
            own.update(vars(ancestor))
    return "choose_turn" in own, "explain" in own and issubclass(kind, Bot)


def _as_fault(error: BaseException, view: View) -> BotFault:
    if isinstance(error, BotFault):
        return BotFault(error.kind, error.reason, error.details, view.you)
    kind: FaultKind = "exited" if isinstance(error, SystemExit) else "raised"
    return BotFault(kind, summary(error), own_traceback(error), view.you)
