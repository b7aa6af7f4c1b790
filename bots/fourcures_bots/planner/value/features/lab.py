"""Inputs for the Lab challenge."""

from fourcures_sim.model.arrays import CITIES_OF, SEQUENCE_COLORS, SEQUENCE_SPOTS
from fourcures_sim.model.heaps import cubes_of, size
from fourcures_sim.model.queries import (
    cards_held,
    cards_to_cure,
    is_solo,
    lacking,
    turns_before,
    turns_left,
)
from fourcures_sim.model.state import NOBODY, State
from fourcures_sim.native.bits import count, has, members
from fourcures_sim.native.jit import compiled
from fourcures_sim.tables import ALL_COLORS, CDC, DISEASES, DISHES, LINES, PURPLE, ROLES

from ..inputs import SECRETS, Inputs, Layout, mark, weigh
from ..research import TESTED, Project, Survey, actions_at_hand, lab_cards, survey_lab
from .cures import best_hand
from .powers import steps_to

_block = Layout(SECRETS[1], 10500).block
_FROM_NOTHING = 11  # about the actions for a color that has no line

# Each comment gives the block's dimensions. These are for each line that is of use:
_WORK = _block(3, 7, 6)  # its stage, steps of processing, samples
_WORK_CARDS = _block(13, 6)  # actions, cards lacking
_WORK_CURES = _block(13, 4)  # actions, cures
_WORK_TIME = _block(13, 8)  # actions, turns left
_STAGE_CARDS = _block(3, 6, 4)  # stage, cards lacking in all, those that the best hand lacks
_KIND = _block(3, 3, 2)  # its card's size, stage, purple
_PURPLE_WORK = _block(7, 5)  # actions, other cures
_NEARLY = _block(4, 4, 4)  # actions; the best hand's cards lacking and steps to a station
_NEARLY_WAIT = _block(4, 2, 4)  # actions; that hand is ready, its wait
_SOURCE = _block(4, 6, 2)  # samples, the nearest pawn's steps to such a cube, its own color
_SOURCE_NEXT = _block(6, 4)  # a seat's steps to one, its wait
_SOURCES = _block(4, 5)  # samples, cities that have the line's color
_CARD_AT_HAND = _block(2, 3, 4)  # stage, a seat's such cards, its wait
# For each color that is not cured:
_SPARE = _block(4, 7)  # the stage, from no line; its cards that can yet be wasted
_LINELESS = _block(6, 6)  # the best hand's cards lacking, cards held
_HOPE = _block(3, 6)  # a card's size, cards held: the chance that the next sequence allows it
_STOCK = _block(DISHES, 3, 5)  # dish; the color is cured, has no line, or has one; cubes
# And for the whole:
_PACE = _block(22, 14)  # actions in all, turns left
_IDLE = _block(3, 4, 2)  # a line is closed, useless or about to open; cures; there is room
_SHOWING = _block(14, 4)  # a sequence card is due: the worse line's actions, cures
_AT_WORK = _block(5, 5, 5)  # a seat's lab actions at hand, steps to a station, wait or the CDC
_AT_WORK_ROLE = _block(3, 3, ROLES)


