"""What each role changes. The other rules ask here, and name no role's power themselves."""

from collections.abc import Sequence

from ..core.board import COLOR_OF, LINKS, City, Color
from ..core.pieces import CARDS_PER_CURE, Card, Role
from ..core.state import State

CONTINGENCY_PLANNER = "contingency_planner"
DISPATCHER = "dispatcher"
MEDIC = "medic"
OPERATIONS_EXPERT = "operations_expert"
QUARANTINE_SPECIALIST = "quarantine_specialist"
RESEARCHER = "researcher"
SCIENTIST = "scientist"


def movable_pawns(state: State, seat: int) -> Sequence[int]:
    """The Dispatcher moves any pawn as if it were his own."""
    return range(len(state.roles)) if state.roles[seat] == DISPATCHER else (seat,)


def treats_every_cube(role: Role) -> bool:
    return role == MEDIC


def clears_cured_cubes(role: Role) -> bool:
    """Whether cured colors vanish from the role's city, and stay out of it."""
    return role == MEDIC


def builds_without_card(role: Role) -> bool:
    return role == OPERATIONS_EXPERT


def cards_per_cure(role: Role) -> int:
    return CARDS_PER_CURE - 1 if role == SCIENTIST else CARDS_PER_CURE


def may_part_with(role: Role, city: City, card: Card) -> bool:
    """Whether a card may leave this role's hand in a hand-over, on either party's turn."""
    return card == city or (role == RESEARCHER and card in COLOR_OF)


def cards_to_part_with(state: State, seat: int) -> Sequence[Card]:
    role, city, hand = state.roles[seat], state.pawns[seat], state.hands[seat]
    if role == RESEARCHER:
        return [card for card in hand if card in COLOR_OF]
    return (city,) if city in hand else ()


def protector(state: State, city: City, color: Color) -> Role | None:
    """The role that keeps a color's cubes and outbreaks out of a city, if any."""
    for seat, role in enumerate(state.roles):
        if role == QUARANTINE_SPECIALIST:
            if state.pawns[seat] == city or state.pawns[seat] in LINKS[city]:
                return role
        elif role == MEDIC and state.pawns[seat] == city and state.diseases[color] != "active":
            return role
    return None
