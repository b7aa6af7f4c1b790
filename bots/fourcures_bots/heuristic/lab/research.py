"""Working in the lab: the actions that are due, and the samples that they wait for."""

from collections.abc import Iterator
from dataclasses import replace

from fourcures_engine.content.in_the_lab import commands as lab
from fourcures_engine.content.in_the_lab.lab.challenge import SAMPLE_DISHES
from fourcures_engine.content.on_the_brink.purple import PURPLE
from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import City, Color
from fourcures_engine.core.view import View

from ..errand import Cube, Errand
from ..playbook import Playbook
from ..reasons import Move, because, first_legal
from ..team import Team
from ..treating import cube_worths
from . import sequencing
from . import weights as w
from .projects import Project, next_project
from .team import CDC, LabTeam

_FREE = {
    "researcher": ("sequence",),
    "epidemiologist": ("process",),
    "local_liaison": ("characterize", "test_cure"),
}
_STATIONS_TO_WEIGH = 2


def errands(team: Team) -> Iterator[Errand]:
    view = team.view
    if not (view.lab and isinstance(team, LabTeam) and (due := list(work(team, team.me)))):
        return
    free = () if set(_FREE.get(team.role, ())) & set(view.used) else _FREE.get(team.role, ())
    steps, first, project = team.ways.steps(team.here), due[0], team.once(next_project)
    is_early = project and project.recipe.samples and first.command.type != "test_cure"
    pace = _pace(team) * (w.EARLY_WORK if is_early else 1)
    for station in sorted(view.stations, key=steps.__getitem__)[:_STATIONS_TO_WEIGH]:
        is_free = first.command.type in free
        count = min(len(due), max(1, view.actions_left - steps[station] + is_free))
        worth = pace * (w.LAB_ACTION * count + w.WORK_AHEAD * (len(due) - count))
        yield Errand(worth, station, first.command, first.why, "lab", count - is_free)


def work(team: LabTeam, holder: int) -> Iterator[Move]:
    """The lab actions that wait for nothing but each other, in order, paid from this hand."""
    assert team.view.lab is not None
    for number, line in enumerate(team.view.lab.lines):
        if line and line.color and not line.tested_by and any(spot.cube for spot in line.spots):
            yield from _test(team, holder, number, line.color)
    project = team.once(next_project)
    if project:
        yield from _advance(team, holder, project)
    if sequencing.is_worth_drawing(team, project):
        yield Move(lab.Sequence(), because("sequence"))


def bonus(view: View, playbook: Playbook) -> Move:
    """A free action with nothing due still shows a sequence card, which commits to nothing."""
    team = LabTeam(view)
    moves = list(work(team, CDC if view.cdc_decides else team.me))
    moves.append(Move(lab.Sequence(), because("sequence")))
    return first_legal(view, moves) or Move(lab.Skip(), because("board.idle"))


def with_sample(team: Team, errand: Errand, cube: Cube) -> Iterator[Errand]:
    """A treated cube goes to the dish that waits for it, or else to one in which it may keep."""
    view = team.view
    if not (view.lab and isinstance(team, LabTeam) and type(errand.command) is cmd.Treat):
        yield errand
        return
    project = team.once(next_project)
    samples, busy = (project.recipe.samples, project.recipe.busy) if project else ((), ())
    wanted = [dish for color, dish in samples if color == cube.color]
    dishes = view.lab.dishes
    stock = sum(dishes[dish].get(cube.color, 0) for dish in SAMPLE_DISHES)
    if cube.from_top < len(wanted):
        treat, bonus = replace(errand.command, dish=wanted[0]), _pace(team) * w.WANTED_SAMPLE
        why = because("board.sample", color=cube.color, city=cube.city)
        yield errand._replace(worth=errand.worth + bonus, command=treat, why=why)
    elif view.supply[cube.color] > w.SUPPLY_TO_STOCK and stock < w.MOST_IN_STOCK:
        dish = min(SAMPLE_DISHES, key=lambda d: (d in busy, -dishes[d].get(cube.color, 0)))
        yield errand._replace(command=replace(errand.command, dish=dish))
    else:
        yield errand


def _pace(team: LabTeam) -> float:
    """The last cure ends every danger, so the work on it counts for more."""
    return w.LAST_CURE if len(team.uncured) <= 1 else 1


def _advance(team: LabTeam, holder: int, project: Project) -> Iterator[Move]:
    color, why = project.color, because("research", color=project.color)
    is_known = color in team.lines
    delivers = any(step.into == "sequence" for step in project.recipe.ready)
    is_time = len(project.recipe.samples) <= w.SAMPLES_TO_COMMIT or team.view.phase != "actions"
    if not is_known and is_time and (card := _card(team, holder, color, delivers, infected=True)):
        is_known = True
        yield Move(lab.Characterize(project.line, color, card), why)
    for dish, into, kept in project.recipe.ready:
        if into != "sequence":
            yield Move(lab.Process(dish, into, kept), why)
        elif is_known:
            yield Move(lab.Process(dish, into, line=project.line), why)


def _test(team: LabTeam, holder: int, line: int, color: Color) -> Iterator[Move]:
    infected = "worldwide_panic" in team.view.options.challenges
    if card := _card(team, holder, color, False, infected):
        tops = {
            city: worths[0] for (city, c), worths in team.once(cube_worths).items() if c == color
        }
        city = max(tops, key=tops.__getitem__, default=None)
        yield Move(lab.TestCure(line, card, city), because("research", color=color))


def _card(team: LabTeam, holder: int, color: Color, urgent: bool, infected: bool) -> City | None:
    """A card for the line. The hand that is to make the cure leaves that to the others."""
    if color == PURPLE:
        prices = team.prices(holder)
        cards = [card for card in prices if card in team.purple_cities or not infected]
        return min(cards, key=prices.__getitem__, default=None)
    cards = team.sets[holder][color]
    rivals = [team.lacking(seat, color) for seat in team.hands if seat != holder]
    collects = team.lacking(holder, color) < min(rivals) and len(cards) > 1
    needs_all = collects and len(cards) <= team.cure_price(holder, color)
    if not cards or (needs_all and not (urgent and team.held(color) == len(cards))):
        return None
    return min(cards, key=team.distances.steps_saved)
