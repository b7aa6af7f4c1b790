"""Asking a bot for its move: the one way, for `play`, workers, `join` and tournaments."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.view import View
from fourcures_engine.rules.rulebook import rulebook

from ..bot import Advice, Bot
from ..errors import BotFault, FaultKind, own_traceback, summary
from .answers import checked
from .child.external import ExternalBot

__all__ = ["BotFault", "ask", "ask_or_play_safe", "consult", "consult_or_play_safe", "safe_move"]

log = logging.getLogger("fourcures.bots")


def ask(bot: Bot, view: View, rng_seed: int) -> cmd.Command:
    """The bot's move, which is legal in the view. Raises `BotFault` if it gives none."""
    try:
        if isinstance(bot, ExternalBot):
            return _external_advice(bot, view, rng_seed, False).command
        return checked(bot.choose(view, Random(rng_seed)), view)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise _as_fault(error, view) from error


def consult(bot: Bot, view: View, rng_seed: int, with_reason: bool = True) -> Advice:
    """The same move as `ask`, with the bot's reason if it gives one."""
    if not with_reason:
        return Advice(ask(bot, view, rng_seed))
    try:
        if isinstance(bot, ExternalBot):
            return _external_advice(bot, view, rng_seed, True)
        advice = explainer(bot)(view, Random(rng_seed))
        return replace(advice, command=checked(advice.command, view))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise _as_fault(error, view) from error


def consult_or_play_safe(bot: Bot, view: View, rng_seed: int, with_reason: bool = True) -> Advice:
    """Where the game must go on: a fault is logged, and a safe move given instead."""
    try:
        return consult(bot, view, rng_seed, with_reason)
    except BotFault as fault:
        return Advice(_instead_of(fault, view))


def ask_or_play_safe(bot: Bot, view: View, rng_seed: int) -> cmd.Command:
    try:
        return ask(bot, view, rng_seed)
    except BotFault as fault:
        return _instead_of(fault, view)


def reason_to_tell(advice: Advice) -> str | None:
    """In English, for the terminal of whoever runs the bot."""
    with suppress(KeyError):  # Not a sentence of the catalogs.
        if advice.aloud:
            return advice.aloud.text()
    return advice.reason and str(advice.reason)


def explainer(bot: Bot) -> Callable[[View, Random], Advice]:
    """The bot's `explain`, unless that was written for a `choose` that has been overridden."""
    for ancestor in type(bot).__mro__:
        if "explain" in vars(ancestor) and isinstance(bot, Bot):
            return partial(_explained, bot)
        if "choose" in vars(ancestor):
            break
    return lambda view, rng: Advice(bot.choose(view, rng))


def _explained(bot: Bot, view: View, rng: Random) -> Advice:
    # A bot may have long had a method of this name, for ends of its own.
    before = rng.getstate()
    with suppress(TypeError):
        if isinstance(advice := bot.explain(view, rng), Advice):
            return advice
    rng.setstate(before)
    return Advice(bot.choose(view, rng))


def _external_advice(bot: ExternalBot, view: View, rng_seed: int, with_reason: bool) -> Advice:
    advice = bot.answer(view, rng_seed, with_reason)
    try:
        return Advice(checked(advice.command, view), advice.reason)
    except BotFault as fault:
        raise BotFault(fault.kind, fault.reason, bot.dismiss(view.you)) from None


def _as_fault(error: BaseException, view: View) -> BotFault:
    if isinstance(error, BotFault):
        return BotFault(error.kind, error.reason, error.details, view.you)
    kind: FaultKind = "exited" if isinstance(error, SystemExit) else "raised"
    return BotFault(kind, summary(error), own_traceback(error), view.you)


def _instead_of(fault: BotFault, view: View) -> cmd.Command:
    move = safe_move(view)
    details = f"\n{fault.details}" if fault.details else ""
    log.warning("The bot in seat %s %s. Playing %s.%s", view.you, fault, move.type, details)
    return move


def safe_move(view: View) -> cmd.Command:
    """A legal move for a seat that is waited for. It spends no event card, and play goes on."""
    assert view.phase is not None
    return rulebook(view.options).phases[view.phase].safe_answer(view)
