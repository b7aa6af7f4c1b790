"""Placing cubes, and the outbreaks that follow."""

from ..native.bits import count, has, lowest
from ..native.jit import compiled
from ..tables import CONTAGIOUS, LOSING_OUTBREAK, PURPLE, SLIPPERY_SLOPE, ZONES_BANNED
from .arrays import NEIGHBORS
from .board import remove_cubes
from .queries import afflicts, protected
from .state import LOST, State

_BURNED = 2  # by an outbreak of the Bio-Terrorist's purple, in its own city


@compiled
def infect(state: State, city: int, color: int, cubes: int) -> None:
    """One card's worth of cubes on a city."""
    safe = protected(state, color)
    if has(state.eradicated, color) or has(safe, city):
        return
    state.lab.colors_seen |= state.has_lab << color
    for _ in range(cubes):
        if _add_cubes(state, 1 << city, color):
            _break_out(state, city, color, safe)
            break
    if state.supply[color] < 0 or state.outbreaks >= LOSING_OUTBREAK:
        state.status = LOST


@compiled
def _add_cubes(state: State, cities: int, color: int) -> int:
    """Add a cube to each of the cities, and return those that were full already."""
    full = state.cubes[color, 2] & cities
    state.cubes[color, 2] |= state.cubes[color, 1] & cities
    state.cubes[color, 1] |= state.cubes[color, 0] & cities
    state.cubes[color, 0] |= cities
    state.supply[color] -= count(cities & ~full)
    return full


@compiled
def _break_out(state: State, origin: int, color: int, safe: int) -> None:
    # The order of a chain can change only which loss comes first, which the model leaves out.
    waiting = 1 << origin
    done = 0
    while waiting:
        city = lowest(waiting)
        done |= 1 << city
        state.outbreaks += 1 + afflicts(state, SLIPPERY_SLOPE, color)
        if color == PURPLE and state.terrorist.plays:
            remove_cubes(state, city, color, _BURNED)
        full = _add_cubes(state, NEIGHBORS[city] & ~safe & ~done, color)
        if city == origin and afflicts(state, CONTAGIOUS, color):
            full |= _add_cubes(state, NEIGHBORS[city] & ~safe, color)
        waiting = 0 if state.lasting[ZONES_BANNED] else (waiting | full) & ~done
