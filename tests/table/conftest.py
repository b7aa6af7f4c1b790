import pytest

from fourcures_engine.wire.commands import command_from_json
from fourcures_engine.wire.options import options_from_json
from fourcures_service.table import play, seating
from fourcures_service.table.change import Change
from fourcures_service.table.evolve import evolve
from fourcures_service.table.wire import table_to_json


class Bench:
    """A table without a store. After each change, replaying its events must give the same table."""

    def __init__(self, *players, sit=True, position=None, **options):
        if players:
            deck = ["lima", "osaka", "cairo", "milan", "lagos", "seoul"]
            options["position"] = {"seats": players, "player_deck": deck, **(position or {})}
        self.now, self.table, self.events = 1_000_000, None, []
        self._keep(play.create(options_from_json({"seed": "bench", **options}), self.now))
        while sit and self.table.status == "lobby":
            self.do(seating.sit, None, None)

    def do(self, decide, *arguments):
        change = Change(self.table, self.now)
        decide(change, *arguments)
        return self._keep(change)

    def move(self, seat, type_, expected_version=None, late=False, /, **fields):
        command = command_from_json({"type": type_, **fields})
        return self.do(play.play, seat, command, expected_version, late)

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
