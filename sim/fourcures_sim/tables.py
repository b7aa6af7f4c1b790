"""The engine's map, cards and roles as small numbers and masks. A card has its city's number.

Compiled code takes the engine's values from here alone. Every name in capitals is part of the
compile cache's key, so each holds plain data, and this module loads neither numba nor numpy.
"""

from collections.abc import Iterable

from fourcures_engine.content.base.contents import BASE_EVENT_CARDS, BASE_ROLES
from fourcures_engine.content.on_the_brink import (
    contents,
    cube_cards,
    mutation,
    samples,
    virulent_cards,
)
from fourcures_engine.core import board, pieces
from fourcures_engine.core.options import Variant
from fourcures_engine.rules import installed

COMPILED = ("mutation", "on_the_brink", "virulent_strain")
"""The expansions and challenges that the model plays."""

_brink = contents.ON_THE_BRINK
MAX_SEATS = _brink.most_seats
MAX_STATIONS = pieces.STATION_LIMIT
CUBES_PER_COLOR = pieces.CUBES_PER_COLOR
LOSING_OUTBREAK = pieces.LOSING_OUTBREAK
INFECTION_RATES = pieces.INFECTION_RATES
FORECAST_CARDS = pieces.FORECAST_DEPTH
STARTING_CUBES = pieces.STARTING_CUBES
STARTING_HANDS = tuple(pieces.STARTING_HAND.get(seats, 0) for seats in range(MAX_SEATS + 1))
SAMPLES_PER_CURE, CARDS_SAVED = samples.SAMPLES_PER_CURE, samples.CARDS_SAVED
LOW_SUPPLY = samples.LOW_SUPPLY
MOST_VACCINES = cube_cards.MOST_VACCINES
OUT_OF_REACH = 12  # the steps to a station in a position that has none

# The planner's trained weights depend on the order of these names. The base game's come first.
_purple = mutation.Mutation.diseases[0]
COLOR_NAMES = (*board.COLORS, _purple.id)
CITY_NAMES = tuple(sorted(board.BOARD.cities))
EVENT_CARD_NAMES = (*sorted(BASE_EVENT_CARDS), *sorted(c.id for c in _brink.event_cards))
ROLE_NAMES = (*sorted(BASE_ROLES), *sorted(role.id for role in _brink.roles))
VIRULENT_NAMES = tuple(sorted(card.id for card in virulent_cards.VIRULENT_CARDS))
MUTATION_NAMES = tuple(sorted(mutation.MUTATION_EVENTS))
CITIES, EVENT_CARDS, ROLES = len(CITY_NAMES), len(EVENT_CARD_NAMES), len(ROLE_NAMES)
COLORS = PURPLE = len(board.COLORS)  # the colors that have cities, and the one that has none
DISEASES = len(COLOR_NAMES)
PURPLE_CUBES = _purple.cubes

_roles = [installed.ROLES[role] for role in ROLE_NAMES]
CARDS_TO_CURE = tuple(role.cure_cards for role in _roles)
HAND_LIMITS = tuple(role.hand_limit for role in _roles)
ACTIONS = tuple(role.actions for role in _roles)
ARCHIVIST = ROLE_NAMES.index("archivist")
CONTAINMENT = ROLE_NAMES.index("containment_specialist")
CONTINGENCY = ROLE_NAMES.index("contingency_planner")
DISPATCHER = ROLE_NAMES.index("dispatcher")
EPIDEMIOLOGIST = ROLE_NAMES.index("epidemiologist")
FIELD_OPERATIVE = ROLE_NAMES.index("field_operative")
GENERALIST = ROLE_NAMES.index("generalist")
MEDIC = ROLE_NAMES.index("medic")
OPERATIONS = ROLE_NAMES.index("operations_expert")
QUARANTINE = ROLE_NAMES.index("quarantine_specialist")
RESEARCHER = ROLE_NAMES.index("researcher")
SCIENTIST = CARDS_TO_CURE.index(min(CARDS_TO_CURE))
TROUBLESHOOTER = ROLE_NAMES.index("troubleshooter")

CARD_NAMES = CITY_NAMES + EVENT_CARD_NAMES
CARD_NUMBERS = {name: number for number, name in enumerate(CARD_NAMES)}
INFECTION_NAMES = CITY_NAMES + mutation.MUTATION_CARDS
INFECTION_NUMBERS = {name: number for number, name in enumerate(INFECTION_NAMES)}
_BITS = {name: 1 << number for name, number in (CARD_NUMBERS | INFECTION_NUMBERS).items()}
AIRLIFT_CARD, FORECAST_CARD, GRANT_CARD, QUIET_CARD, RESILIENT_CARD = range(CITIES, CITIES + 5)
BORROWED_CARD, BAN_CARD, HOSPITAL_CARD, ASSIGNMENT_CARD = range(CITIES + 5, CITIES + 9)
VACCINE_CARD, REEXAMINED_CARD, REMOTE_CARD, ORDERS_CARD = range(CITIES + 9, len(CARD_NAMES))
CHRONIC, COMPLEX, INTERFERENCE, HIDDEN_POCKET = range(4)
RATE_EFFECT, SLIPPERY_SLOPE, UNACCEPTABLE_LOSS, UNCOUNTED = range(4, len(VIRULENT_NAMES))
INTENSIFIES, SPREADS, THREATENS = range(len(MUTATION_NAMES))
STARTING_CITY = CARD_NUMBERS[pieces.STARTING_CITY]


def mask_of(names: Iterable[str]) -> int:
    """Of player cards, or of infection cards."""
    return sum(map(_BITS.__getitem__, names))


def names_in(mask: int) -> list[str]:
    return [name for number, name in enumerate(CARD_NAMES) if mask >> number & 1]


def why_uncompiled(variant: Variant) -> str | None:
    lacking = ", ".join(part for part in variant.parts if part not in COMPILED)
    return f"the compiled model cannot play with {lacking}" if lacking else None


ALL_CITIES = mask_of(CITY_NAMES)
ALL_EVENT_CARDS = mask_of(EVENT_CARD_NAMES)
BASE_EVENT_CARD_MASK = mask_of(BASE_EVENT_CARDS)
MUTATION_CARDS = mask_of(mutation.MUTATION_CARDS)
ALL_COLORS, ALL_ROLES, BASE_ROLE_MASK = ((1 << n) - 1 for n in (COLORS, ROLES, len(BASE_ROLES)))
ALL_VIRULENT, ALL_MUTATIONS = (1 << len(VIRULENT_NAMES)) - 1, (1 << len(MUTATION_NAMES)) - 1

_cities = [board.BOARD.cities[name] for name in CITY_NAMES]
NEIGHBOR_MASKS = tuple(mask_of(city.links) for city in _cities)
CITY_COLORS = tuple(COLOR_NAMES.index(city.color) for city in _cities)
POPULATIONS = tuple(city.population for city in _cities)
COLOR_MASKS = tuple(
    mask_of(city.id for city in _cities if city.color == color) for color in COLOR_NAMES
)
DISTANCES = tuple(tuple(board.BOARD.distance(a, b) for b in CITY_NAMES) for a in CITY_NAMES)
