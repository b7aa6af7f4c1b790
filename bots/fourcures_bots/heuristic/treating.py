"""What removing each cube is worth, and the errands that do it."""

from collections.abc import Iterator

from fourcures_engine.content.base import roles
from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import COLOR_OF, COLORS, City, Color
from fourcures_engine.core.pieces import CUBES_PER_CITY
from fourcures_engine.rules.installed import ROLES

from . import risks
from . import weights as w
from .errand import Cube, Errand
from .reasons import because
from .team import Team


def cube_worths(team: Team) -> dict[tuple[City, Color], list[float]]:
    """For each city and color, top cube first."""
    view, chances = team.view, team.chances
    alarm = (1 + w.OUTBREAK_ALARM * view.outbreaks) * team.future
    guarded = () if team.role == roles.QUARANTINE_SPECIALIST.id else risks.quarantined(view)
    found: dict[tuple[City, Color], list[float]] = {}
    for city, cubes in view.cubes.items():
        scale = alarm * (w.QUARANTINED if city in guarded else 1)
        for color, count in cubes.items():
            grows = color == COLOR_OF[city] or color not in COLORS
            chance = chances.get(city, 0) if grows else 0
            shortage = w.SHORTAGE * max(0, w.LOW_SUPPLY - view.supply[color])
            worths = [
                scale * (w.CUBE_BY_COUNT[level] + w.CUBE_IF_DRAWN[level] * chance + shortage)
                for level in reversed(range(count))
            ]
            if count == CUBES_PER_CITY:
                worths[0] *= 1 + w.FULL_NEIGHBOR * risks.full_neighbors(view, city, color)
            found[city, color] = team.weighed(color, worths)
    return found


def treat_errands(team: Team) -> Iterator[Errand]:
    view = team.view
    mine = team.ways.steps(team.here)
    next_seats = team.ways_of(team.next_player).steps(view.seats[team.next_player].city)
    medic = ROLES[team.role].treats_every_cube
    for (city, color), worths in team.once(cube_worths).items():
        share = w.TEAMMATE_IS_NEARER if next_seats[city] < mine[city] else 1
        key = "board.treat_full" if len(worths) == CUBES_PER_CITY else "board.treat"
        why = because(key, color=color, city=city)
        cured = view.diseases[color] != "active"
        treat = None if medic and cured else cmd.Treat(color)
        for index, worth in enumerate([sum(worths)] if medic or cured else worths):
            yield Errand(share * worth, city, treat, why, Cube(city, color, index), bool(treat))
