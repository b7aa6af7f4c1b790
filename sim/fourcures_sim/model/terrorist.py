"""The Bio-Terrorist as chance: where he turns out to be, and a simple policy for his turn.

The policy is no copy of a bot's. It does the most harm that it plainly can, and sometimes less.
"""

from ..native.bits import count, fraction, has, members, mix
from ..native.jit import compiled
from ..tables import ALL_CITIES, CITIES, COLORS, LINES, PURPLE
from .arrays import DRIVES, NEIGHBORS
from .board import set_stations
from .infection import infect
from .infection_deck import top_infection_card, turn_over
from .lab import close_line
from .queries import pawn_cities, protected
from .shuffling import TERRORIST, pick
from .state import NOBODY, State

FIRST_CARDS = 2
_IDLE = 0.1  # how often he places no cube on his own city
_FLIGHTS = 0.05  # and then flies where nobody can tell


@compiled
def search(state: State) -> bool:
    """Whether he was in a city that the pawns have entered."""
    him = state.terrorist
    city = _whereabouts(state, mix(mix(state.luck, TERRORIST), him.suspects))
    is_found = has(him.searched, city)
    him.suspects = 1 << city if is_found else him.suspects & ~him.searched
    him.searched = him.ambushed = 0
    return is_found


@compiled
def capture(state: State) -> None:
    him = state.terrorist
    him.suspects = him.searched = him.ambushed = 0
    for _ in range(him.cards):
        _play_card(state)


@compiled
def take_turn(state: State) -> None:
    him, ambushed = state.terrorist, state.terrorist.ambushed
    if has(state.eradicated, PURPLE):
        him.suspects = him.cards = 0
        return
    # Only the end of a plan leaves a search open so long, and that plan had an action for this.
    if him.searched and search(state) and him.suspects & ambushed:
        capture(state)
    key = mix(mix(state.luck, TERRORIST), state.deck_size)
    if not him.suspects:
        him.cards += 1
        city = _play_card(state)
        him.suspects = 0 if city == NOBODY else _after_a_drive(state, 1 << city)
        return
    city = _whereabouts(state, key)
    is_spotted = has(pawn_cities(state), city)
    if is_spotted:
        him.suspects = _after_a_drive(state, 1 << city)
        city = _whereabouts(state, key)
    if not has(pawn_cities(state), city):
        _do_harm(state, city, mix(key, 1))
    if not is_spotted:
        him.suspects = _after_a_drive(state, him.suspects)


@compiled
def _do_harm(state: State, city: int, key: int) -> None:
    him, dice = state.terrorist, fraction(key)
    if dice > _IDLE and not has(protected(state, PURPLE), city):
        him.suspects = 1 << city
        infect(state, city, PURPLE, 1)
    else:
        him.cards += 1
    fits = False
    for card in range(him.cards if has(state.stations, city) else 0):
        fits |= mix(key, card) % COLORS == 0
    if not him.cards:
        him.cards = 1
        return
    card = _play_card(state)
    if fits:
        him.suspects = 1 << city
        _sabotage(state, city)
    elif dice < _FLIGHTS:
        him.suspects = ALL_CITIES
    elif card != NOBODY:
        infect(state, card, PURPLE, 1)


@compiled
def _sabotage(state: State, city: int) -> None:
    set_stations(state, state.stations & ~(1 << city))
    lines = state.lab.lines
    for number in range(LINES if state.has_lab else 0):
        if (lines[0].card != NOBODY) + (lines[1].card != NOBODY) > count(state.stations):
            close_line(state, number)


@compiled
def _play_card(state: State) -> int:
    state.terrorist.cards -= 1
    if not state.layers:
        return NOBODY
    card = top_infection_card(state)
    turn_over(state, card)
    return card


@compiled
def _after_a_drive(state: State, cities: int) -> int:
    reached = cities
    for city in members(cities):
        reached |= NEIGHBORS[city]
    return reached & ~pawn_cities(state) or cities


@compiled
def _whereabouts(state: State, key: int) -> int:
    """Of two cities where he could be, that which is farther from the pawns."""
    suspects = state.terrorist.suspects
    first, second = pick(suspects, key), pick(suspects, mix(key, 0))
    return first if _safety(state, first) >= _safety(state, second) else second


@compiled
def _safety(state: State, city: int) -> int:
    drives = CITIES
    for seat in range(state.seats):
        drives = min(drives, DRIVES[state.city[seat], city])
    return drives
