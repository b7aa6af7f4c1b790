"""The work that stands between the lab and each line's cure."""

import numpy as np

from fourcures_sim.model.arrays import CITIES_OF, SEQUENCE_COLORS
from fourcures_sim.model.heaps import cubes_of, heap, one_of_each
from fourcures_sim.model.lab_listing import cards_to_characterize, cards_to_test
from fourcures_sim.model.queries import cards_held, cards_to_cure, lacking
from fourcures_sim.model.state import NOBODY, Lab, Line, State
from fourcures_sim.native.bits import count, has, members, mix
from fourcures_sim.native.jit import compiled
from fourcures_sim.native.records import Record, Row, array, copy, kept_as
from fourcures_sim.tables import (
    ALL_CITIES,
    CENTRIFUGE,
    COLORS,
    DISEASES,
    DISHES,
    GRAY,
    GROWTH,
    LINES,
    PURPLE,
    SAMPLE_A,
    SAMPLE_B,
    SEPARATOR,
)

UNCHARACTERIZED, UNTESTED, TESTED = range(3)
_SLOTS = 1 << 13
# What becomes of a sample dish, beside each color's way into the centrifuge.
_SEPARATED, _UNUSED = DISEASES, DISEASES + 1
# Costs, in half actions.
_STEP, _SAMPLE, _CARD, _OPTIONAL = 2, 3, 4, 8


class Recipe(Record):
    """The cheapest way to fill a line from the dishes."""

    key: int
    steps: int = kept_as(np.int16)  # of processing
    samples: int = kept_as(np.int16)  # still to be sent
    wanted: int = kept_as(np.int32)  # their colors


class Project(Record):
    """A line, with the color that it has or would best be given."""

    recipe: Recipe
    color: int  # NOBODY if it is closed, or allows none that is of use
    stage: int
    cards: int  # lacking in all, for the line and for the cure
    actions: int  # about how many it takes until the line is finished


class Survey(Record):
    projects: Row[Project] = array(Project, LINES)
    tried: Project
    recipes: Row[Recipe] = array(Recipe, _SLOTS)  # remembered, which changes no result


@compiled
def survey_lab(survey: Survey, state: State) -> None:
    lines, taken = state.lab.lines, state.cured
    for number in range(LINES):
        taken |= 0 if lines[number].color == NOBODY else 1 << lines[number].color
    for number in range(LINES):
        line, project, least = lines[number], survey.projects[number], 999
        colors = 0 if line.card == NOBODY else SEQUENCE_COLORS[line.card] & ~taken
        colors &= ~((state.cubes[PURPLE, 0] == 0) << PURPLE)
        project.color = NOBODY
        for color in members(colors if line.color == NOBODY else 1 << line.color):
            tried = survey.tried
            _plan_project(survey, state, line, color)
            cost = _STEP * tried.actions + _CARD * tried.cards + _OPTIONAL * (color == PURPLE)
            if cost < least:
                least = cost
                copy(project, tried)
        taken |= 0 if project.color == NOBODY else 1 << project.color


@compiled
def lab_cards(state: State, project: Project) -> int:
    """The cards that would do for its line's next one."""
    if project.stage == UNCHARACTERIZED:
        return cards_to_characterize(state, project.color)
    return cards_to_test(state, project.color) if project.stage == UNTESTED else 0


@compiled
def actions_at_hand(state: State, project: Project, hand: int) -> int:
    """About how many lab actions a hand could take for it before a sample must be sent."""
    has_card = state.hand[hand] & lab_cards(state, project) != 0
    if project.recipe.samples or (project.stage == UNCHARACTERIZED and not has_card):
        return int(has_card and project.stage == UNCHARACTERIZED)
    return project.recipe.steps + has_card


