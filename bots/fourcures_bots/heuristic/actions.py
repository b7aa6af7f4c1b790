"""The next action: the first step of the best round of errands, or a word to the team before it."""

from collections.abc import Iterable

from fourcures_engine.core import commands as cmd

from . import listening, speaking
from .agenda import Agenda
from .errand import Errand
from .reasons import Move, because
from .team import Team


def next_action(team: Team, errands: Iterable[Errand]) -> Move:
    agenda = Agenda(team, listening.with_requests(team, list(errands)), team.view.actions_left)
    start = agenda.best()
    if said := speaking.signal(team, start):
        return said
    if start is None:
        return Move(cmd.EndActions(), because("board.idle"))
    command = listening.timed_for_meeting(team, start, agenda.errands)
    return Move(command, start.errand.why)
