"""Asking a bot for its move: the one way, for `play`, workers, `join` and tournaments."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.refusals import Malformed, Refusal
from fourcures_engine.core.view import View
from fourcures_engine.game import Game
from fourcures_engine.rules.rulebook import rulebook
from fourcures_engine.wire.commands import command_from_json
from fourcures_engine.wire.suggestions import quoted

from .bot import Bot
from .errors import BotFault, FaultKind, own_traceback, summary
from .programs import ProgramBot

__all__ = ["BotFault", "ask", "ask_or_play_safe", "safe_move"]

log = logging.getLogger("fourcures.bots")


def ask(bot: Bot, view: View, rng_seed: int) -> cmd.Command:
    """The bot's move, which is legal in the view. Raises `BotFault` if it gives none."""
    try:
        if isinstance(bot, ProgramBot):
            return _checked(bot.answer(view, rng_seed), view)
        return _checked(bot.choose(view, Random(rng_seed)), view)
    except KeyboardInterrupt:
        raise
    except BotFault as fault:
        details = bot.dismiss(view.you) if isinstance(bot, ProgramBot) else fault.details
        raise BotFault(fault.kind, fault.reason, details, view.you) from None
    except BaseException as error:
        kind: FaultKind = "exited" if isinstance(error, SystemExit) else "raised"
        raise BotFault(kind, summary(error), own_traceback(error), view.you) from error


def ask_or_play_safe(bot: Bot, view: View, rng_seed: int) -> cmd.Command:
    """`ask` where the game must go on: a fault is logged, and a safe move given instead."""
    try:
        return ask(bot, view, rng_seed)
    except BotFault as fault:
        move = safe_move(view)
        details = f"\n{fault.details}" if fault.details else ""
        log.warning("The bot in seat %s %s. Playing %s.%s", view.you, fault, move.type, details)
        return move


def safe_move(view: View) -> cmd.Command:
    """A legal move for a seat that is waited for. It spends no event card, and play goes on."""
    assert view.phase is not None
    return rulebook(view.options).phases[view.phase].safe_answer(view)


def _checked(answer: object, view: View) -> cmd.Command:
    if isinstance(answer, Mapping):
        try:
            answer = command_from_json(answer)
        except Malformed as error:
            raise BotFault("illegal", f"answered with no command: {error}") from None
    if not isinstance(answer, cmd.Command):
        raise BotFault("illegal", f"answered {quoted(answer)}, which is not a command")
    if isinstance(answer, cmd.ShowHand):
        raise BotFault(
            "illegal", "answered show_hand, which is illegal for a bot: it decides nothing"
        )
    try:
        # The engine's own copy, since `pawn=1.0` equals `pawn=1`.
        return view.legal[view.legal.index(answer)]
    except ValueError:
        return _allowed_though_unlisted(answer, view)


def _allowed_though_unlisted(command: Any, view: View) -> cmd.Command:
    """Another order, `until` or a default spelled out; else the engine says what is wrong."""
    if command == cmd.Pass("turn_end") and cmd.Pass() in view.legal:
        return cmd.Pass("turn_end")
    if type(command) is cmd.Arrange and view.phase == "forecast":
        shown = view.forecast or ()
        if len(command.order) == len(shown) and all(city in command.order for city in shown):
            return cmd.Arrange(tuple(shown[shown.index(city)] for city in command.order))
    default = "pawn" if isinstance(command, cmd.Travel) else "holder"
    if getattr(command, default, None) == view.you:
        return _checked(replace(command, **{default: None}), view)
    assert view.you is not None
    name = getattr(command, "type", type(command).__name__)
    try:
        Game.sample(view, Random(0)).play(view.you, command)
    except Refusal as refusal:
        raise BotFault("illegal", f"answered with an illegal {name}: {refusal}") from None
    raise BotFault(
        "illegal", f"answered with an illegal {name}: it is not among the view's legal commands"
    )
