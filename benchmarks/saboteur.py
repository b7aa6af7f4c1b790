"""A Bio-Terrorist with other habits than `heuristic`, who keeps away from the players.

This one hoards cards, goes for the stations, and infects only where he stands.

Run: fourcures tournament planner --expansions on_the_brink --challenges bio_terrorist
    --terrorist benchmarks/saboteur.py:Saboteur --games 300 --out results
"""

from random import Random

from fourcures_bots.bot import Bot
from fourcures_engine.core.board import BOARD, COLOR_OF
from fourcures_engine.core.commands import Command
from fourcures_engine.core.view import View

_URGENCY = {"escape": 50, "sabotage": 40, "infect_locally": 30, "infect_remotely": -50}
_ENOUGH_CARDS = 3
_FLIGHT_COST = 3


class Saboteur(Bot):
    def choose(self, view: View, rng: Random) -> Command:
        assert view.you is not None
        me = view.seats[view.you]
        hand = me.hand or ()
        guarded = {seat.city for seat in view.seats if seat is not me}
        payable = {COLOR_OF.get(card) for card in hand}
        targets = [city for city in view.stations if COLOR_OF[city] in payable] or view.stations

        def worth(command: Command) -> float:
            if command.type == "draw_card":
                return 20 if len(hand) < _ENOUGH_CARDS else -20
            city = getattr(command, "to", None) or getattr(command, "city", None) or me.city
            way = min((BOARD.distance(city, target) for target in targets if city), default=0)
            cost = _FLIGHT_COST * command.type.endswith("flight") + 10 * (city in guarded)
            return _URGENCY.get(command.type, 0) - way - cost + rng.random()

        return max(view.legal, key=worth)
