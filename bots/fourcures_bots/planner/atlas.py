"""The map, cards and roles as small numbers and bit masks. A city's card has the city's number."""

from collections.abc import Iterable

import numpy as np

from fourcures_bots.planner.native.records import Grid, Row
from fourcures_engine.core.board import BOARD

CITIES = 48
COLORS = 4
MAX_SEATS = 4
MAX_STATIONS = 6
CUBES_PER_COLOR = 24
HAND_LIMIT = 7
LOSING_OUTBREAK = 8
OUT_OF_REACH = 12  # the steps to a station in a position that has none

COLOR_NAMES = ("blue", "yellow", "black", "red")
CITY_NAMES = tuple(sorted(BOARD.cities))
EVENT_NAMES = ("airlift", "forecast", "government_grant", "one_quiet_night", "resilient_population")
CARD_NAMES = CITY_NAMES + EVENT_NAMES
CARD_NUMBERS = {name: number for number, name in enumerate(CARD_NAMES)}
_CARD_BITS = {name: 1 << number for name, number in CARD_NUMBERS.items()}
ROLE_NAMES = (
    "contingency_planner",
    "dispatcher",
    "medic",
    "operations_expert",
    "quarantine_specialist",
    "researcher",
    "scientist",
)
ROLES = len(ROLE_NAMES)
CONTINGENCY, DISPATCHER, MEDIC, OPERATIONS, QUARANTINE, RESEARCHER, SCIENTIST = range(ROLES)
AIRLIFT_CARD, FORECAST_CARD, GRANT_CARD, QUIET_CARD, RESILIENT_CARD = range(CITIES, CITIES + 5)


def mask_of(names: Iterable[str]) -> int:
    return sum(map(_CARD_BITS.__getitem__, names))


def names_in(mask: int) -> list[str]:
    return [name for number, name in enumerate(CARD_NAMES) if mask >> number & 1]


ALL_CITIES = mask_of(CITY_NAMES)
ALL_EVENTS = mask_of(EVENT_NAMES)
ATLANTA = CARD_NUMBERS["atlanta"]

_CITIES = [BOARD.cities[name] for name in CITY_NAMES]
INFECTION_RATES: Row[int] = np.array([2, 2, 2, 3, 3, 4, 4])
NEIGHBORS: Row[int] = np.array([mask_of(city.links) for city in _CITIES])
COLOR_OF: Row[int] = np.array([COLOR_NAMES.index(city.color) for city in _CITIES])
CITIES_OF: Row[int] = np.array(
    [mask_of(city.id for city in _CITIES if city.color == color) for color in COLOR_NAMES]
)
DRIVES: Grid[int] = np.array(
    [[BOARD.distance(start, end) for end in CITY_NAMES] for start in CITY_NAMES], np.int8
)
