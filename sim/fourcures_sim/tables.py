"""The engine's map, cards and roles as small numbers and masks. A card has its city's number.

Compiled code takes the engine's values from here alone. Every name in capitals is part of the
compile cache's key, so each holds plain data, and this module loads neither numba nor numpy.
"""

from collections.abc import Iterable, Sequence

from fourcures_engine.content.base.contents import BASE_EVENT_CARDS, BASE_ROLES
from fourcures_engine.content.in_the_lab import contents as lab_contents
from fourcures_engine.content.in_the_lab import roles as lab_roles
from fourcures_engine.content.in_the_lab.lab import actions as lab_actions
from fourcures_engine.content.in_the_lab.lab import challenge as lab_challenge
from fourcures_engine.content.in_the_lab.lab import sequences
from fourcures_engine.content.in_the_lab.solo import mode as solo
from fourcures_engine.content.in_the_lab.worldwide_panic import WorldwidePanic
from fourcures_engine.content.on_the_brink import (
    contents,
    cube_cards,
    mutation,
    samples,
    virulent_cards,
)
from fourcures_engine.content.on_the_brink.terrorist import challenge as terrorist
from fourcures_engine.content.on_the_brink.virulent import VirulentCard
from fourcures_engine.core import board, lab_fields, pieces
from fourcures_engine.core.options import Variant
from fourcures_engine.rules import installed

COMPILED = (
    "in_the_lab",
    "lab",
    "mutation",
    "on_the_brink",
    "solo",
    "virulent_strain",
    "worldwide_panic",
)
"""The expansions, challenges and modes that the model plays exactly."""

_brink = contents.ON_THE_BRINK
_in_the_lab, _terrorist = lab_contents.IN_THE_LAB, terrorist.BIO_TERRORIST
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
EVENT_CARD_NAMES = (
    *sorted(BASE_EVENT_CARDS),
    *(card for box in (_brink, _in_the_lab) for card in sorted(c.id for c in box.event_cards)),
)
ROLE_NAMES = (
    *sorted(BASE_ROLES),
    *sorted(role.id for role in _brink.roles),
    _terrorist.id,
    *sorted(role.id for role in _in_the_lab.roles),
)
VIRULENT_NAMES = (
    *sorted(card.id for card in virulent_cards.VIRULENT_CARDS),
    *sorted(card.id for card in _in_the_lab.always if isinstance(card, VirulentCard)),
)
LASTING_NAMES = ("commercial_travel_ban", *EVENT_CARD_NAMES[-3:])
MUTATION_NAMES = tuple(sorted(mutation.MUTATION_EVENTS))
CITIES, EVENT_CARDS, ROLES = len(CITY_NAMES), len(EVENT_CARD_NAMES), len(ROLE_NAMES)
COLORS = PURPLE = len(board.COLORS)  # the colors that have cities, and the one that has none
DISEASES = len(COLOR_NAMES)
# By whether the challenge is Worldwide Panic:
_purples = (mutation.Mutation, WorldwidePanic)
PURPLE_SUPPLY = tuple(challenge.diseases[0].cubes for challenge in _purples)
CUBES_PER_MUTATION_CARD = tuple(challenge.cubes_per_card for challenge in _purples)
INFECTED_CARDS = tuple(challenge.infected_cards for challenge in _purples)

_roles = [(installed.ROLES | {_terrorist.id: _terrorist})[role] for role in ROLE_NAMES]
CARDS_TO_CURE = tuple(role.cure_cards for role in _roles)
HAND_LIMITS = tuple(role.hand_limit for role in _roles)
ACTIONS = tuple(role.actions for role in _roles)
ARCHIVIST = ROLE_NAMES.index("archivist")
CONTAINMENT = ROLE_NAMES.index("containment_specialist")
CONTINGENCY = ROLE_NAMES.index("contingency_planner")
DISPATCHER = ROLE_NAMES.index("dispatcher")
EPIDEMIOLOGIST = ROLE_NAMES.index("epidemiologist")
FIELD_DIRECTOR = ROLE_NAMES.index("field_director")
FIELD_OPERATIVE = ROLE_NAMES.index("field_operative")
GENERALIST = ROLE_NAMES.index("generalist")
LIAISON = ROLE_NAMES.index("local_liaison")
MEDIC = ROLE_NAMES.index("medic")
OPERATIONS = ROLE_NAMES.index("operations_expert")
PILOT = ROLE_NAMES.index("pilot")
QUARANTINE = ROLE_NAMES.index("quarantine_specialist")
RESEARCHER = ROLE_NAMES.index("researcher")
SCIENTIST = CARDS_TO_CURE.index(min(CARDS_TO_CURE))
TROUBLESHOOTER = ROLE_NAMES.index("troubleshooter")
VIROLOGIST = ROLE_NAMES.index("virologist")

