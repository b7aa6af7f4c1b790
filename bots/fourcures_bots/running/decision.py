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
        is_proxy, gives_turns, explains = _methods(type(bot))
        if is_proxy:
            return bot.answer(view, rng_seed, with_reason)  # type: ignore[attr-defined,no-any-return]
        if with_reason and explains:
            advice = consult(bot, view, rng_seed)
            commands = checked_turn(advice.turn or [advice.command], view)
            return Answer(commands, _for_the_table(advice), advice.asides)
        if gives_turns:
            return Answer(checked_turn(bot.choose_turn(view, Random(rng_seed)), view))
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
def _methods(kind: type) -> tuple[bool, bool, bool]:
    """Whether to use `answer`, `choose_turn` and `explain`: none of an overridden `choose`."""
    own: dict[str, type] = {}
    for ancestor in kind.__mro__:
        if "choose" not in own and ancestor is not Bot:
            own = dict.fromkeys(vars(ancestor), ancestor) | own
    asked = own.keys() & {"choose_turn", "explain"}
    # A bot thinks once a decision, and only our own `explain` is known to give the same turn.
    if len(asked) == 2 and not all(own[n].__module__.startswith("fourcures_bots.") for n in asked):
        asked.remove("explain")
    explains = "explain" in asked and issubclass(kind, Bot)
    return issubclass(kind, Proxy), "choose_turn" in asked, explains


def _as_fault(error: BaseException, view: View) -> BotFault:
    if isinstance(error, BotFault):
        return BotFault(error.kind, error.reason, error.details, view.you)
    kind: FaultKind = "exited" if isinstance(error, SystemExit) else "raised"
    return BotFault(kind, summary(error), own_traceback(error), view.you)
