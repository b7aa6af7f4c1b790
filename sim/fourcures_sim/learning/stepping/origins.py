"""What a batch's games start from: a game's options, or a view."""

from collections.abc import Iterable, Sequence

from fourcures_engine.core.options import Variant
from fourcures_engine.core.view import View

from ...model.from_options import deal_of
from ...model.from_view import state_from
from ...model.state import NOBODY
from ...tables import mask_of, why_uncompiled
from ..names import PHASES, RULE_SETS
from .game import Game


def origin_of_options(variant: Variant, roles: Sequence[str | None]) -> Game:
    if cause := why_uncompiled(variant):
        raise ValueError(f"{cause}; fourcures.env plays every variant")
    origin = Game.blank()
    origin.deal, origin.turn = deal_of(variant, roles), 1
    origin.rule_sets = _bits(RULE_SETS[name] for name in variant.parts)
    return origin


def origin_of_view(view: View) -> Game:
    origin = origin_of_options(view.options, [None] * len(view.seats))
    if view.phase is None:
        raise ValueError(f"only a game in play can be sampled, and this one is {view.status}")
    if view.phase == "consent":
        raise ValueError("a batch takes consent as granted, so sample once it has been answered")
    origin.state = state_from(view)
    origin.state.withheld = 0
    origin.turn, origin.phase, origin.spent = view.turn, PHASES[view.phase], _spent(view)
    origin.waiting, origin.passed = _bits(view.waiting_for), _bits(view.passed)
    origin.passed_for_turn = _bits(view.passed_for_turn)
    origin.you = NOBODY if view.you is None else view.you
    origin.forecaster = view.waiting_for[0]
    origin.shown = len(view.forecast or ())
    return origin


def _bits(places: Iterable[int]) -> int:
    return sum(1 << place for place in places)


def _spent(view: View) -> int:
    return mask_of(
        [*view.spent_events, *(each.card for each in view.lasting_events if each.stored)]
    )
