"""The base game's roles."""

from ...core.board import LINKS, City, Color
from ...rules.role import Role
from ...rules.state import State
from .role_actions import Dispatch, OperationsFlight, StoreEvent


def _cured_color_in_own_city(state: State, seat: int, city: City, color: Color) -> bool:
    return state.pawns[seat] == city and state.diseases[color] != "active"


def _own_city_and_neighbors(state: State, seat: int, city: City, color: Color) -> bool:
    return state.pawns[seat] == city or state.pawns[seat] in LINKS[city]


CONTINGENCY_PLANNER = Role("contingency_planner", stores_event_card=True, rules=(StoreEvent(),))
DISPATCHER = Role("dispatcher", moves_any_pawn=True, rules=(Dispatch(),))
MEDIC = Role(
    "medic", treats_every_cube=True, clears_cured_cubes=True, protects=_cured_color_in_own_city
)
OPERATIONS_EXPERT = Role("operations_expert", builds_without_card=True, rules=(OperationsFlight(),))
QUARANTINE_SPECIALIST = Role("quarantine_specialist", protects=_own_city_and_neighbors)
RESEARCHER = Role("researcher", parts_with_any_city_card=True)
SCIENTIST = Role("scientist", cure_cards=4)

ROLES = (
    *(CONTINGENCY_PLANNER, DISPATCHER, MEDIC, OPERATIONS_EXPERT),
    *(QUARANTINE_SPECIALIST, RESEARCHER, SCIENTIST),
)
