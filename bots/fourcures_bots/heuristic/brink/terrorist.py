"""Playing the Bio-Terrorist: two infections a turn if he can, far from the players' pawns.

Purple has few cubes, so he wins mostly by placing them faster than they are treated.
"""

from fourcures_engine.content.on_the_brink.purple import PURPLE
from fourcures_engine.core.board import LINKS, City
from fourcures_engine.core.commands import Command
from fourcures_engine.core.pieces import CUBES_PER_CITY
from fourcures_engine.core.view import View

from .. import risks
from ..distances import distances_with
from ..reasons import Move, because

_SAFE_DISTANCE = 5
_URGENCY = {
    **{"escape": 50, "infect_locally": 40, "sabotage": 30, "infect_remotely": 20},
    **{"draw_card": 10, "drive": 0, "wait": 0, "end_actions": -20},
    **{"direct_flight": -10, "charter_flight": -10},
}
"""By type of command. Among those of one type, the city decides."""
_FLEEING = 60


def is_terrorist(view: View) -> bool:
    return view.terrorist is not None and view.terrorist.seat == view.you


def terrorist_move(view: View) -> Move:
    assert view.you is not None
    here = view.seats[view.you].city
    distances = distances_with(view.stations)
    ways = [distances.steps(s.city) for n, s in enumerate(view.seats) if n != view.you]
    nearest = {city: min(steps[city] for steps in ways) for city in LINKS}

    def promise(city: City) -> float:
        """From 0 to under 10: a cube there would last, and would bring an outbreak nearer."""
        cubes = risks.cubes_in(view, city, PURPLE)
        spread = len(LINKS[city]) * (0.4 if cubes == CUBES_PER_CITY else 0.15)
        return min(nearest[city], _SAFE_DISTANCE) + 0.4 * cubes + spread

    def score(command: Command) -> float:
        fields = vars(command)
        city = fields.get("to") or fields.get("card") or fields.get("city") or here
        worth = promise(city) if city else 0
        if command.type == "discard":
            return -worth
        flees = "to" in fields and here and not nearest[here]
        return _URGENCY.get(command.type, 0) + worth + (_FLEEING if flees else 0)

    command = max(view.legal, key=score)
    spreads = command.type in ("infect_locally", "infect_remotely", "draw_card")
    key = "spread" if spreads else "sabotage" if command.type == "sabotage" else "evade"
    return Move(command, because(f"terrorist.{key}"))
