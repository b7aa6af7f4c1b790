"""Teammates' signals, as wishes for the search."""

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import CITIES, COLOR_OF, LINKS, City
from fourcures_engine.core.signals import Signal
from fourcures_engine.core.view import View
from fourcures_sim.model.seating import place_of
from fourcures_sim.tables import INTERFERENCE, VIRULENT_NAMES, mask_of

from ..talk.answering import card_wanted, heard
from .search.wishes import Wishes

_INTERFERENCE = VIRULENT_NAMES[INTERFERENCE]
PRICE = 0.05
"""The most chance of winning that it gives up to do as one signal asks."""


def wishes_of(view: View, shift: float) -> Wishes:
    signals = _heard(view)
    meetings = [signal for signal in signals if signal.kind == "meet"]
    cards = {signal: card_wanted(signal, view) for signal in meetings}
    colors = {signal.color for signal in signals}
    return Wishes.of(
        seat=place_of(view.you or 0, view),
        meet=_cities(meetings),
        last_stops=_cities([s for s in meetings if view.seats[s.seat].city == s.city]),
        handed=mask_of({card for card in cards.values() if card}),
        hand_overs=_cities([signal for signal in meetings if cards[signal]]),
        treat=_cities([signal for signal in signals if signal.kind == "treat"]),
        cards=mask_of(city for city in CITIES if COLOR_OF[city] in colors) if signals else 0,
        price=PRICE,
        shift=shift,
    )


def arriving_last(view: View, plan: tuple[cmd.Command, ...]) -> tuple[cmd.Command, ...]:
    """The plan, after a stroll that uses up its spare actions if all it does is join a teammate.

    A `meet` lapses as both pawns stand in its city: arriving early, it would forget it and leave.
    """
    way = [step for step in plan if isinstance(step, cmd.Travel) and step.pawn is None]
    spare = view.actions_left - len(plan)
    # Under these, not every plain drive is legal.
    is_bound = view.mobile_hospital or (view.virulent and _INTERFERENCE in view.virulent.drawn)
    if len(way) < len(plan) or spare < 1 or is_bound:
        return plan
    city, here = way[-1].to, view.seats[view.active].city
    waiting = {
        s.city for s in _heard(view) if s.kind == "meet" and view.seats[s.seat].city == s.city
    }
    if city not in waiting:
        return plan
    for start, stroll in _strolls(here, view.actions_left - 1, city).items():
        if city in LINKS[start]:
            return (*stroll, cmd.Drive(city))
    return (*_strolls(here, spare, city).get(here, ()), *plan)


def _strolls(start: City, drives: int, avoided: City) -> dict[City, tuple[cmd.Command, ...]]:
    """A way of exactly so many drives to each city that has one."""
    strolls: dict[City, tuple[cmd.Command, ...]] = {start: ()}
    for _ in range(drives):
        strolls = {
            near: (*steps, cmd.Drive(near))
            for city, steps in strolls.items()
            for near in LINKS[city]
            if near != avoided
        }
    return strolls


def _heard(view: View) -> list[Signal]:
    """The signals that this decision could do something about."""
    is_acting = view.you == view.active and view.step in ("actions", "before_draw")
    return [
        signal
        for signal in heard(view)
        if (signal.kind == "collecting" or is_acting)
        and (signal.kind != "treat" or signal.city in view.cubes)
    ]


def _cities(signals: list[Signal]) -> int:
    return mask_of({signal.city for signal in signals if signal.city})
