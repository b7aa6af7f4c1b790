"""Playing a bot's answer as a turn, and holding the bot to the rest of it."""

from collections.abc import Sequence
from typing import NamedTuple

from fourcures_engine.core.commands import Command, Say, ShowHand, Withdraw
from fourcures_engine.core.refusals import Refusal
from fourcures_engine.core.signals import SAYS_PER_TURN
from fourcures_engine.messages.reasons import Reason

from . import clock, talk, turns
from .change import Change
from .entrant_seats import entrant_of
from .events import ReasonGiven, TurnPlanned
from .play import move_and_answer
from .state import PLANNED, Table

Asides = Sequence[ReasonGiven | None]
_TALK = frozenset((Say, ShowHand, Withdraw))


class Answer(NamedTuple):
    """A bot's next command, or the rest of its turn."""

    commands: tuple[Command, ...]
    reason: Reason | str | None = None
    """For the whole table. As a `Reason` in the bot's own turn, it announces all of `commands`."""
    asides: tuple[Reason | None, ...] = ()
    """For each command, the reason to give if it is a later one and asks for consent."""


class IllegalAnswer(Exception):
    """`str()` completes "the bot ...". The change that raised it must be dropped."""

    def __init__(self, index: int, command: Command, cause: Refusal | str) -> None:
        super().__init__(f"answered with an illegal {command.type}: {cause}")
        self.index, self.cause = index, cause


def play_answer(seat: int, answer: Answer, change: Change) -> int:
    """Tells how many commands were played. Raises `IllegalAnswer`."""
    table, game = change.table, change.table.game
    assert game is not None
    if len(answer.commands) == 1 and not answer.reason and type(answer.commands[0]) not in _TALK:
        # Most answers, and they need nothing of what follows.
        try:
            clock.set_deadline(change, move_and_answer(change, seat, answer.commands[0]))
        except Refusal as refusal:
            raise IllegalAnswer(0, answer.commands[0], turns.RefusedAt(refusal, 0)) from None
        return 1
    _require_progress(game.said_this_turn.count(seat), answer.commands)
    asides: Asides = ()
    if answer.reason and talk.may_speak(game, seat):
        asides = _what_to_say(table, seat, answer)
    is_announced = isinstance(answer.reason, Reason) and game.phase in PLANNED
    return _play(change, seat, answer.commands, asides, bool(asides) and is_announced)


def has_plan(table: Table, seat: int) -> bool:
    """Whether the seat's bot need not be asked: nothing has upset the rest of its list."""
    plan = table.plan
    return plan is not None and plan.seat == seat and bool(plan.commands) and not plan.upset_by


def follow_plan(change: Change) -> None:
    """Raises `IllegalAnswer`."""
    plan = change.table.plan
    assert plan is not None
    _play(change, plan.seat, plan.commands, plan.asides, plan.is_announced)


def _play(
    change: Change, seat: int, commands: tuple[Command, ...], asides: Asides, is_announced: bool
) -> int:
    """As `/turns` plays a list, but one action at a time for people who watch."""
    table = change.table
    keeps_rest, new_decision = len(commands) > 1, False
    # An entrant is told how far its list got, and sends the rest itself.
    is_paced = table.options.bot_seconds > 0 and not entrant_of(table.seats[seat].bot)
    for index, command in enumerate(commands):
        if asides and (aside := asides[index]):
            change.emit(aside)
        try:
            step = turns.play_step(change, seat, command, index, index + 1 == len(commands))
        except turns.RefusedAt as refusal:
            raise IllegalAnswer(index, command, refusal) from None
        new_decision |= step.new_decision
        if step.could_show_secret or not turns.waits_for(change, seat):
            break
        if is_paced and type(command) is not Say:
            break
    applied = index + 1
    if (keeps_rest or is_announced) and talk.may_act_again(change.table, seat):
        rest = seat, commands[applied:], tuple(asides[applied:])
        if not step.could_show_secret:
            change.emit(TurnPlanned(*rest, None, is_announced))
        elif is_announced:
            is_unfinished = applied < len(commands) or not talk.is_done_acting(change.table)
            change.emit(TurnPlanned(*rest, "learned" if is_unfinished else None, True))
    clock.set_deadline(change, new_decision)
    return applied


def _what_to_say(table: Table, seat: int, answer: Answer) -> Asides:
    commands, reason = answer.commands, answer.reason
    assert reason is not None and table.game is not None
    first = next((n for n, command in enumerate(commands) if type(command) is not Say), 0)
    said: list[Reason | str | None] = [*(answer.asides or [None] * len(commands))]
    if table.game.variant.consent != "ask":
        said = [None] * len(commands)
    old = table.plan if table.game.phase in PLANNED and seat == table.game.active else None
    if old and isinstance(reason, Reason):
        announced, meant = talk.deeds(old.commands), talk.deeds(commands)
        # Only a plan that stopped to learn is expected to go on.
        if announced != (meant[: len(announced)] if old.upset_by == "learned" else meant):
            said[first] = talk.change_of_plan(old.upset_by, reason)
        elif announced != meant or old.upset_by == "signal" or (old.upset_by and not announced):
            said[first] = reason
    if not said[first] and _calls_for_reason(table, seat, commands, first):
        said[first] = reason
    return [talk.as_event(seat, each) if each else None for each in said]


def _calls_for_reason(table: Table, seat: int, commands: Sequence[Command], index: int) -> bool:
    try:
        return talk.calls_for_reason(table, seat, commands[index])
    except Refusal as refusal:
        raise IllegalAnswer(index, commands[index], refusal) from None


def _require_progress(said: int, commands: Sequence[Command]) -> None:
    """Each answer must bring the game on, or a bot could talk for ever."""
    for index, command in enumerate(commands):
        if type(command) in (ShowHand, Withdraw):
            raise IllegalAnswer(index, command, "it decides nothing, so it is no answer")
        if type(command) is Say and (said := said + 1) > SAYS_PER_TURN:
            raise IllegalAnswer(index, command, f"a bot may say {SAYS_PER_TURN} things a turn")
