"""Bots playing on from a `Game`, through the table and its loop."""

from dataclasses import replace

from fourcures_bots.playing import play_out, seated
from fourcures_bots.running.decision import ask
from fourcures_engine.wire.records import record_from_json


class Playing:
    """Iterating plays the game, and gives each answer's events. A bot's fault is raised."""

    def __init__(self, game, bots, asker=ask):
        record = record_from_json(game.record())
        seats = tuple(replace(seat, bot="a bot") for seat in record.options.seats)
        team = dict(enumerate(bots[: len(seats)]))
        self.table = seated(record.first_moves(len(record.moves)).with_seats(seats), team)
        self._answers = play_out(self.table, team, asker)

    def __iter__(self):
        return self._answers

    def to_the_end(self):
        for _ in self:
            pass
        return self.table.game()
