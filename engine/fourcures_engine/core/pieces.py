"""What is in the box, and the game's fixed numbers."""

from typing import Literal

Card = str
Role = str
Status = Literal["lobby", "playing", "won", "lost", "abandoned"]
Loss = Literal["outbreaks", "cubes", "cards"]
Disease = Literal["active", "cured", "eradicated"]
Window = Literal["before_draw", "before_intensify", "between_epidemics", "before_infection"]
Step = Literal["actions", Window]
"""Where a turn stands. A discard, a consent or a Forecast interrupts a step without ending it."""
Phase = Literal[Step, "discard", "consent", "forecast"]

ROLES: tuple[Role, ...] = (
    "contingency_planner",
    "dispatcher",
    "medic",
    "operations_expert",
    "quarantine_specialist",
    "researcher",
    "scientist",
)
EVENT_CARDS: tuple[Card, ...] = (
    "airlift",
    "forecast",
    "government_grant",
    "one_quiet_night",
    "resilient_population",
)
EPIDEMIC: Card = "epidemic"
WINDOWS = frozenset({"before_draw", "before_intensify", "between_epidemics", "before_infection"})

STARTING_CITY = "atlanta"
STARTING_HAND = {2: 4, 3: 3, 4: 2}
STARTING_CUBES = (3, 3, 3, 2, 2, 2, 1, 1, 1)
MIN_SEATS, MAX_SEATS = min(STARTING_HAND), max(STARTING_HAND)
MIN_EPIDEMICS, MAX_EPIDEMICS = 4, 6

ACTIONS_PER_TURN = 4
CARDS_PER_DRAW = 2
CARDS_PER_CURE = 5
HAND_LIMIT = 7
CUBES_PER_COLOR = 24
CUBES_PER_CITY = 3
STATION_LIMIT = 6
LOSING_OUTBREAK = 8
FORECAST_DEPTH = 6
INFECTION_RATES = (2, 2, 2, 3, 3, 4, 4)


def infection_rate(epidemics_drawn: int) -> int:
    return INFECTION_RATES[min(epidemics_drawn, len(INFECTION_RATES) - 1)]