@compiled
def describe_lab(state: State, survey: Survey, inputs: Inputs) -> None:
    survey_lab(survey, state)
    lab, cures = state.lab, count(state.cured & ALL_COLORS)
    lined = in_all = worst = 0
    for number in range(LINES):
        project, line = survey.projects[number], lab.lines[number]
        if project.color == NOBODY:
            idle = 2 if has(lab.to_reopen, number) else int(line.card != NOBODY)
            mark(inputs, _IDLE, idle, cures, int(count(state.stations) > 1))
            worst = max(worst, 13 * (idle == 1 or count(state.stations) > 1))
            continue
        _describe_project(state, inputs, project, size(SEQUENCE_SPOTS[line.card]))
        lined |= 1 << project.color
        in_all += project.actions * (project.color != PURPLE)
        worst = max(worst, min(12, project.actions))
    in_all += _FROM_NOTHING * count(ALL_COLORS & ~state.cured & ~lined)
    mark(inputs, _PACE, in_all // 2, turns_left(state) // 2, 0)
    if lab.to_show or lab.shown:
        mark(inputs, _SHOWING, worst, cures, 0)
    for color in members(ALL_COLORS & ~state.cured & ~lined):
        _describe_lineless(state, inputs, color)
    for dish in range(DISHES):
        for color in range(DISEASES if lab.dishes[dish] else 0):
            cubes = cubes_of(lab.dishes[dish], color)
            if cubes:
                use = 0 if has(state.cured, color) else 1 + has(lined, color)
                mark(inputs, _STOCK, dish, use, cubes - 1)
    for hand in range(state.hands):
        _describe_worker(state, survey, inputs, hand)


@compiled
def _describe_project(state: State, inputs: Inputs, project: Project, spots: int) -> None:
    color, stage, actions, recipe = project.color, project.stage, project.actions, project.recipe
    cures = count(state.cured & ALL_COLORS)
    mark(inputs, _WORK, stage, recipe.steps, recipe.samples)
    mark(inputs, _WORK_CARDS, actions, project.cards, 0)
    mark(inputs, _WORK_CURES, actions, cures, 0)
    mark(inputs, _WORK_TIME, actions, turns_left(state) // 3, 0)
    mark(inputs, _KIND, spots // 2 - 2, stage, int(color == PURPLE))
    if color == PURPLE:
        mark(inputs, _PURPLE_WORK, actions // 2, cures, 0)
    else:
        seat = best_hand(state, color)
        missing = lacking(state, seat, color)
        mark(inputs, _STAGE_CARDS, stage, project.cards, missing)
        mark(inputs, _SPARE, 1 + stage, _to_spare(state, color, TESTED - stage), 0)
        if actions < 4:
            mark(inputs, _NEARLY, actions, missing, state.to_station[state.city[seat]])
            mark(inputs, _NEARLY_WAIT, actions, int(missing == 0), turns_before(state, seat))
    for wanted in members(recipe.wanted):
        nearest = 99
        for seat in range(state.seats):
            steps = steps_to(state, seat, state.cubes[wanted, 0])
            nearest = min(nearest, steps)
            mark(inputs, _SOURCE_NEXT, steps, turns_before(state, seat), 0)
        mark(inputs, _SOURCE, recipe.samples - 1, nearest, int(wanted == color))
    if recipe.samples:
        mark(inputs, _SOURCES, recipe.samples - 1, count(state.cubes[color, 0]), 0)
    for seat in range(state.seats):
        cards = state.hand[seat] & lab_cards(state, project)
        if cards:
            mark(inputs, _CARD_AT_HAND, stage, count(cards) - 1, turns_before(state, seat))


@compiled
def _to_spare(state: State, color: int, for_the_line: int) -> int:
    """From 0, if there are too few."""
    cards = count((cards_held(state) | state.deck) & CITIES_OF[color])
    return max(0, 1 + cards - for_the_line - cards_to_cure(state, best_hand(state, color), color))


@compiled
def _describe_lineless(state: State, inputs: Inputs, color: int) -> None:
    held = count(cards_held(state) & CITIES_OF[color])
    mark(inputs, _LINELESS, lacking(state, best_hand(state, color), color), held, 0)
    mark(inputs, _SPARE, 0, _to_spare(state, color, TESTED), 0)
    deck, small, paired = state.lab.deck or state.lab.discard, 0, 0
    for card in members(deck):
        small += SEQUENCE_COLORS[card] == 1 << color
        paired += has(SEQUENCE_COLORS[card], color) and count(SEQUENCE_COLORS[card]) == 2
    is_due = int(state.lab.to_show | state.lab.to_reopen != 0)
    weigh(inputs, 4 * small / max(1, count(deck)), _HOPE, 0, held, 0)
    weigh(inputs, 2 * paired / max(1, count(deck)), _HOPE, 1, held, 0)
    weigh(inputs, is_due * (4 * small + paired) / max(1, count(deck)), _HOPE, 2, held, 0)


@compiled
def _describe_worker(state: State, survey: Survey, inputs: Inputs, hand: int) -> None:
    actions = 0
    for number in range(LINES):
        if survey.projects[number].color != NOBODY:
            actions += actions_at_hand(state, survey.projects[number], hand)
    if is_solo(state) and hand == CDC:
        mark(inputs, _AT_WORK, actions, 0, 4)
        return
    steps = state.to_station[state.city[hand]]
    mark(inputs, _AT_WORK, actions, steps, min(3, turns_before(state, hand)))
    mark(inputs, _AT_WORK_ROLE, (actions + 1) // 2, steps, state.role[hand])
