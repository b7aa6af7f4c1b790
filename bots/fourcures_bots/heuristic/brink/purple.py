"""The fifth disease: its cure, and the Mutation cards. Its cubes are treated as any are."""

from collections.abc import Iterator

from fourcures_engine.content.on_the_brink import commands as brink
from fourcures_engine.content.on_the_brink.purple import PURPLE
from fourcures_engine.core.view import View

from .. import weights as base
from ..cures import discover
from ..errand import Errand
from ..playbook import Playbook
from ..reasons import Move, because, first_legal
from ..team import Team
from . import weights as w

_MILDEST_FIRST = ("mutation_intensifies", "mutation_threatens", "mutation_spreads")
"""A city with two cubes gets a third, so that card goes before any that add cubes."""


def cure_errands(team: Team) -> Iterator[Errand]:
    if team.view.diseases.get(PURPLE) == "active" and (cure := team.cure(PURPLE)):
        yield from discover(team, cure, cure_worth(team, [team.price[c] for c in cure.cards]))


def cure_worth(team: Team, prices: list[float]) -> float:
    return w.PURPLE_CURE - sum(prices) if team.uncured else base.WINNING_CURE


def first_mutation(view: View, playbook: Playbook) -> Move | None:
    why = because("board.mutation_order")
    return first_legal(view, [Move(brink.ResolveMutation(card), why) for card in _MILDEST_FIRST])
