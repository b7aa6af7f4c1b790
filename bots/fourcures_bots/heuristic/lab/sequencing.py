"""When to draw a sequence card, and where to put it."""

from math import inf

from fourcures_engine.content.in_the_lab import commands as lab

from fourcures_engine.core.view import View

from ..playbook import Playbook
from ..reasons import Move, because
from . import weights as w
from .projects import Project, projects_for
from .team import LabTeam


def is_worth_drawing(team: LabTeam, project: Project | None) -> bool:
    view = team.view
    assert view.lab is not None
    opened = [line for line in view.lab.lines if line]
    may_open = len(opened) < min(len(view.lab.lines), len(view.stations))
    has_room = may_open or any(line.color is None for line in opened)
    left = [c for c in team.uncured if c not in team.lines] or (not team.uncured and not team.lines)
    return has_room and bool(left) and (project is None or project.actions > w.ACTIONS_TO_SEQUENCE)


def place(view: View, playbook: Playbook) -> Move:
    """On a closed line, or in the place of a card that no work has gone into and that is worse."""
    assert view.lab is not None and view.lab.shown is not None
    team = LabTeam(view)

    def actions(sequence: str) -> float:
        return min([project.actions for project in projects_for(team, 0, sequence)], default=inf)

    costs = {
        number: actions(line.sequence) if line else inf
        for number, line in enumerate(view.lab.lines)
        if not (line and line.color) and lab.PlaceSequence(number) in view.legal
    }
    worst = max(costs, key=costs.__getitem__, default=None)
    if worst is not None and actions(view.lab.shown) < costs[worst]:
        return Move(lab.PlaceSequence(worst), because("better_sequence"))
    return Move(lab.PlaceSequence(), because("no_better_sequence"))
