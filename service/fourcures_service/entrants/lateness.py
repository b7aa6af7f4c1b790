"""A decision whose entrant has not answered in time."""

import logging

from fourcures_storage.clock import now
from fourcures_table.change import Change
from fourcures_table.entrant_seats import Awaited, awaited
from fourcures_table.state import Table

from ..store.tables import Tables
from ..store.uptime import Serving, Uptime
from . import answers
from .registry import Entrant, Registry

_LOOK_AGAIN_MS = 5000
_log = logging.getLogger(__name__)


def deadline_of(decision: Awaited, entrant: Entrant | None, serving: Serving) -> int:
    connected_at = (entrant and entrant.connected_at) or 0
    return serving.deadline(max(decision.since, connected_at), decision.allowed)


class Lateness:
    def __init__(self, registry: Registry, tables: Tables, uptime: Uptime) -> None:
        self._registry, self._tables, self._uptime = registry, tables, uptime

    def wait_longer(self, table: Table, decision: Awaited) -> int | None:
        """When to look again, if the entrant is not late after all."""
        entrant = self._registry.roll().named(decision.name)
        has_clock = table.fixture or table.options.move_seconds is not None
        if entrant and not entrant.connected_at and not has_clock:
            return now() + _LOOK_AGAIN_MS
        serving = self._uptime.read()
        return serving.next_look(deadline_of(decision, entrant, serving))

    def run_out(self, game_id: str, decision: Awaited, version: int) -> Table:
        def decide(change: Change) -> None:
            if change.table.version == version and awaited(change.table) == decision:
                answers.run_out(change, decision)

        table, entries = self._tables.change(game_id, b"", decide, wake=False)
        if entries and not table.fixture:
            facts = {"game": game_id, "seat": decision.seat}
            _log.warning("the entrant %s is late; playing a safe move", decision.name, extra=facts)
        return table
