import pytest

from fourcures_engine.game import Game
from fourcures_engine.wire.commands import command_from_json
from fourcures_engine.wire.options import options_from_json
from fourcures_engine.wire.records import record_to_json
from fourcures_table import play, records, seating, turns
from fourcures_table.change import Change
from fourcures_table.events import ClockRanOut
from fourcures_table.evolve import evolve
from fourcures_table.wire import table_to_json
from tests.support.inside import state_of


class Bench:
    """A table without a store. After each change, replaying its events must give the same table."""

    def __init__(self, *players, sit=True, position=None, hiding=(), **options):
        if players:
            deck = ["lima", "osaka", "cairo", "milan", "lagos", "seoul"]
            options["position"] = {"seats": players, "player_deck": deck, **(position or {})}
        self.now, self.table, self.events = 1_000_000, None, []
        chosen = options_from_json({"seed": "bench", **options})
        self._keep(play.create(chosen, self.now, hiding))
        while sit and self.table.status == "lobby":
            self.do(seating.sit, None, None)

    def do(self, decide, *arguments):
        change = Change(self.table, self.now)
        decide(change, *arguments)
        return self._keep(change)

    def move(self, seat, type_, expected_version=None, late=False, /, **fields):
        command = command_from_json({"type": type_, **fields})

        def decide(change):
            if late:
                change.emit(ClockRanOut(seat))
            play.play(change, seat, command, expected_version)

        return self.do(decide)

    def turn(self, seat, *commands):
        """How many were applied."""
        change = Change(self.table, self.now)
        applied = turns.play_turn(change, seat, [*map(command_from_json, commands)], None)
        self._keep(change)
        return applied

    def dry_run(self, seat, *commands):
        change = Change(self.table, self.now)
        return turns.dry_run(change, seat, [*map(command_from_json, commands)], None)

    def record(self):
        """Abandons the game. The record must replay to the very state that the table has."""
        if not self.table.is_over:
            self.do(play.abandon, None)
        record = record_to_json(records.record_of(self.table, self.events))
        assert state_of(Game.from_record(record)) == self.table.game
        return record

    def view(self, seat=None):
        return table_to_json("id", self.table, seat)

    def _keep(self, change):
        if change.events:
            assert evolve(self.table, change.events, self.now) == change.table
        self.table = change.table
        self.events += change.events
        return [event.type for event in change.events]


@pytest.fixture
def bench():
    return Bench