@compiled
def _plan_project(survey: Survey, state: State, line: Line, color: int) -> None:
    project, need = survey.tried, 0
    for spot in range(COLORS + 1):
        is_open = spot == GRAY or has(state.eradicated, spot)
        need += heap(color if is_open else spot, cubes_of(line.empty, spot))
    key = mix(1, need)
    for dish in range(DISHES):
        key = mix(key, state.lab.dishes[dish])
    recipe = survey.recipes[key & _SLOTS - 1]
    if recipe.key != key:
        recipe.key = key
        _find_recipe(recipe, state.lab, need)
    copy(project.recipe, recipe)
    project.color, project.stage = color, (line.color != NOBODY) + (line.tested_by != NOBODY)
    project.actions = recipe.steps + recipe.samples * _SAMPLE // _STEP + TESTED - project.stage
    project.cards = _cards_lacking(state, project)


@compiled
def _cards_lacking(state: State, project: Project) -> int:
    color, held, fewest = project.color, cards_held(state), 99
    if color == PURPLE:
        return 2 * (project.stage != TESTED and held & lab_cards(state, project) == 0)
    in_all = TESTED - project.stage - count(held & CITIES_OF[color] & ALL_CITIES)
    for seat in range(state.seats):
        own = lacking(state, seat, color)
        fewest = min(fewest, max(own, in_all + cards_to_cure(state, seat, color)))
    return fewest


@compiled
def _find_recipe(recipe: Recipe, lab: Lab, need: int) -> None:
    """Each dish is emptied at most once, after any samples have been added to it."""
    recipe.steps, recipe.samples, recipe.wanted = 99, 0, 0
    ways = 1 << _SEPARATED | 1 << _UNUSED
    for color in range(DISEASES):
        ways |= (cubes_of(need, color) > 0) << color
    for first in members(ways):
        for second in members(ways):
            spun, split, room = lab.dishes[CENTRIFUGE], lab.dishes[SEPARATOR], 0
            for dish, way in ((SAMPLE_A, first), (SAMPLE_B, second)):
                cubes = lab.dishes[dish]
                if way == _SEPARATED:
                    split += one_of_each(cubes)
                    room += one_of_each(need) & ~one_of_each(cubes)
                elif way != _UNUSED:
                    spun += heap(way, cubes_of(cubes, way))
            _try_growing(recipe, lab.dishes[GROWTH], need, first, second, spun, split, room)


@compiled
def _try_growing(
    recipe: Recipe, grown: int, need: int, first: int, second: int, spun: int, split: int, room: int
) -> None:
    """The centrifuge's and the separator's cubes each count not at all, once or twice.

    `room` holds the samples that the separator would yet keep.
    """
    spinning = (1 << first | 1 << second) & (1 << DISEASES) - 1
    splits = first == _SEPARATED or second == _SEPARATED
    for by_spun in range(spinning != 0, 3 if spun or spinning else 1):
        for by_split in range(splits, 3 if split or splits else 1):
            grows = by_spun == 2 or by_split == 2 or one_of_each(grown) & one_of_each(need) != 0
            steps = (
                (first != _UNUSED) + (second != _UNUSED) + (by_spun > 0) + (by_split > 0) + grows
            )
            cubes, samples, wanted = spun * by_spun + split * by_split + grown * grows, 0, 0
            for color in range(DISEASES):
                short = cubes_of(need, color) - cubes_of(cubes, color)
                if short <= 0:
                    continue
                wanted |= 1 << color
                factor = by_spun if has(spinning, color) else max(1, by_split)
                sent = (short + factor - 1) // factor
                if not has(spinning, color) and sent > cubes_of(room, color):
                    # The rest takes a round of its own.
                    short -= cubes_of(room, color) * factor
                    sent, steps = cubes_of(room, color) + (short + 1) // 2, steps + 2 + (short > 1)
                samples += sent
            if _STEP * steps + _SAMPLE * samples < _STEP * recipe.steps + _SAMPLE * recipe.samples:
                recipe.steps, recipe.samples, recipe.wanted = steps, samples, wanted
