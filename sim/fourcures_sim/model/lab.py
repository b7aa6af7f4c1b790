"""What the lab's moves do."""

import numpy as np

from ..native.bits import has, members, mix
from ..native.jit import compiled
from ..native.records import Row
from ..tables import (
    ALL_COLORS,
    CENTRIFUGE,
    COLORS,
    DISEASES,
    FREE_LAB_ACTIONS,
    GRAY,
    GROWTH,
    LINES,
    ONTO_A_LINE,
    SEQUENCE_NAMES,
)
from .arrays import SEQUENCE_COLORS, SEQUENCE_SPOTS
from .board import remove_cubes
from .heaps import cubes_of, heap, one_of_each
from .moves import CHARACTERIZE, NO_CITY, PLACE, PROCESS, SEQUENCE, TEST
from .queries import payer
from .shuffling import SEQUENCES, pick
from .state import LOST, NOBODY, Line, State

_KINDS = {"characterize": CHARACTERIZE, "process": PROCESS, "test_cure": TEST, "sequence": SEQUENCE}
_FREE: Row[int] = np.array([sum(1 << _KINDS[kind] for kind in free) for free in FREE_LAB_ACTIONS])
_ALL_SEQUENCES = (1 << len(SEQUENCE_NAMES)) - 1


@compiled
def open_lab(state: State) -> None:
    state.lab.deck, state.lab.to_reopen = _ALL_SEQUENCES, 1
    for number in range(LINES):
        _lay(state.lab.lines[number], NOBODY)
    turn_sequences(state)


@compiled
def free_kinds(state: State) -> int:
    """The kinds of lab action of which the active seat's role still has one for free."""
    kinds = _FREE[state.role[state.active]]
    return 0 if state.used & kinds or state.cdc_acts else kinds


@compiled
def lab_hand(state: State) -> int:
    return state.lab.asked if state.lab.bonus else payer(state)


@compiled
def finished_colors(state: State) -> int:
    """Those whose line is full and tested."""
    colors = 0
    for number in range(LINES):
        line = state.lab.lines[number]
        if line.tested_by != NOBODY and not line.empty:
            colors |= 1 << line.color
    return colors


@compiled
def play_in_lab(state: State, kind: int, number: int, city: int, detail: int) -> None:
    lab, hand = state.lab, lab_hand(state)
    if lab.bonus or kind == PLACE:
        lab.bonus = 0
    elif has(free_kinds(state), kind):
        state.used |= 1 << kind
    else:
        state.actions_left -= 1
    if kind == CHARACTERIZE or kind == TEST:  # noqa: SIM109, a tuple would compile to a loop
        state.hand[hand] ^= 1 << detail
        state.known &= ~(1 << detail)
    if kind == CHARACTERIZE:
        if lab.lines[1 - number].color == city:
            close_line(state, 1 - number)
        lab.lines[number].color, lab.lines[number].characterized_by = city, detail
    elif kind == TEST:
        lab.lines[number].tested_by = detail
        if city != NO_CITY:
            remove_cubes(state, city, lab.lines[number].color, 1)
    elif kind == PROCESS:
        _process(state, city, detail // DISEASES, detail % DISEASES, number)
    elif kind == PLACE:
        _place(state, number)
    lab.to_show |= kind == SEQUENCE
    lab.asked = min(hand, state.seats - 1) if kind == SEQUENCE else 0


@compiled
def send_sample(state: State, dish: int, color: int) -> None:
    state.lab.dishes[dish] += heap(color, 1)
    state.supply[color] -= 1


@compiled
def finish_research(state: State, color: int) -> None:
    number = int(state.lab.lines[1].color == color)
    close_line(state, number)
    state.lab.to_reopen |= 1 << number


@compiled
def close_line(state: State, number: int) -> None:
    line = state.lab.lines[number]
    _give_back(state, line.cubes)
    if line.characterized_by != NOBODY:
        state.player_discard |= 1 << line.characterized_by
    if line.tested_by != NOBODY:
        state.player_discard |= 1 << line.tested_by
    if line.card != NOBODY:
        state.lab.discard |= 1 << line.card
    _lay(line, NOBODY)


@compiled
def turn_sequences(state: State) -> None:
    """Turn the cards that moves have called for. A plan must not, since it cannot foresee them."""
    lab = state.lab
    for number in members(lab.to_reopen):
        _lay(lab.lines[number], _top_sequence(state))
    if lab.to_show:
        lab.shown = 1 + _top_sequence(state)
    lab.to_reopen = lab.to_show = 0


@compiled
def _top_sequence(state: State) -> int:
    lab = state.lab
    if not lab.deck:
        lab.deck, lab.discard = lab.discard, 0
        lab.refills += 1
    card = pick(lab.deck, mix(mix(state.luck, SEQUENCES), lab.refills))
    lab.deck ^= 1 << card
    return card


@compiled
def _lay(line: Line, card: int) -> None:
    line.card, line.cubes, line.empty = card, 0, 0 if card == NOBODY else SEQUENCE_SPOTS[card]
    line.color = line.characterized_by = line.tested_by = NOBODY


@compiled
def _place(state: State, number: int) -> None:
    lab, card = state.lab, state.lab.shown - 1
    lab.shown = 0
    if number == LINES:
        lab.discard |= 1 << card
        return
    line = lab.lines[number]
    if line.color != NOBODY and has(SEQUENCE_COLORS[card], line.color):
        cubes = line.cubes
        lab.discard |= 1 << line.card
        line.card, line.cubes, line.empty = card, 0, SEQUENCE_SPOTS[card]
        _fill(state, line, cubes)
    else:
        close_line(state, number)
        _lay(line, card)


@compiled
def _process(state: State, dish: int, into: int, color: int, number: int) -> None:
    lab, cubes = state.lab, state.lab.dishes[dish]
    lab.dishes[dish] = 0
    if into == ONTO_A_LINE:
        _fill(state, lab.lines[number], cubes)
        return
    if into == GROWTH:
        kept = 2 * cubes
    else:
        kept = heap(color, cubes_of(cubes, color)) if into == CENTRIFUGE else one_of_each(cubes)
    lab.dishes[into] += kept
    for each in range(DISEASES):
        state.supply[each] += cubes_of(cubes, each) - cubes_of(kept, each)
        if state.supply[each] < 0:
            state.status = LOST


@compiled
def _fill(state: State, line: Line, cubes: int) -> None:
    line.empty, left = filled(line.empty, line.color, cubes, state.eradicated)
    line.cubes += cubes - left
    _give_back(state, left)


@compiled
def filled(empty: int, color: int, cubes: int, eradicated: int) -> tuple[int, int]:
    """The spots that stay empty on a line of this color, and the cubes that do not fit."""
    for spot in range(COLORS + 1):
        fitting = color if spot == GRAY else spot
        placed = min(cubes_of(empty, spot), cubes_of(cubes, fitting))
        empty, cubes = empty - heap(spot, placed), cubes - heap(fitting, placed)
    for spot in members(eradicated & ALL_COLORS):
        for fitting in range(DISEASES):
            placed = min(cubes_of(empty, spot), cubes_of(cubes, fitting))
            empty, cubes = empty - heap(spot, placed), cubes - heap(fitting, placed)
    return empty, cubes


@compiled
def _give_back(state: State, cubes: int) -> None:
    for color in range(DISEASES):
        state.supply[color] += cubes_of(cubes, color)
