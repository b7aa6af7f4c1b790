"""Doing what teammates signal, or saying why not. `Team` knows who has claimed which color."""

from collections.abc import Iterator

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import COLOR_OF, LINKS
from fourcures_engine.core.signals import Signal
from fourcures_engine.messages.reasons import Reason

from . import weights as w
from .agenda import Agenda, Start
from .errand import Cube, Errand
from .reasons import because
from .team import Team


def with_requests(team: Team, errands: list[Errand]) -> list[Errand]:
    for signal in _requests(team):
        role, city = team.view.seats[signal.seat].role, signal.city
        if _is_overtaken(team, signal):
            continue
        if signal.kind == "meet":
            why = because("board.asked_to_meet", role=role, city=city)
            meeting = Errand(w.ASKED_TO_MEET, city, None, why, signal, 0, city, ends_turn=True)
            errands.append(meeting._replace(asked=signal))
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
    if not (signal and signal.kind == "meet" and signal.city and start.route.steps == 1):
        return start.command
    hands_over = any(e.city == signal.city and isinstance(e.command, cmd.HandOver) for e in errands)
    if hands_over or team.view.seats[signal.seat].city != signal.city:
        return start.command
    back = team.ways.steps(signal.city)
    detours = [team.ways.first_step(team.here, c) for c in LINKS[team.here] if 0 < back[c] <= spare]
    return next(filter(team.may_send, detours), start.command)


def why_not(team: Team, agenda: Agenda, start: Start) -> Reason | None:
    """About the oldest signal that this turn will leave unanswered."""
    view = team.view
    requests = list(_requests(team))
    heeded = [errand.asked for errand in agenda.round_from(start)] if requests else []
    for signal in requests:
        if signal in heeded:
            continue
        if signal.kind == "treat" and signal.city not in view.cubes:
            return because("board.nothing_to_treat", city=signal.city)
        if signal.city and _is_overtaken(team, signal):
            return team.aloud(because("no_card_needed", color=COLOR_OF[signal.city]))
        is_far = team.ways.steps(team.here)[signal.city or team.here] >= view.actions_left
        key = "too_far" if is_far else "more_urgent"
        return because(key, city=signal.city, instead=team.aloud(start.errand.why))
    for signal in view.signals:
        is_news = signal.seat != team.me and view.turn - signal.turn <= len(team.mates)
        if is_news and signal.color and team.leads(signal.color, signal.seat):
            return team.aloud(because("nearer_myself", color=signal.color))
    return None


def _requests(team: Team) -> Iterator[Signal]:
    for signal in team.view.signals:
        if signal.city and signal.seat != team.me and signal.teammate in (None, team.me):
            yield signal


def _is_overtaken(team: Team, signal: Signal) -> bool:
    """A meeting to hand a card over, asked before a draw that has made the set whole."""
    if signal.kind != "meet" or not signal.city or signal.turn == team.view.turn:
        return False
    color, held = COLOR_OF[signal.city], (*team.hands[team.me], *team.hands[signal.seat])
    is_whole = color in team.uncured and not team.lacking(signal.seat, color)
    return signal.city in held and is_whole and team.view.seats[signal.seat].hand_open


def _is_top_cube(topic: object, city: str | None) -> bool:
    return isinstance(topic, Cube) and topic.city == city and topic.from_top == 0
