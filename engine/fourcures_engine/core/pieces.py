"""The kinds of things in a game, and its fixed numbers. Which ones there are is up to `content`."""

from collections.abc import Mapping
from typing import Annotated, Literal

from .board import CITY, City, Color
from .declarations import Between, SeatNumber, Vocabulary

EPIDEMIC = "epidemic"
REST_OF_DECK = "..."

STARTING_CITY = "atlanta"
STARTING_HAND = {1: 4, 2: 4, 3: 3, 4: 2, 5: 2}
STARTING_CUBES = (3, 3, 3, 2, 2, 2, 1, 1, 1)
MIN_SEATS, MAX_SEATS = 2, 4
MIN_EPIDEMICS, MAX_EPIDEMICS = 4, 6
"""The base game's ranges."""
FEWEST_SEATS, MOST_SEATS, MOST_EPIDEMICS = 1, 5, 7
"""The widest that any content allows, which bound input."""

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

EXPANSION = Vocabulary("Expansion", "an expansion", "An expansion.", grows=True)
CHALLENGE = Vocabulary("Challenge", "a challenge", "An expansion's challenge.", grows=True)
MODE = Vocabulary("Mode", "a mode", "A way to play.", ("standard",), grows=True)
ROLE = Vocabulary("Role", "a role", "A seat's role.", grows=True)
EVENT_CARD = Vocabulary("EventCard", "an event card", "An event card.", grows=True)
CARD = Vocabulary(
    "Card", "a city or event card", "A player card but an epidemic.", CITY, EVENT_CARD, grows=True
)
INFECTION_CARD = Vocabulary(
    "InfectionCard", "an infection card", "A card of the infection deck.", CITY, grows=True
)
STEP = Vocabulary("Step", "a step", "A part of a turn.", grows=True)
PHASE = Vocabulary("Phase", "a phase", "The decision that is awaited.", STEP, grows=True)
WINDOWS = Vocabulary("Window", "a window", "A step that waits for event cards.", grows=True)
COMMAND_TYPE = Vocabulary("CommandType", "a command", "A command's `type`.", grows=True)

Seat = Annotated[int, SeatNumber(), Between(0, MOST_SEATS - 1), "The seat, from 0."]
RoleId = Annotated[str, ROLE]
Card = Annotated[str, CARD]
EventCardId = Annotated[str, EVENT_CARD]
InfectionCard = Annotated[str, INFECTION_CARD]
Step = Annotated[str, STEP]
"""Where a turn stands. A discard or a question interrupts a step without ending it."""
Phase = Annotated[str, PHASE]
CommandType = Annotated[str, COMMAND_TYPE]
Status = Literal["lobby", "playing", "won", "lost", "abandoned"]
Loss = Literal["outbreaks", "cubes", "cards"]
DiseaseState = Literal["active", "cured", "eradicated"]
Cubes = Annotated[Mapping[City, Mapping[Color, int]], "Cubes by city, then color, without zeros."]
Diseases = Annotated[Mapping[Color, DiseaseState], "Each color's state."]

SPARE_HAND = -1
"""The index of a hand that belongs to no seat, in a game that has one."""
NOWHERE = ""
"""A rival's city among the pawns. His own content knows better, so no other rule can leak it."""
EVERYTHING = -1
"""The viewer from whom no hand or move is hidden, for games that are over."""


def infection_rate(epidemics_drawn: int) -> int:
    return INFECTION_RATES[min(epidemics_drawn, len(INFECTION_RATES) - 1)]
