"""Which cure each line of research should lead to, and how far off that is."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from fourcures_engine.content.in_the_lab.lab.sequences import GRAY, SEQUENCES
from fourcures_engine.content.on_the_brink.purple import PURPLE
from fourcures_engine.core.board import Color

from . import weights as w
from .recipes import Recipe, recipe
from .team import LabTeam

_MOST_GROWN = 6

Items = tuple[tuple[Color, int], ...]


class Project(NamedTuple):
    actions: float
    """What it will still take, the wait for cards included."""
    line: int
    color: Color
    recipe: Recipe


def next_project(team: LabTeam) -> Project | None:
    """The cheapest of those that still lack cubes. The dishes serve one at a time."""
    assert team.view.lab is not None
    found: list[Project] = []
    for number, line in enumerate(team.view.lab.lines):
        if line and line.color is None:
            found += projects_for(team, number, line.sequence)
        elif line and line.color and (empty := [s.spot for s in line.spots if s.cube is None]):
            found.append(_project(team, number, line.color, empty))
    return min(found, default=None)


def projects_for(
    team: LabTeam, line: int, sequence: str, only: Color | None = None
) -> Iterator[Project]:
    """What an empty line could do with this sequence card; `only` is the color that it has."""
    card, diseases = SEQUENCES[sequence], team.view.diseases
    for color in diseases:
        is_open = color == only if only else diseases[color] == "active" and color not in team.lines
        if is_open and color in card.allows and (color != PURPLE or team.purple_cities):
            yield _project(team, line, color, card.spots)


def _project(team: LabTeam, line: int, color: Color, spots: Sequence[str]) -> Project:
    view = team.view
    assert view.lab is not None
    on_board = {c for cubes in view.cubes.values() for c in cubes}
    in_dishes = Counter(c for dish in view.lab.dishes.values() for c in Counter(dish).elements())
    # An eradicated color's spot takes any cube.
    filler = max(in_dishes, key=in_dishes.__getitem__, default=color)
    spots = [color if spot == GRAY else spot for spot in spots]
    need = Counter(filler if view.diseases[spot] == "eradicated" else spot for spot in spots)
    growable = {c: min(_MOST_GROWN, left - w.SUPPLY_TO_KEEP) for c, left in view.supply.items()}
    found = _cached_recipe(
        tuple((name, tuple(dish.items())) for name, dish in view.lab.dishes.items()),
        tuple(sorted(need.items())),
        frozenset(on_board.intersection(need)),
        tuple(growable.items()),
    )
    to_lay = team.cards_for_line(color)
    if color == PURPLE:
        wait = w.PURPLE_ACTIONS * bool(team.uncured)
    else:
        wait = w.MISSING_CARD_ACTIONS * team.fewest_lacking(color)
    return Project(found.actions + to_lay + wait, line, color, found)


@lru_cache(maxsize=256)
def _cached_recipe(
    dishes: tuple[tuple[str, Items], ...], need: Items, on_board: frozenset[Color], growable: Items
) -> Recipe:
    sampling = {c: w.SAMPLE_ACTIONS if c in on_board else w.ABSENT_SAMPLE_ACTIONS for c, _ in need}
    return recipe({name: dict(dish) for name, dish in dishes}, dict(need), sampling, dict(growable))
