"""When In the Lab's event cards are worth playing."""

from collections.abc import Iterator

from fourcures_engine.content.in_the_lab import commands as lab
from fourcures_engine.rules.installed import ROLES

from .. import risks
from .. import weights as base
from ..brink import weights as brink
from ..errand import Errand
from ..playbook import Tactic, Use
from ..reasons import Move, because
from ..team import Team
from ..treating import cube_worths
from .team import LabTeam

_OTHER_TREATMENTS = 0.15
"""The chance that a given city is treated while Improved Sanitation lasts."""


def _zone_ban(team: Team, holder: int | None, errands: list[Errand]) -> Iterator[Use]:
    view = team.view
    chances = risks.chances_in_draws(view, view.infection_rate * (1 + len(team.mates)))
    chained = sum(p * max(0, risks.outbreaks_if_drawn(view, c) - 1) for c, p in chances.items())
    move = Move(lab.InfectionZoneBan(holder), because("board.chain"))
    yield Use(brink.OUTBREAK * chained, move)


def _sanitation(team: Team, holder: int | None, errands: list[Errand]) -> Iterator[Use]:
    """Each treatment saves the action that a second cube would take."""
    worth = 0.0
    for (city, color), worths in team.once(cube_worths).items():
        if len(worths) > 1 and team.view.diseases[color] == "active":
            is_now = errands and city == team.here and not ROLES[team.role].treats_every_cube
            worth += worths[1] * (1 if is_now else _OTHER_TREATMENTS)
    yield Use(worth, Move(lab.ImprovedSanitation(holder), because("board.sanitation")))


def _breakthrough(team: Team, holder: int | None, errands: list[Errand]) -> Iterator[Use]:
    """It goes to the next cure, so it waits while a set is whole without it."""
    assert isinstance(team, LabTeam)
    colors = [color for color in team.uncured if team.is_researched(color)]
    nearest = min(colors, key=team.fewest_lacking, default=None)
    if nearest and (lacking := team.fewest_lacking(nearest)):
        move = Move(lab.SequencingBreakthrough(holder), because("one_short", color=nearest))
        yield Use(base.card_worth(lacking), move)


TACTICS = {
    "infection_zone_ban": Tactic(("before_infection",), 2.5, _zone_ban),
    "improved_sanitation": Tactic(("actions",), 2.5, _sanitation),
    "sequencing_breakthrough": Tactic(("actions", "cdc"), 10.0, _breakthrough),
}
