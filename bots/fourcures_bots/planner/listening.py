"""Teammates' signals: what they ask of the search, and what to answer when it does otherwise."""

from collections.abc import Sequence

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import CITIES, COLOR_OF, LINKS, City
from fourcures_engine.core.signals import Signal
from fourcures_engine.core.view import View
from fourcures_engine.messages.reasons import Reason
from fourcures_sim.model.arrays import DRIVES
from fourcures_sim.model.state import State
from fourcures_sim.tables import CARD_NUMBERS, DISEASES, INTERFERENCE, VIRULENT_NAMES, mask_of

from .explaining import JOURNEYS, said
from .search.wishes import Wishes

_TAKINGS = ("take_card", "acquire_card")
_INTERFERENCE = VIRULENT_NAMES[INTERFERENCE]
PRICE = 0.05
"""The most chance of winning that it gives up to do as one signal asks."""


def wishes_of(view: View, shift: float) -> Wishes:
    signals = _heard(view)
    meetings = [signal for signal in signals if signal.kind == "meet"]
    colors = {signal.color for signal in signals}
    return Wishes.of(
        seat=view.you,
        meet=_cities(meetings),
        last_stops=_cities([s for s in meetings if view.seats[s.seat].city == s.city]),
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


def why_not(view: View, plan: Sequence[cmd.Command], outcome: State) -> Reason | None:
    """The answer to the latest signal that the plan goes against."""
    assert view.you is not None
    for signal in reversed(_heard(view)):
        if signal.color and _crosses(signal, plan):
            role = view.seats[signal.seat].role
            return said("color_too_costly", color=signal.color, role=role)
        if signal.city and not _grants(signal, view, plan, outcome):
            needed = _steps(view, view.seats[view.you].city, signal.city) + (signal.kind == "treat")
            cause = "too_far" if needed > view.actions_left else "too_costly"
            return said(f"{signal.kind}_{cause}", city=signal.city)
    return None


def _heard(view: View) -> list[Signal]:
    """The signals that this decision could do something about."""
    is_acting = view.you == view.active and view.step in ("actions", "before_draw")
    return [
        signal
        for signal in view.signals
        if signal.seat != view.you
        and signal.teammate in (None, view.you)
        and (signal.kind == "collecting" or is_acting)
        and (signal.kind != "treat" or signal.city in view.cubes)
    ]


def _cities(signals: list[Signal]) -> int:
    return mask_of({signal.city for signal in signals if signal.city})


def _crosses(signal: Signal, plan: Sequence[cmd.Command]) -> bool:
    """Only a card taken by the next move counts: a later one may be a hidden card."""
    take = plan[0]
    is_from_collector = take.type in _TAKINGS and getattr(take, "seat", None) == signal.seat
    return is_from_collector and COLOR_OF[getattr(take, "card", "")] == signal.color


def _grants(signal: Signal, view: View, plan: Sequence[cmd.Command], outcome: State) -> bool:
    assert signal.city is not None
    city = CARD_NUMBERS[signal.city]
    if signal.kind == "treat":
        left = sum(
            int(outcome.cubes[c, level]) >> city & 1 for c in range(DISEASES) for level in range(3)
        )
        return left < sum(view.cubes[signal.city].values())
    visits = {
        step.to
        for step in plan
        if isinstance(step, JOURNEYS) and getattr(step, "pawn", None) in (None, view.you)
    }
    passes_by = signal.city in visits and view.seats[signal.seat].city == signal.city
    return passes_by or outcome.city[view.active] == city


def _steps(view: View, start: str, end: str) -> int:
    """By road and shuttle."""

    def drives(origin: str, goal: str) -> int:
        return int(DRIVES[CARD_NUMBERS[origin], CARD_NUMBERS[goal]])

    shuttles = (drives(start, a) + 1 + drives(b, end) for a in view.stations for b in view.stations)
    return min([drives(start, end), *shuttles])
