"""A list of commands as one request, for real or as a dry run.

Where a list ends may depend only on what its sender sees. Else a dry run, or a list with an illegal
command at its end, would be a free look at a secret.
"""

from collections.abc import Sequence
from typing import NamedTuple

from fourcures_engine.core.commands import Accept, Command, EndActions, Pass, Reveal
from fourcures_engine.core.events import ActionSpent, ConsentRequested, Event, MoveMade
from fourcures_engine.core.refusals import Refusal
from fourcures_engine.play.secrets import could_show_secret, foreseen_effects
from fourcures_engine.rules.state import State

from . import clock, undo
from .change import Change
from .play import move_and_answer, require_current

MOST_COMMANDS = 64


class RefusedAt(Refusal):
    """The refusal of one command of a list."""

    def __init__(self, refusal: Refusal, index: int) -> None:
        super().__init__(refusal.code, **refusal.params)
        self.index = index


class DryRun(NamedTuple):
    applied: int
    why_final: str | None
    """Why an undo would not take the list back, if it would not: as `undo.Reach.why`."""

    @property
    def final(self) -> str | None:
        return undo.code_of(self.why_final)


def play_turn(
    change: Change, seat: int, commands: Sequence[Command], expected_version: int | None
) -> int:
    """Plays the commands up to where the list must stop, and tells how many that were."""
    require_current(change.table, seat, expected_version)
    applied, new_decision = 0, False
    for command in commands:
        step = play_step(change, seat, command, applied, is_last=applied + 1 == len(commands))
        applied, new_decision = applied + 1, new_decision or step.new_decision
        if step.could_show_secret or not (waits_for(change, seat) or change.table.awaits_card):
            break
    clock.set_deadline(change, new_decision)
    return applied


def dry_run(
    change: Change, seat: int, commands: Sequence[Command], expected_version: int | None
) -> DryRun:
    """As `play_turn`, but a command that could show a secret is only judged, and not played."""
    require_current(change.table, seat, expected_version)
    applied, new_decision, final = 0, False, None
    for command in commands:
        trial = change.copy()
        step = play_step(trial, seat, command, applied)
        if step.could_show_secret:
            assert change.table.game is not None
            final = _why_final(change.table.game, seat, command)
            break
        change.table, change.events = trial.table, trial.events
        applied, new_decision = applied + 1, new_decision or step.new_decision
        if not waits_for(change, seat):
            break
    clock.set_deadline(change, new_decision)
    if change.table.is_manual:  # There, any move can be taken back.
        return DryRun(applied, None)
    return DryRun(applied, final or _obstacle_once_agreed(change.copy(), seat))


def foreseen(change: Change, seat: int, rest: Sequence[Command]) -> list[Event]:
    """After a dry run: what is certain of the command that it has judged but not played."""
    game = change.table.live_game
    if not rest or game is None or seat not in game.waiting_for:
        return []
    return foreseen_effects(game, seat, rest[0])


class Step(NamedTuple):
    could_show_secret: bool
    new_decision: bool


def play_step(
    change: Change, seat: int, command: Command, index: int, is_last: bool = False
) -> Step:
    before, first = change.table.game, len(change.events)
    try:
        new_decision = move_and_answer(change, seat, command)
    except Refusal as refusal:
        raise RefusedAt(refusal, index) from None
    if is_last:  # The list ends here anyway, and finding out costs half a move.
        return Step(True, new_decision)
    assert before is not None
    # The engine cannot foresee that a preference passes a window, and so turns up a card.
    made, *answers = [e.command for e in change.events[first:] if isinstance(e, MoveMade)]
    passed = any(isinstance(answer, Pass) for answer in answers)
    if isinstance(made, Reveal):
        return Step(passed, new_decision)
    return Step(passed or could_show_secret(before, seat, made, (made,)), new_decision)


def waits_for(change: Change, seat: int) -> bool:
    game = change.table.live_game
    return game is not None and seat in game.waiting_for


def _why_final(game: State, seat: int, command: Command) -> str:
    rule = game.rule_for(seat, command)
    is_last = rule.is_action and not rule.may_be_free and game.actions_left == 1
    spent = (e for e in foreseen_effects(game, seat, command) if isinstance(e, ActionSpent))
    if is_last or any(not e.actions_left for e in spent) or isinstance(command, EndActions):
        return "undo_after_actions"
    return undo.which_secret(game, seat, command) if rule.is_action else "undo_not_an_action"


def _obstacle_once_agreed(change: Change, seat: int) -> str | None:
    game = change.table.live_game
    if game and game.phase == "consent" and ConsentRequested in map(type, change.events):
        for teammate in game.waiting_for:
            change.move(teammate, Accept())
    return undo.reach(change.table, seat).why
