"""What a seat's bot answers, or a stand-in for a seat that is late."""

import logging
from contextlib import suppress
from typing import NamedTuple

from fourcures_bots.bot import without_says
from fourcures_bots.errors import BotFault, BotLoadError
from fourcures_bots.running.catalog import able_to_play
from fourcures_bots.running.decision import ask, safe_move
from fourcures_engine.core import commands
from fourcures_engine.core.chance import bot_seed
from fourcures_engine.core.commands import Command
from fourcures_engine.core.pieces import WINDOWS
from fourcures_engine.core.view import View
from fourcures_engine.messages.reasons import Reason
from fourcures_engine.play.viewing import view
from fourcures_table.clock import DueMove
from fourcures_table.state import Table

from .bot_cache import BotCache

_ALWAYS_READY = "heuristic"
_log = logging.getLogger(__name__)


class Answer(NamedTuple):
    command: Command
    reason: Reason | None = None
    stand_in: str | None = None
    """Who gives it, if the seat is late."""


def answer_for(bots: BotCache, game_id: str, table: Table, due: DueMove) -> Answer | None:
    """None while the bot is loading."""
    seen, seed = _view_of(table, due.seat), bot_seed(table.options.seed, due.seat, table.moves)
    try:
        if due.bot is None:
            return _stand_in_answer(bots, seen, seed)
        if (bot := bots.get(due.bot)) is None:
            return None
        (command, *_), reason = ask(bot, seen, seed, with_reason=seen.options.talk != "none")
        return Answer(command, reason if isinstance(reason, Reason) else None)
    except BotFault as fault:
        return safe_answer(game_id, table, due, fault.reason, fault.details)
    except BotLoadError:
        return safe_answer(game_id, table, due, "cannot be loaded")


def safe_answer(game_id: str, table: Table, due: DueMove, fault: str, details: str = "") -> Answer:
    move = safe_move(_view_of(table, due.seat))
    facts = {"game": game_id, "seat": due.seat, "details": details}
    who = due.bot or "that stands in"
    _log.warning("the bot %s %s; playing %s", who, fault, move.type, extra=facts)
    return Answer(move, stand_in=None if due.bot else _ALWAYS_READY)


def _stand_in_answer(bots: BotCache, seen: View, seed: int) -> Answer | None:
    """The strongest bot's move if it is loaded: a late move should not be later still."""
    if seen.phase in WINDOWS:
        return Answer(commands.Pass(), stand_in=_ALWAYS_READY)
    if seen.phase == "consent":
        return Answer(commands.Decline(), stand_in=_ALWAYS_READY)
    name, bot = able_to_play(seen.options)[0], None
    with suppress(BotLoadError):
        bot = bots.get(name)
    if bot is None:
        name, bot = _ALWAYS_READY, bots.get(_ALWAYS_READY)
    return (
        None
        if bot is None
        else Answer(ask(bot, without_says(seen), seed).commands[0], stand_in=name)
    )


def _view_of(table: Table, seat: int) -> View:
    assert table.game is not None
    return view(table.game, seat)
