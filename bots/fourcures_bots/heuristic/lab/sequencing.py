"""When to draw a sequence card, and where to put it."""

from fourcures_engine.content.in_the_lab import commands as lab
from fourcures_engine.content.in_the_lab.lab.sequences import cubes_on
from fourcures_engine.core.board import Color
from fourcures_engine.core.view import View

from ..playbook import Playbook
from ..reasons import Move, because
from . import weights as w
from .projects import Project, projects_for
from .team import LabTeam

_HOPELESS = 100.0


def is_worth_drawing(team: LabTeam, project: Project | None) -> bool:
    view = team.view
    assert view.lab is not None
    opened = [line for line in view.lab.lines if line]
    may_open = len(opened) < min(len(view.lab.lines), len(view.stations))
    has_room = may_open or any(line.color is None for line in opened)
    left = [c for c in team.uncured if c not in team.lines] or (not team.uncured and not team.lines)
    return has_room and bool(left) and (project is None or project.actions > w.ACTIONS_TO_SEQUENCE)


def place(view: View, playbook: Playbook) -> Move:
    """On a closed line, or in the place of a card that holds no cube yet and is worse."""
    assert view.lab is not None and view.lab.shown is not None
    team, best, most_saved = LabTeam(view), None, 0.0

    def actions(sequence: str, color: Color | None) -> float:
        projects = projects_for(team, 0, sequence, color)
        return min([project.actions for project in projects], default=_HOPELESS)

    for number, line in enumerate(view.lab.lines):
        if lab.PlaceSequence(number) in view.legal and not (line and cubes_on(line)):
            color = line.color if line else None
            now = actions(line.sequence, color) if line else _HOPELESS
            if (saved := now - actions(view.lab.shown, color)) > most_saved:
                best, most_saved = number, saved
    why = because("no_better_sequence" if best is None else "better_sequence")
    return Move(lab.PlaceSequence(best), why)
