"""The new roles' errands. The Generalist and the Troubleshooter only change what errands cost."""

from collections.abc import Iterator

from fourcures_engine.content.on_the_brink import commands as brink
from fourcures_engine.content.on_the_brink.samples import CARDS_SAVED, SAMPLES_PER_CURE
from fourcures_engine.core.board import COLOR_OF
from fourcures_engine.core.view import View

from .. import weights as base
from ..cures import hand_over_gain
from ..errand import Cube, Errand
from ..reasons import Move, because
from ..team import Team
from . import weights as w


def card_errands(team: Team) -> Iterator[Errand]:
    if team.role == "archivist" and "retrieve_card" not in team.view.used:
        yield from _retrieve(team)
    if team.role == "epidemiologist" and "acquire_card" not in team.view.used:
        yield from _acquire(team)


def on_arrival(team: Team, errand: Errand, cube: Cube) -> Iterator[Errand]:
    """The Containment Specialist and the Mobile Hospital take a city's top cube for nothing."""
    count = team.view.cubes[cube.city][cube.color]
    is_free = team.view.mobile_hospital or (team.role == "containment_specialist" and count > 1)
    if is_free and cube.from_top == 0 and cube.city != team.here:
        yield errand._replace(command=None, actions=0)
    else:
        yield errand


def as_sample(team: Team, errand: Errand, cube: Cube) -> Iterator[Errand]:
    """The Field Operative keeps a cube of a color that he could come to cure."""
    held = team.view.seats[team.me].samples.get(cube.color, 0)
    may_take = team.role == "field_operative" and "take_sample" not in team.view.used
    wanted = may_take and cube.color in team.uncured and held < SAMPLES_PER_CURE
    is_short = team.view.supply[cube.color] <= w.SUPPLY_TO_RETURN_SAMPLES
    if not wanted or cube.from_top or is_short or not errand.command:
        yield errand
        return
    with_samples = base.hand_worth(max(0, team.lacking(team.me, cube.color) - CARDS_SAVED))
    gain = max(0, with_samples - base.hand_worth(team.fewest_lacking(cube.color)))
    yield errand._replace(
        worth=errand.worth + w.SAMPLE * gain / (SAMPLES_PER_CURE - held),
        command=brink.TakeSample(cube.color),
        why=because("board.sample", color=cube.color, city=cube.city),
    )


def return_samples(view: View) -> Iterator[Move]:
    assert view.you is not None
    for color in view.seats[view.you].samples:
        if view.diseases[color] != "active" or view.supply[color] <= w.SUPPLY_TO_RETURN_SAMPLES:
            yield Move(brink.ReturnSample(color), because("board.return_sample", color=color))


def _retrieve(team: Team) -> Iterator[Errand]:
    for card in team.view.player_discard:
        if (color := COLOR_OF.get(card, "")) in team.uncured:
            worth = w.RETRIEVAL * team.gain(team.me, color)
            why = because("retrieve", card=card)
            yield Errand(worth, card, brink.RetrieveCard(), why, "retrieve")


def _acquire(team: Team) -> Iterator[Errand]:
    for mate in team.mates:
        city = team.view.seats[mate].city
        for color in team.uncured:
            for card in team.sets[mate][color][:1]:
                worth = base.HAND_OVER * hand_over_gain(team, color, mate, team.me)
                why = because("hand_over", card=card, color=color)
                yield Errand(worth, city, brink.AcquireCard(card, mate), why, card, 0)
