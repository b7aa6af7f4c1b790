"""Working out a hint, from the asking seat's view and nothing else."""

import logging

from fourcures_bots.bot import without_says
from fourcures_bots.errors import BotFault, BotLoadError
from fourcures_bots.running.catalog import able_to_play
from fourcures_bots.running.decision import consult
from fourcures_engine.wire.commands import command_to_json
from fourcures_table.loop import question
from fourcures_table.state import Table
from fourcures_table.wire import Json

from .bot_cache import BotCache

_log = logging.getLogger(__name__)


def hint(bots: BotCache, table: Table, seat: int) -> Json | None:
    """The advice of the strongest bot that can play this game here; None while it is loading."""
    view, seed = question(table, seat)
    for name in able_to_play(table.options.variant):
        try:
            bot = bots.get(name)
        except BotLoadError:
            _log.warning("%s cannot be loaded, so the next bot gives the hint", name)
            continue
        if bot is None:
            return None
        try:
            advice = consult(bot, without_says(view), seed)
        except BotFault as fault:
            facts = {"details": fault.details}
            _log.warning("%s %s, so the next bot gives the hint", name, fault.reason, extra=facts)
            continue
        return {
            "version": table.version,
            "bot": name,
            "command": command_to_json(advice.command),
            "reason": advice.reason,
            **({"message": advice.why.to_json()} if advice.why else {}),
            "win_chance": advice.win_chance,
            "plan": [command_to_json(command) for command in advice.plan],
        }
    return None
