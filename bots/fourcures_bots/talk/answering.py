"""A true answer to each signal that a turn leaves unmet."""

from collections.abc import Iterator

from fourcures_engine.content.base.contents import BASE_ROLES
from fourcures_engine.core import events as ev
from fourcures_engine.core.board import COLOR_OF
from fourcures_engine.core.pieces import Card
from fourcures_engine.core.signals import Signal
from fourcures_engine.core.view import View
from fourcures_engine.messages.reasons import Reason

from .explaining import said
from .reach import is_beyond


def heard(view: View) -> list[Signal]:
    """Teammates' signals that are for this seat, or for anybody."""
    return [s for s in view.signals if s.seat != view.you and s.teammate in (None, view.you)]


def card_wanted(signal: Signal, view: View) -> Card | None:
    """What a meeting is for: the card that it names, or the city's if the asker collects that."""
    assert view.you is not None
    if signal.kind != "meet" or signal.card or signal.city is None:
        return signal.card
    collects = any((s.seat, s.color) == (signal.seat, COLOR_OF[signal.city]) for s in view.signals)
    return signal.city if collects and signal.city in (view.seats[view.you].hand or ()) else None


def answers(view: View, events: list[ev.Event]) -> Iterator[Reason]:
    """`events` are those of the rest of the seat's turn."""
    for signal in heard(view):
        if signal.kind == "meet":
            yield from _about_meeting(signal, view, events)
        elif signal.kind == "treat":
            yield from _about_treating(signal, view, events)
        elif signal.steps:
            made = (e.command for e in events if isinstance(e, ev.MoveMade) and e.seat == view.you)
            if not all(step in made for step in signal.steps if step.type != "end_actions"):
                yield said("plan_not_followed", role=view.seats[signal.seat].role)
        elif any(_crosses(signal, view, event) for event in events):
            yield said("color_too_costly", color=signal.color, role=view.seats[signal.seat].role)


def _about_meeting(signal: Signal, view: View, events: list[ev.Event]) -> Iterator[Reason]:
    me, city = view.you, signal.city
    assert me is not None and city is not None
    card = card_wanted(signal, view) if view.seats[me].hand_open else signal.card
    role, pawns = view.seats[signal.seat].role, [seat.city for seat in view.seats]
    met = handed = spent = False
    for event in events:
        if isinstance(event, ev.PawnMoved):
            pawns[event.pawn] = event.to
            met |= pawns[me] == pawns[signal.seat] == city
        elif isinstance(event, ev.CardHandedOver) and event.card == card:
            handed |= {event.giver, event.receiver} == {me, signal.seat}
            spent |= not handed
            if handed and pawns[me] != city:
                return  # The card changes hands elsewhere, which needs no answer.
        elif isinstance(event, ev.CardsDiscarded) and event.seat == me:
            spent |= card in event.cards
    if spent:
        yield said("card_too_costly", card=card, role=role)
    elif handed or pawns[me] == city or (met and not card):
        yield said("meet_granted", city=city, role=role)
    elif met:
        yield said("hand_over_too_costly", card=card, city=city)
    elif _is_plainly_beyond(view, city, view.actions_left):
        yield said("meet_too_far", city=city)
    elif card and _is_plainly_beyond(view, city, view.actions_left, card):
        yield said("meet_takes_card", city=city, card=card)
    else:
        yield said("meet_too_costly", city=city)


def _about_treating(signal: Signal, view: View, events: list[ev.Event]) -> Iterator[Reason]:
    city = signal.city
    assert city is not None and view.you is not None
    if any(isinstance(e, ev.CubesRemoved | ev.CubesTaken) and e.city == city for e in events):
        return
    # Other roles, some event cards and a cure can take cubes from afar or without an action.
    is_plain = view.seats[view.you].role in BASE_ROLES and not view.options.expansions
    may_vanish = any(view.diseases[color] != "active" for color in view.cubes.get(city, ()))
    if city not in view.cubes:
        yield said("nothing_to_treat", city=city)
    elif is_plain and _is_plainly_beyond(view, city, view.actions_left - (not may_vanish)):
        yield said("treat_too_far", city=city)
    else:
        yield said("treat_too_costly", city=city)


def _is_plainly_beyond(view: View, city: str, actions: int, keeping: Card | None = None) -> bool:
    """Never where saying so would tell what a private hand lacks."""
    assert view.you is not None
    here = view.seats[view.you].city
    is_open = all(seat.hand_open for seat in view.seats if seat.city == here)
    return is_open and is_beyond(view, city, actions, keeping)


def _crosses(signal: Signal, view: View, event: ev.Event) -> bool:
    """Whether it takes a card of the collected color from the collector, in everybody's sight."""
    if not isinstance(event, ev.CardHandedOver) or event.giver != signal.seat:
        return False
    holder = view.seats[signal.seat]
    is_seen = holder.hand_open or event.card in holder.known
    return is_seen and COLOR_OF[event.card] == signal.color
