"""The cheapest way to get a line's missing cubes out of the dishes, with new samples if need be.

It tries every way to send the two sample dishes on, grown or not. What one such round cannot make
is costed color by color, and planned when its time comes.
"""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from fourcures_engine.content.in_the_lab.lab.challenge import SAMPLE_DISHES
from fourcures_engine.core.board import Color

Counts = Mapping[Color, int]

_MACHINES = ("centrifuge", "separator")
_LATER_ROUND = 1.0
"""Added for each color that is left to one."""


class Step(NamedTuple):
    dish: str
    into: str
    color: Color | None = None


class Recipe(NamedTuple):
    actions: float
    ready: tuple[Step, ...]
    """The steps that wait for no sample, in their order."""
    samples: tuple[tuple[Color, str], ...]
    """The samples to get, each with its dish."""
    busy: tuple[str, ...]
    """The sample dishes that it will empty."""


def recipe(
    dishes: Mapping[str, Counts], need: Counts, sampling: Mapping[Color, float], growable: Counts
) -> Recipe:
    """`sampling` is what a sample costs; `growable`, how many cubes the supply can spare."""
    growth = dishes["growth"]
    need = {color: count - growth.get(color, 0) for color, count in need.items()}
    delivers = any(color in growth for color in need)
    need = {color: count for color, count in need.items() if count > 0}
    rounds = (
        _round(dishes, need, sampling, growable if grown else None, steps, delivers)
        for steps in product(*(_ways_on(dish, need) for dish in SAMPLE_DISHES))
        for grown in (False, True)
    )
    return min((found for found in rounds if found), key=lambda found: found.actions)


def _ways_on(dish: str, need: Counts) -> Iterator[Step | None]:
    yield None
    yield from (Step(dish, "centrifuge", color) for color in need)
    if len(need) > 1:
        yield Step(dish, "separator")


def _round(
    dishes: Mapping[str, Counts],
    need: Counts,
    sampling: Mapping[Color, float],
    growable: Counts | None,
    ways: tuple[Step | None, ...],
    delivers: bool,
) -> Recipe | None:
    """None if a step would move nothing useful, or growing would drain the supply."""
    steps = [step for step in ways if step]
    fed = {step.into for step in steps}
    machines = [m for m in _MACHINES if m in fed or any(color in need for color in dishes[m])]
    sources = [*(dishes[machine] for machine in machines), *(_kept(dishes, s) for s in steps)]
    factor = 1 if growable is None else 2
    short = {c: -(-n // factor) - sum([s.get(c, 0) for s in sources]) for c, n in need.items()}
    samples = _samples(dishes, steps, short)
    waiting = {dish for _, dish in samples}
    if any(s.dish not in waiting and need.keys().isdisjoint(_kept(dishes, s)) for s in steps):
        return None
    if growable is not None:
        colors = [*(c for s in sources for c in s for _ in range(s[c])), *(c for c, _ in samples)]
        if not machines or any(colors.count(color) > growable[color] for color in colors):
            return None

    ready = [step for step in steps if step.dish not in waiting]
    blocked = {step.into for step in steps if step.dish in waiting}
    onward = "sequence" if growable is None else "growth"
    ready += [Step(machine, onward) for machine in machines if machine not in blocked]
    from_growth = delivers or growable is not None
    if from_growth and not (blocked and growable is not None):
        ready.append(Step("growth", "sequence"))
    actions = len(steps) + len(machines) + from_growth + sum([sampling[c] for c, _ in samples])
    for color, count in short.items():
        if count > 0:
            cubes = count * factor - need[color] % factor
            alone = min(2 + cubes * sampling[color], 3 + -(-cubes // 2) * sampling[color])
            actions += alone + _LATER_ROUND
    return Recipe(actions, tuple(ready), tuple(samples), tuple(step.dish for step in steps))


def _kept(dishes: Mapping[str, Counts], step: Step) -> Counts:
    """What a sample dish gives as it stands."""
    dish = dishes[step.dish]
    if step.color is None:
        return dict.fromkeys(dish, 1)
    return {step.color: dish[step.color]} if step.color in dish else {}


def _samples(
    dishes: Mapping[str, Counts], steps: list[Step], short: dict[Color, int]
) -> list[tuple[Color, str]]:
    """Those that these steps could carry; they are taken off `short`."""
    samples: list[tuple[Color, str]] = []
    for step in sorted(steps, key=lambda step: step.color is None):
        for color, count in short.items():
            room = count if step.color == color else not (step.color or color in dishes[step.dish])
            added = max(0, min(count, room))
            samples += [(color, step.dish)] * added
            short[color] -= added
    return samples
