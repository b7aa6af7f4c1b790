"""From the search's opinion to the share of games that planners win, at each kind of table."""

import math
from dataclasses import dataclass
from typing import Literal

from fourcures_engine.core.view import View

Table = Literal["open", "own_hidden", "some_hidden", "all_hidden"]


@dataclass(frozen=True)
class Correction:
    """A line in log-odds. `benchmarks/planner_calibration.py --fit` gives the numbers."""

    slope: float
    per_turn: float
    """For each turn left. A network expects the quick search and the table it was trained with."""
    per_hidden_turn: float = 0.0
    """For each turn left to a seat whose hand is hidden."""


CORRECTIONS: dict[Table, Correction] = {
    "open": Correction(0.9, 0.063),
    "own_hidden": Correction(0.66, 0.054, -0.068),
    "some_hidden": Correction(0.86, 0.054, -0.099),
    "all_hidden": Correction(0.977, 0.038),
}
_PER_CHALLENGE = 0.015  # added to `per_turn`: looking ahead gains more with a challenge


def table_of(view: View) -> Table:
    """At an `own_hidden` table the seat sees every hand, but its teammates do not see its own."""
    if not any(seat.hand_open for seat in view.seats):
        return "all_hidden"
    if any(seat.hand is None for seat in view.seats):
        return "some_hidden"
    return "open" if all(seat.hand_open for seat in view.seats) else "own_hidden"


def turns_to_come(view: View) -> tuple[float, float]:
    """How many in all, and how many of them fall to seats whose hands are hidden."""
    turns = view.player_deck_size / 2
    return turns, turns * sum(not seat.hand_open for seat in view.seats) / len(view.seats)


def shift(view: View, handicap: float) -> float:
    """The log-odds to add. `handicap` is what a smaller search loses in each turn."""
    correction, (turns, hidden_turns) = CORRECTIONS[table_of(view)], turns_to_come(view)
    per_turn = correction.per_turn + _PER_CHALLENGE * len(view.options.challenges)
    return (per_turn - handicap) * turns + correction.per_hidden_turn * hidden_turns


def honest(chance: float, view: View, handicap: float = 0.0) -> float:
    slope = CORRECTIONS[table_of(view)].slope
    raised = math.pow(chance, slope) * math.exp(shift(view, handicap))
    return raised / (raised + math.pow(1 - chance, slope))
