"""A decision whose entrant has not answered in time."""

import logging

from fourcures_service.entrants import answers
from fourcures_service.entrants.clocks import BEAT_MS
from fourcures_service.wiring import Service
from fourcures_storage.clock import now
from fourcures_table.change import Change
from fourcures_table.entrant_seats import Awaited, awaited
from fourcures_table.state import Table

_LOOK_AGAIN_MS = 5000
_log = logging.getLogger(__name__)


def wait_longer(service: Service, table: Table, decision: Awaited) -> int | None:
    """When to look again, if the entrant is not late after all."""
    start, entrant = decision.since, service.entrants.registry.roll().named(decision.name)
    if entrant and entrant.connected_at:
        start = max(start, entrant.connected_at)
    elif entrant and not table.fixture and table.options.move_seconds is None:
        return now() + _LOOK_AGAIN_MS
    serving = service.entrants.clocks.serving()
    deadline = serving.deadline(start, decision.allowed)
    # Only an API that was there at the deadline proves that an answer would have been taken.
    return None if serving.last >= deadline else max(deadline, now() + BEAT_MS // 2)


def run_out(service: Service, game_id: str, decision: Awaited, version: int) -> Table:
    def decide(change: Change) -> None:
        if change.table.version == version and awaited(change.table) == decision:
            answers.run_out(change, decision)

    table, entries = service.tables.change(game_id, b"", decide, wake=False)
    if entries and not table.fixture:
        facts = {"game": game_id, "seat": decision.seat}
        _log.warning("the entrant %s is late; playing a safe move", decision.name, extra=facts)
    return table
