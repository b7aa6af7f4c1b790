"""The lab's legal moves."""

from ..native.bits import count, has, members
from ..native.jit import compiled
from ..tables import ALL_CITIES, CENTRIFUGE, DISEASES, DISHES, LINES, ONTO_A_LINE, PURPLE
from .arrays import CITIES_OF, ROUTES, SEQUENCE_COLORS
from .event_card_listing import add_each
from .heaps import cubes_of
from .lab import free_kinds, lab_hand
from .moves import CHARACTERIZE, NO_CITY, PLACE, PROCESS, SEQUENCE, SKIP, TEST, Moves, add, route
from .state import NOBODY, State


@compiled
def add_lab_answers(state: State, moves: Moves, targets: int) -> None:
    """While the lab asks."""
    if state.lab.bonus:
        add_lab_actions(state, moves, -1, targets)
        add(moves, SKIP, 0, 0, 0)
        return
    lines = state.lab.lines
    has_room = (lines[0].card != NOBODY) + (lines[1].card != NOBODY) < count(state.stations)
    for number in range(LINES + 1):
        if number == LINES or has_room or lines[number].card != NOBODY:
            add(moves, PLACE, number, 0, 0)


@compiled
def add_own_lab_actions(state: State, moves: Moves, targets: int) -> None:
    """The active seat's, or only its role's free ones if it has no action left."""
    if has(state.stations, state.city[state.active]):
        add_lab_actions(state, moves, -1 if state.actions_left else free_kinds(state), targets)


@compiled
def add_lab_actions(state: State, moves: Moves, kinds: int, targets: int) -> None:
    """Those of these kinds, with a test's choice of a cube kept to `targets`."""
    lab, hand = state.lab, state.hand[lab_hand(state)]
    for number in range(LINES):
        line = lab.lines[number]
        if has(kinds, CHARACTERIZE) and line.card != NOBODY and line.color == NOBODY:
            for color in members(SEQUENCE_COLORS[line.card] & ~state.cured):
                for card in members(hand & cards_to_characterize(state, color)):
                    add(moves, CHARACTERIZE, number, color, card)
        if has(kinds, TEST) and line.cubes and line.tested_by == NOBODY:
            cities = state.cubes[line.color, 0]
            for card in members(hand & cards_to_test(state, line.color)):
                add_each(moves, TEST, number, cities & targets or cities or 1 << NO_CITY, card)
    for dish in range(DISHES if has(kinds, PROCESS) else 0):
        for into in members(ROUTES[dish] if lab.dishes[dish] else 0):
            _add_processing(state, moves, dish, into)
    if has(kinds, SEQUENCE) and lab.deck | lab.discard and not lab.to_show:
        add(moves, SEQUENCE, 0, 0, 0)


@compiled
def cards_to_characterize(state: State, color: int) -> int:
    return state.cubes[PURPLE, 0] if color == PURPLE else CITIES_OF[color]


@compiled
def cards_to_test(state: State, color: int) -> int:
    is_any = color == PURPLE and not state.panic
    return ALL_CITIES if is_any else cards_to_characterize(state, color)


@compiled
def _add_processing(state: State, moves: Moves, dish: int, into: int) -> None:
    if into == CENTRIFUGE:
        for color in range(DISEASES):
            if cubes_of(state.lab.dishes[dish], color):
                add(moves, PROCESS, 0, dish, route(into, color))
        return
    for number in range(LINES if into == ONTO_A_LINE else 1):
        if into != ONTO_A_LINE or state.lab.lines[number].color != NOBODY:
            add(moves, PROCESS, number, dish, route(into, 0))
