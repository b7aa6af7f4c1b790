"""Choosing among errands: the one that starts the best round of them for this turn."""

from collections.abc import Sequence

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import City
from fourcures_engine.messages.narration import display_name

from ..bot import Advice
from . import weights as w
from .cures import cure_errands
from .errand import Errand
from .routes import Route, first_command, routes
from .team import Team
from .upkeep import upkeep_errands

_SHORTLIST = 8
_FLYING_DISTANCE = 3


def next_action(team: Team) -> Advice:
    errands = _shortlist(team, [*cure_errands(team), *upkeep_errands(team)])
    starts: list[tuple[float, Errand, Route]] = []
    for errand in errands:
        for route in routes(team, errand.city or team.here, errand.card):
            score = _score(team, errand, team.here, route.steps, errands) - route.fare
            starts.append((score, errand, route))
    for score, errand, route in sorted(starts, key=lambda start: -start[0]):
        command = first_command(team, route) or errand.command or cmd.EndActions()
        # What a teammate has just declined is not legal.
        if score > 0 and command in team.view.legal:
            names = {
                "city": display_name(errand.city or ""),
                "card": display_name(errand.card or ""),
            }
            return Advice(command, f"To {errand.purpose.format_map(names)}.")
    return Advice(cmd.EndActions(), "Nothing within reach is worth an action.")


def _shortlist(team: Team, errands: list[Errand]) -> list[Errand]:
    steps = team.distances.steps(team.here)

    def promise(errand: Errand) -> float:
        return errand.worth / (1 + min(steps[errand.city or team.here], _FLYING_DISTANCE))

    return sorted([e for e in errands if e.worth > 0], key=promise, reverse=True)[:_SHORTLIST]


def _score(team: Team, errand: Errand, origin: City, spent: int, others: Sequence[Errand]) -> float:
    """An errand reached after `spent` actions, plus the best that can follow it by road."""
    spent += errand.actions
    left = team.view.actions_left - spent
    if left < 0:
        return errand.worth * w.NEXT_TURN * w.NEXT_TURN_PATIENCE**-left * bool(team.turns_left)
    if errand.ends_turn:
        return errand.worth * w.PATIENCE**team.view.actions_left
    city = errand.city or origin
    steps = team.distances.steps(city)
    rest = [other for other in others if other.topic != errand.topic]
    sequels = [_score(team, then, city, spent + steps[then.city or city], rest) for then in rest]
    return errand.worth * w.PATIENCE**spent + max(sequels, default=0)
