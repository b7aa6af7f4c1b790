"""Whole turns: a list of commands that takes effect at once, or only in a dry run."""

from collections.abc import Sequence

from fourcures_engine.core.commands import Command
from fourcures_engine.core.refusals import Refusal
from fourcures_engine.play.secrets import cost
from fourcures_storage.clock import now
from fourcures_table import seating, talk, turns
from fourcures_table.change import Change
from fourcures_table.state import Table
from fourcures_table.wire import Json, event_to_json, table_to_json

from ..store.receipts import Idempotency
from ..store.tables import Applied, Tables
from ..tokens import Bearer
from . import access
from .changes import Changes, conflict
from .views import Views, events_to_json


class Turns:
    def __init__(self, changes: Changes, tables: Tables, views: Views) -> None:
        self._changes, self._tables, self._views = changes, tables, views

    def play(
        self,
        game_id: str,
        token: str | None,
        commands: Sequence[Command],
        expected_version: int | None = None,
        retry: Idempotency | None = None,
    ) -> Json:
        """The new view, plus `events` and `applied`."""
        bearer = self._views.bearer(game_id, token)
        counts: dict[int, int] = {}

        def decide(change: Change) -> None:
            seat = _seat(change.table, bearer)
            counts[change.before.version] = self._play(change, seat, commands, expected_version)

        receipt = retry.receipt("turns", token) if retry else b""
        stored = self._changes.apply(game_id, receipt, decide)
        assert bearer is not None and bearer.seat is not None
        return table_to_json(game_id, stored.table, bearer.seat) | {
            "events": events_to_json(stored.entries, bearer.seat),
            "applied": self._count(game_id, bearer.seat, commands, stored, counts),
        }

    def dry_run(
        self,
        game_id: str,
        token: str | None,
        commands: Sequence[Command],
        expected_version: int | None = None,
    ) -> Json:
        """What `play` would reply, up to the first secret, with `final`, `foreseen` and `cost`."""
        change = Change(self._tables.load(game_id), now())
        try:
            seat = _seat(change.table, self._views.bearer(game_id, token))
            applied, final = turns.dry_run(change, seat, commands, expected_version)
        except Refusal as refusal:
            raise conflict(refusal, change.before) from None
        assert change.before.game is not None
        numbered = enumerate(change.events, change.before.version + 1)
        ahead = enumerate(
            turns.foreseen(change, seat, commands[applied:]), change.table.version + 1
        )
        foreseen = [event_to_json(n, event, seat, change.now) for n, event in ahead]
        return table_to_json(game_id, change.table, seat) | {
            "events": [event_to_json(n, event, seat, change.now) for n, event in numbered],
            "applied": applied,
            "final": final,
            "foreseen": foreseen,
            "cost": cost(change.before.game, seat, commands, applied + 1)._asdict(),
        }

    def _play(
        self, change: Change, seat: int, commands: Sequence[Command], expected_version: int | None
    ) -> int:
        if any(isinstance(command, talk.TALK) for command in commands):
            self._changes.require_room(change.table)
        return turns.play_turn(change, seat, commands, expected_version)

    def _count(
        self,
        game_id: str,
        seat: int,
        commands: Sequence[Command],
        stored: Applied,
        counts: dict[int, int],
    ) -> int:
        """The count is not stored, so a retry works it out again from the table as it was."""
        version = stored.entries[0].version - 1
        if version in counts:
            return counts[version]
        table, _ = self._tables.load_at(game_id, version)
        return turns.play_turn(Change(table, now()), seat, commands, None)


def _seat(table: Table, bearer: Bearer | None) -> int:
    seat = access.player(table, bearer)
    seating.require_own_play(table, seat)
    return seat
