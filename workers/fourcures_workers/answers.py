"""What a seat's bot answers, or a stand-in for a seat that is late. None while it is loading."""

import logging
from contextlib import suppress

from fourcures_bots.bot import without_says
from fourcures_bots.errors import BotFault, BotLoadError
from fourcures_bots.running.catalog import RECOMMENDED
from fourcures_bots.running.decision import ask, safe_move
from fourcures_engine.core import commands
from fourcures_engine.core.pieces import WINDOWS
from fourcures_engine.core.view import View
from fourcures_engine.messages.reasons import Reason
from fourcures_table.answers import Answer

from .bot_cache import BotCache

ALWAYS_READY = "heuristic"
_log = logging.getLogger(__name__)


class SafeAnswer(Answer):
    """In place of a bot's own."""


def of_bot(bots: BotCache, game_id: str, name: str, view: View, seed: int) -> Answer | None:
    try:
        if (bot := bots.get(name)) is None:
            return None
        answer = ask(bot, view, seed, with_reason=view.options.talk != "none")
        # A plug-in's own text may name its hidden cards.
        return answer if isinstance(answer.reason, Reason) else Answer(answer.commands)
    except BotFault as fault:
        return safe(game_id, name, view, fault.reason, fault.details)
    except BotLoadError:
        return safe(game_id, name, view, "cannot be loaded")


def of_stand_in(bots: BotCache, game_id: str, view: View, seed: int) -> tuple[str, Answer | None]:
    """The strongest bot stands in if it is loaded: a late move should not be later still."""
    if view.phase in WINDOWS:
        return ALWAYS_READY, Answer((commands.Pass(),))
    if view.phase == "consent":
        return ALWAYS_READY, Answer((commands.Decline(),))
    name = ALWAYS_READY
    with suppress(BotLoadError):
        if bots.get(strongest := RECOMMENDED[0]):
            name = strongest
    answer = of_bot(bots, game_id, name, without_says(view), seed)
    # One command, since the seat's own player may be back for the next.
    return name, answer and Answer(answer.commands[:1])


def safe(game_id: str, name: str | None, view: View, fault: str, details: str = "") -> Answer:
    move, facts = safe_move(view), {"game": game_id, "seat": view.you, "details": details}
    who = name or "that stands in"
    _log.warning("the bot %s %s; playing %s", who, fault, move.type, extra=facts)
    return SafeAnswer((move,))
