"""Doing what teammates signal. `Team` knows who has claimed which color."""

from collections.abc import Iterator

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import COLOR_OF, LINKS
from fourcures_engine.core.signals import Signal
from fourcures_engine.messages.reasons import Reason
from fourcures_engine.rules.installed import ROLES

from ..talk.answering import heard
from . import weights as w
from .agenda import Start
from .errand import Cube, Errand
from .reasons import Move, because
from .team import Team


def planned_step(team: Team) -> Move | None:
    """The next step of a teammate's plan for this turn, while it can be made."""
    view = team.view
    for signal in heard(view) if view.active == team.me else ():
        if signal.steps and signal.turn < view.turn and team.may_send(signal.steps[0]):
            why = because("board.counted_on", role=view.seats[signal.seat].role)
            return Move(signal.steps[0], why)
    return None


def with_requests(team: Team, errands: list[Errand]) -> list[Errand]:
    for signal in heard(team.view):
        role, city = team.view.seats[signal.seat].role, signal.city
        if city is None or _is_overtaken(team, signal):
            continue
        if signal.kind == "meet":
            errands += _meeting(team, signal)
        elif treatments := [e for e in errands if _is_top_cube(e.topic, city)]:
            worst = max(treatments, key=lambda errand: errand.worth).topic
            why = because("board.asked_to_treat", role=role, city=city)
            errands = [
                e._replace(worth=e.worth + w.ASKED_TO_TREAT, why=why, asked=signal)
                if e.topic == worst
                else e
                for e in errands
            ]
    return errands


def timed_for_meeting(team: Team, start: Start, errands: list[Errand]) -> cmd.Command:
    """The start's command, or a detour that puts the arrival off to the turn's last action.

    A `meet` lapses as both pawns stand in its city. Arriving early, I would forget it and leave.
    """
    signal, spare = start.errand.asked, team.view.actions_left - 1
    if (
        not (signal and signal.kind == "meet" and signal.city)
        or signal.card
        or start.route.steps != 1
    ):
        return start.command
    hands_over = any(e.city == signal.city and isinstance(e.command, cmd.HandOver) for e in errands)
    if hands_over or team.view.seats[signal.seat].city != signal.city:
        return start.command
    back = team.ways.steps(signal.city)
    detours = [team.ways.first_step(team.here, c) for c in LINKS[team.here] if 0 < back[c] <= spare]
    return next(filter(team.may_send, detours), start.command)


def claims_kept(team: Team) -> Iterator[Reason]:
    """The answer to a teammate who has lately claimed a color in which I lead."""
    view = team.view
    for signal in heard(view) if view.seats[team.me].hand_open else ():
        is_news = view.turn - signal.turn <= len(team.mates)
        if is_news and signal.color and team.leads(signal.color, signal.seat):
            yield because("nearer_myself", color=signal.color)


def _meeting(team: Team, signal: Signal) -> Iterator[Errand]:
    """To be there with the card that it is for, and to hand that over if the asker is there."""
    city, card, asker = signal.city, signal.card, signal.seat
    why = because("board.asked_to_meet", role=team.view.seats[asker].role, city=city)
    yield Errand(w.ASKED_TO_MEET, city, None, why, signal, 0, card or city, True, signal)
    if card and team.view.seats[asker].city == city:
        giver = team.me if card in team.hands[team.me] else asker
        if card in team.hands[giver] and (
            card == city or ROLES[team.view.seats[giver].role].parts_with_any_city_card
        ):
            hand_over = cmd.GiveCard if giver == team.me else cmd.TakeCard
            yield Errand(w.ASKED_TO_HAND_OVER, city, hand_over(card, asker), why, signal, 1, card)


def _is_overtaken(team: Team, signal: Signal) -> bool:
    """A meeting to hand a card over, asked before a draw that has made the set whole."""
    if signal.kind != "meet" or not signal.city or signal.turn == team.view.turn:
        return False
    color, held = COLOR_OF[signal.city], (*team.hands[team.me], *team.hands[signal.seat])
    is_whole = color in team.uncured and not team.lacking(signal.seat, color)
    return signal.city in held and is_whole and team.view.seats[signal.seat].hand_open


def _is_top_cube(topic: object, city: str | None) -> bool:
    return isinstance(topic, Cube) and topic.city == city and topic.from_top == 0
