"""The Mutation challenge."""

from ..native.bits import has, members
from ..native.jit import compiled
from ..tables import INTENSIFIES, PURPLE, SPREADS
from .infection import infect
from .infection_deck import turn_bottom_city
from .state import NOBODY, State


@compiled
def resolve_mutation(state: State, event: int) -> None:
    state.mutations_due &= ~(1 << event)
    if event == INTENSIFIES:
        for city in members(state.cubes[PURPLE, 1] & ~state.cubes[PURPLE, 2]):
            infect(state, city, PURPLE, 1)
    else:
        for _ in range(3 if event == SPREADS else 1):
            infect_from_bottom(state, 1 if event == SPREADS else 3)


@compiled
def infect_from_bottom(state: State, cubes: int) -> None:
    if not has(state.eradicated, PURPLE):
        city = turn_bottom_city(state)
        if city != NOBODY:
            infect(state, city, PURPLE, cubes)
