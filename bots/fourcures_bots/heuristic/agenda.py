"""Choosing among errands: the one that starts the best round of them for this turn."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import City

from . import weights as w
from .errand import Errand
from .routes import Route, first_command, routes
from .team import Team

_SHORTLIST = 8
_FLYING_DISTANCE = 3
_MOST_ACTIONS = 6
"""Planning for more would take long, and change little."""


class Start(NamedTuple):
    score: float
    command: cmd.Command
    errand: Errand
    route: Route


class Agenda:
    def __init__(self, team: Team, errands: Iterable[Errand], actions: int) -> None:
        self.team, self.actions = team, min(actions, _MOST_ACTIONS)
        self.errands = self._shortlist([e for e in errands if e.worth > 0])

    def best(self) -> Start | None:
        return next((start for start in self.starts() if self.team.may_send(start.command)), None)

    def starts(self) -> Iterator[Start]:
        """Those that pay, best first."""
        team = self.team
        starts: list[tuple[float, Errand, Route]] = []
        for errand in self.errands:
            for route in routes(team, errand.city or team.here, errand.card):
                score = self._score(errand, team.here, route.steps, self.errands) - route.fare
                starts.append((score, errand, route))
        for score, errand, route in sorted(starts, key=lambda start: -start[0]):
            command = team.adapted(first_command(team, route) or errand.command or cmd.EndActions())
            if score > 0:
                yield Start(score, command, errand, route)

    def _shortlist(self, errands: list[Errand]) -> list[Errand]:
        team = self.team
        steps = team.ways.steps(team.here)

        def promise(errand: Errand) -> float:
            return errand.worth / (1 + min(steps[errand.city or team.here], _FLYING_DISTANCE))

        if team.refused:
            errands = [e for e in errands if not (e.command and team.was_refused(e.command))]
        return sorted(errands, key=promise, reverse=True)[:_SHORTLIST]

    def _score(self, errand: Errand, origin: City, spent: int, others: Sequence[Errand]) -> float:
        """An errand reached after `spent` actions, plus the best that can follow it by road."""
        spent += errand.actions
        left = self.actions - spent
        if left < 0:
            later = w.NEXT_TURN_PATIENCE**-left
            return errand.worth * w.NEXT_TURN * later * bool(self.team.turns_left)
        if errand.ends_turn:
            return errand.worth * w.PATIENCE**self.actions
        city = errand.city or origin
        steps = self.team.ways.steps(city)
        rest = [other for other in others if other.topic != errand.topic]
        sequels = [self._score(then, city, spent + steps[then.city or city], rest) for then in rest]
        return errand.worth * w.PATIENCE**spent + max(sequels, default=0)