CARD_NAMES = CITY_NAMES + EVENT_CARD_NAMES
CARD_NUMBERS = {name: number for number, name in enumerate(CARD_NAMES)}
INFECTION_NAMES = CITY_NAMES + mutation.MUTATION_CARDS
INFECTION_NUMBERS = {name: number for number, name in enumerate(INFECTION_NAMES)}
# The last card takes the sign's bit, so a set of cards may be a negative number.
_BITS = {
    name: -1 << 63 if number == 63 else 1 << number
    for name, number in (CARD_NUMBERS | INFECTION_NUMBERS).items()
}
AIRLIFT_CARD, FORECAST_CARD, GRANT_CARD, QUIET_CARD, RESILIENT_CARD = range(CITIES, CITIES + 5)
BORROWED_CARD, BAN_CARD, HOSPITAL_CARD, ASSIGNMENT_CARD = range(CITIES + 5, CITIES + 9)
VACCINE_CARD, REEXAMINED_CARD, REMOTE_CARD, ORDERS_CARD = range(CITIES + 9, CITIES + 13)
SANITATION_CARD, ZONE_BAN_CARD, BREAKTHROUGH_CARD = range(CITIES + 13, len(CARD_NAMES))
TRAVEL_BANNED, SANITIZED, ZONES_BANNED, BROKEN_THROUGH = range(len(LASTING_NAMES))
LASTING_CARDS = tuple(CARD_NUMBERS[card] for card in LASTING_NAMES)
CHRONIC, COMPLEX, INTERFERENCE, HIDDEN_POCKET = range(4)
RATE_EFFECT, SLIPPERY_SLOPE, UNACCEPTABLE_LOSS, UNCOUNTED = range(4, 8)
CONTAGIOUS, RESISTANT = range(8, len(VIRULENT_NAMES))
INTENSIFIES, SPREADS, THREATENS = range(len(MUTATION_NAMES))
STARTING_CITY = CARD_NUMBERS[pieces.STARTING_CITY]


def mask_of(names: Iterable[str]) -> int:
    """Of player cards, or of infection cards."""
    return sum(map(_BITS.__getitem__, names))


def names_in(mask: int) -> list[str]:
    return [name for number, name in enumerate(CARD_NAMES) if mask >> number & 1]


def size_of(mask: int) -> int:
    return (mask & (1 << 64) - 1).bit_count()


def bits_of(names: Iterable[str], order: Sequence[str]) -> int:
    return sum(1 << order.index(name) for name in names)


def why_uncompiled(variant: Variant) -> str | None:
    lacking = ", ".join(part for part in variant.parts if part not in COMPILED)
    return f"the compiled model cannot play with {lacking}" if lacking else None


ALL_CITIES = mask_of(CITY_NAMES)
ALL_EVENT_CARDS = mask_of(EVENT_CARD_NAMES)
MUTATION_CARDS = mask_of(mutation.MUTATION_CARDS)
ALL_COLORS, ALL_MUTATIONS = (1 << COLORS) - 1, (1 << len(MUTATION_NAMES)) - 1

_cities = [board.BOARD.cities[name] for name in CITY_NAMES]
NEIGHBOR_MASKS = tuple(mask_of(city.links) for city in _cities)
CITY_COLORS = tuple(COLOR_NAMES.index(city.color) for city in _cities)
POPULATIONS = tuple(city.population for city in _cities)
COLOR_MASKS = tuple(
    mask_of(city.id for city in _cities if city.color == color) for color in COLOR_NAMES
)
DISTANCES = tuple(tuple(board.BOARD.distance(a, b) for b in CITY_NAMES) for a in CITY_NAMES)
FLIGHT_RANGES = tuple(
    sum((0 < drives <= lab_roles.FLIGHT_RANGE) << city for city, drives in enumerate(row))
    for row in DISTANCES
)

CDC = 1  # its hand follows that of the only seat
FIRST_DISCARDS = tuple(solo.FIRST_DISCARDS.get(n, 0) for n in range(max(solo.FIRST_DISCARDS) + 1))
MOST_DISCARDS_OF_A_COLOR = solo.MOST_DISCARDS_OF_A_COLOR

DISH_NAMES = (*lab_fields.DISH, "sequence")
SAMPLE_A, SAMPLE_B, CENTRIFUGE, SEPARATOR, GROWTH, ONTO_A_LINE = range(len(DISH_NAMES))
DISHES, LINES = ONTO_A_LINE, 2
ROUTES = tuple(bits_of(lab_actions.ROUTES[dish], DISH_NAMES) for dish in lab_fields.DISH)
LAB_DISCOUNT = lab_challenge.CARDS_SAVED
FREE_LAB_ACTIONS = tuple(lab_actions.FREE_FOR.get(role, ()) for role in ROLE_NAMES)
SEQUENCE_NAMES = tuple(sequences.SEQUENCES)
SPOT_NAMES = (*board.COLORS, sequences.GRAY)
GRAY = SPOT_NAMES.index(sequences.GRAY)
_sequences = sequences.SEQUENCES.values()
SEQUENCE_COLORS = tuple(bits_of(card.allows, COLOR_NAMES) for card in _sequences)
SEQUENCE_SPOTS = tuple(tuple(map(card.spots.count, SPOT_NAMES)) for card in _sequences)
