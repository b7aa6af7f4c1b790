"""The Virulent Strain challenge's part in an epidemic. `queries.afflicts` has what continues."""

from ..native.bits import count, has, members, mix
from ..native.jit import compiled
from ..tables import COLORS, HIDDEN_POCKET, UNACCEPTABLE_LOSS, UNCOUNTED
from .arrays import CITIES_OF
from .infection import infect
from .queries import protected
from .shuffling import STRAIN, VIRULENT, pick
from .state import NOBODY, State

_CUBES_LOST = 4


@compiled
def show_virulent_card(state: State) -> None:
    """Once the epidemic has infected its city."""
    if state.virulent & ~state.in_force:
        state.virulent_due = 1 << pick(state.virulent & ~state.in_force, mix(state.luck, VIRULENT))
    if state.strain == NOBODY:
        tied, most = 0, -1
        for color in range(COLORS + state.panic):
            cubes = 0
            for level in range(3):
                cubes += count(state.cubes[color, level])
            tied = (0 if cubes > most else tied) | (cubes >= most) << color
            most = max(most, cubes)
        state.strain = pick(tied, mix(state.luck, STRAIN))


@compiled
def resolve_virulent_card(state: State) -> None:
    """Just before Intensify."""
    strain, card = state.strain, state.virulent_due
    cities = 0
    if has(card, UNACCEPTABLE_LOSS):
        lost = min(_CUBES_LOST, state.supply[strain])
        state.supply[strain] -= lost
        state.boxed += lost
    elif has(card, UNCOUNTED):
        cities = state.cubes[strain, 0] & ~state.cubes[strain, 1]
    elif has(card, HIDDEN_POCKET) and has(state.eradicated, strain):
        cities = state.infection_discard & CITIES_OF[strain] & ~protected(state, strain)
        state.eradicated &= ~((cities != 0) << strain)
    for city in members(cities):
        infect(state, city, strain, 1)
    state.in_force |= card
    state.virulent_due = 0
