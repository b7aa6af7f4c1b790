"""From the search's opinion to the share of games that planners win, at each kind of table."""

import math
from dataclasses import dataclass
from typing import Literal

from fourcures_engine.core.view import View
from fourcures_sim.model.seating import players_in

from .families import family_of

Table = Literal["open", "own_hidden", "some_hidden", "all_hidden"]


@dataclass(frozen=True)
class Correction:
    """A line in log-odds. `benchmarks/planner_calibration.py --fit` gives the numbers."""

    slope: float
    per_turn: float
    """For each turn left. A network expects the quick search and the table it was trained with."""
    per_hidden_turn: float = 0.0
    """For each turn left to a seat whose hand is hidden."""


BY_FAMILY = {
    "base": Correction(1.184, 0.04),
    "on_the_brink": Correction(1.049, 0.045),
    "challenges": Correction(0.967, 0.055),
    "silent": Correction(0.871, 0.051),
    "in_the_lab": Correction(1.056, 0.06),
    "lab": Correction(0.935, 0.088),
    "solo": Correction(0.893, 0.064),
    "solo_lab": Correction(0.484, 0.153),
    "terrorist": Correction(0.937, 0.05),
}
WITH_HIDDEN_HANDS: dict[Table, tuple[float, float]] = {
    "own_hidden": (0.755, -0.094),
    "some_hidden": (0.952, -0.165),
}
"""Where only some are: what the family's slope is multiplied by, and `per_hidden_turn`."""
PER_LISTENING_TURN = -0.107
"""For each turn left to a seat that says `listening`, and so is no planner."""


def table_of(view: View) -> Table:
    """At an `own_hidden` table the seat sees every hand, but its teammates do not see its own."""
    players = players_in(view).values()
    if len(players) == 1 or all(seat.hand_open for seat in players):
        return "open"
    if (
        not any(seat.hand_open for seat in players)
        and family_of(view.options.parts, True) == "silent"
    ):
        return "all_hidden"
    return "some_hidden" if any(seat.hand is None for seat in players) else "own_hidden"


def turns_to_come(view: View) -> tuple[float, float, float]:
    """How many in all, and how many fall to seats whose hands are hidden, and to listening ones."""
    turns = view.player_deck_size / 2
    each = turns / len(players := players_in(view).values())
    hidden = sum(not seat.hand_open for seat in players)
    return turns, each * hidden, each * sum(signal.kind == "listening" for signal in view.signals)


def family_at(view: View) -> str:
    return family_of(view.options.parts, all_hidden=table_of(view) == "all_hidden")


def correction_for(view: View) -> Correction:
    own = BY_FAMILY[family_at(view)]
    factor, per_hidden_turn = WITH_HIDDEN_HANDS.get(table_of(view), (1.0, 0.0))
    return Correction(own.slope * factor, own.per_turn, per_hidden_turn)


def shift(view: View, handicap: float = 0.0) -> float:
    """The log-odds to add. `handicap` is what a smaller search loses in each turn."""
    correction, (turns, hidden, listening) = correction_for(view), turns_to_come(view)
    weaker = correction.per_hidden_turn * hidden + PER_LISTENING_TURN * listening
    return (correction.per_turn - handicap) * turns + weaker


def honest(chance: float, view: View, handicap: float = 0.0) -> float:
    slope = correction_for(view).slope
    raised = math.pow(chance, slope) * math.exp(shift(view, handicap))
    return raised / (raised + math.pow(1 - chance, slope))
