"""The new roles' errands. The Pilot's ways and the Virologist's pairs are in the team."""

from collections.abc import Iterator
from dataclasses import replace

from fourcures_engine.content.in_the_lab import commands as lab
from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import CITIES, COLOR_OF, LINKS, City

from .. import weights as base
from ..brink import virulent
from ..cures import hand_over_gain
from ..errand import Cube, Errand
from ..reasons import because
from ..team import Team
from ..treating import cube_worths


def send_errands(team: Team) -> Iterator[Errand]:
    if team.role != "local_liaison" or "send_card" in team.view.used:
        return
    steps = team.ways.steps(team.here)
    for mate in team.mates:
        color = COLOR_OF[team.view.seats[mate].city]
        if color in team.uncured and (cards := team.sets[team.me][color]):
            worth = base.HAND_OVER * hand_over_gain(team, color, team.me, mate)
            city = min((city for city in CITIES if COLOR_OF[city] == color), key=steps.__getitem__)
            why = because("hand_over", card=cards[0], color=color)
            yield Errand(worth, city, lab.SendCard(cards[0], mate), why, cards[0], card=cards[0])


def from_afar(team: Team, errand: Errand, cube: Cube) -> Iterator[Errand]:
    """The Field Director treats from next door, and the Virologist removes a cube for a card."""
    steps = team.ways.steps(team.here)
    if team.role == "field_director" and type(errand.command) is cmd.Treat:

        def reach(stand: City) -> tuple[int, int]:
            return steps[stand], -sum(city in team.view.cubes for city in LINKS[stand])

        if (stand := min((cube.city, *LINKS[cube.city]), key=reach)) != cube.city:
            errand = errand._replace(city=stand, command=replace(errand.command, city=cube.city))
    yield errand
    is_single = team.view.diseases[cube.color] == "active" and not cube.from_top
    if team.role == "virologist" and is_single and steps[cube.city] > 1:
        for card in team.sets[team.me].get(cube.color, [])[:1]:
            worth = team.once(cube_worths)[cube.city, cube.color][0] - team.price[card]
            why = because("board.remote", cities=(cube.city,))
            yield Errand(worth, None, lab.RemoveCube(card, cube.city), why, cube, card=card)


def if_resistant(team: Team, errand: Errand, cube: Cube) -> Iterator[Errand]:
    resists = virulent.bears_on(team.view, "resistant_to_treatment", cube.color)
    is_slow = resists and team.view.diseases[cube.color] == "active"
    yield errand._replace(actions=2) if is_slow and type(errand.command) is cmd.Treat else errand
