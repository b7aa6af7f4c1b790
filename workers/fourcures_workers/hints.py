"""Working out a hint, from the asking seat's view and nothing else."""

import logging

from fourcures_bots.advising import advice_to_json, studied
from fourcures_bots.bot import without_says
from fourcures_bots.errors import BotFault, BotLoadError
from fourcures_bots.running.catalog import RECOMMENDED
from fourcures_bots.running.decision import consult
from fourcures_engine.play.decide import without_defaults
from fourcures_engine.play.viewing import view as view_of
from fourcures_engine.wire.commands import command_from_json
from fourcures_table.loop import question
from fourcures_table.state import Table
from fourcures_table.undo import start_of_plan
from fourcures_table.wire import Json

from .bot_cache import BotCache

_log = logging.getLogger(__name__)


def hint(
    bots: BotCache, table: Table, seat: int, alternatives: int = 0, rate: Json | None = None
) -> Json | None:
    """The advice of the strongest bot that works here; None while it is loading."""
    view, seed = question(table, seat)
    view, since = without_says(view), view_of(start_of_plan(table, seat), seat) if rate else view
    last = without_defaults(seat, command_from_json(rate)) if rate else None
    for name in RECOMMENDED:
        try:
            bot = bots.get(name)
        except BotLoadError:
            _log.warning("%s cannot be loaded, so the next bot gives the hint", name)
            continue
        if bot is None:
            return None
        try:
            advice = consult(bot, view, seed)
        except BotFault as fault:
            facts = {"details": fault.details}
            _log.warning("%s %s, so the next bot gives the hint", name, fault.reason, extra=facts)
            continue
        advice = studied(bot, view, advice, alternatives, last, since)
        return {"version": table.version, "bot": name, **advice_to_json(advice)}
    return None
