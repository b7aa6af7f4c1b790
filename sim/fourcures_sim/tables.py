"""The engine's map, cards and roles as small numbers and masks. A card has its city's number.

Compiled code takes the engine's values from here alone. Every name in capitals is part of the
compile cache's key, so each holds plain data, and this module loads neither numba nor numpy.
"""

from collections.abc import Iterable

from fourcures_engine.content.base.contents import BASE_EVENT_CARDS, BASE_ROLES
from fourcures_engine.core import board, pieces
from fourcures_engine.rules import installed

MAX_SEATS = pieces.MAX_SEATS
MAX_STATIONS = pieces.STATION_LIMIT
CUBES_PER_COLOR = pieces.CUBES_PER_COLOR
HAND_LIMIT = pieces.HAND_LIMIT
LOSING_OUTBREAK = pieces.LOSING_OUTBREAK
INFECTION_RATES = pieces.INFECTION_RATES
OUT_OF_REACH = 12  # the steps to a station in a position that has none

# The planner's trained weights depend on the order of these names.
COLOR_NAMES = tuple(board.COLORS)
CITY_NAMES = tuple(sorted(board.BOARD.cities))
EVENT_CARD_NAMES = tuple(sorted(BASE_EVENT_CARDS))
ROLE_NAMES = tuple(sorted(BASE_ROLES))
CITIES, COLORS, ROLES = len(CITY_NAMES), len(COLOR_NAMES), len(ROLE_NAMES)

CARDS_TO_CURE = tuple(installed.ROLES[role].cure_cards for role in ROLE_NAMES)
CONTINGENCY = ROLE_NAMES.index("contingency_planner")
DISPATCHER = ROLE_NAMES.index("dispatcher")
MEDIC = ROLE_NAMES.index("medic")
OPERATIONS = ROLE_NAMES.index("operations_expert")
QUARANTINE = ROLE_NAMES.index("quarantine_specialist")
RESEARCHER = ROLE_NAMES.index("researcher")

CARD_NAMES = CITY_NAMES + EVENT_CARD_NAMES
CARD_NUMBERS = {name: number for number, name in enumerate(CARD_NAMES)}
_CARD_BITS = {name: 1 << number for name, number in CARD_NUMBERS.items()}
AIRLIFT_CARD, FORECAST_CARD, GRANT_CARD, QUIET_CARD, RESILIENT_CARD = range(CITIES, len(CARD_NAMES))
STARTING_CITY = CARD_NUMBERS[pieces.STARTING_CITY]


def mask_of(names: Iterable[str]) -> int:
    return sum(map(_CARD_BITS.__getitem__, names))


def names_in(mask: int) -> list[str]:
    return [name for number, name in enumerate(CARD_NAMES) if mask >> number & 1]


ALL_CITIES = mask_of(CITY_NAMES)
ALL_EVENT_CARDS = mask_of(EVENT_CARD_NAMES)

_cities = [board.BOARD.cities[name] for name in CITY_NAMES]
NEIGHBOR_MASKS = tuple(mask_of(city.links) for city in _cities)
CITY_COLORS = tuple(COLOR_NAMES.index(city.color) for city in _cities)
COLOR_MASKS = tuple(
    mask_of(city.id for city in _cities if city.color == color) for color in COLOR_NAMES
)
DISTANCES = tuple(tuple(board.BOARD.distance(a, b) for b in CITY_NAMES) for a in CITY_NAMES)
