"""Taking actions back, as long as nobody has learned anything and no other person has acted.

With manual draws nothing is secret and people mistype, so anybody may take anything back.
"""

from collections.abc import Iterator
from typing import NamedTuple

from fourcures_engine.content.on_the_brink.terrorist.whereabouts import Whereabouts
from fourcures_engine.core.commands import Accept, Command, Decline, Reveal, Withdraw
from fourcures_engine.core.refusals import Refusal
from fourcures_engine.play.decide import judge
from fourcures_engine.play.secrets import could_show_secret, performed
from fourcures_engine.rules.state import State

from . import clock
from .change import Change
from .events import ActionUndone
from .signals import unheld_without
from .state import Played, Table


class Reach(NamedTuple):
    """How far an undo goes back: through the latest request's moves, unless one of them stands."""

    moves: int
    why: str | None
    """Why a move stands: a key of the catalog's section `finality`."""


class _Act(NamedTuple):
    """A command with the answers that it got, and the state that they led to."""

    played: Played
    answers: list[Played]
    after: State

    @property
    def came_to_nothing(self) -> bool:
        return any(isinstance(a.move.command, Decline | Withdraw) for a in self.answers)


def undo(change: Change, seat: int | None) -> None:
    """With no seat, it is the host's."""
    if change.table.abandoned or not change.table.is_manual:
        change.require_unfinished()
    moves, why = reach(change.table, seat)
    if (code := code_of(why)) and not moves:
        raise Refusal(code)
    for _ in range(moves):
        last = change.table.undoable[-1]
        mover = last.move.seat if seat is None or change.table.is_manual else seat
        card = last.move.command.card if isinstance(last.move.command, Reveal) else None
        change.emit(ActionUndone(mover, unheld_without(last), card))
    if change.table.is_manual:
        clock.set_deadline(change, True)


def obstacle(table: Table, seat: int | None) -> str | None:
    """The code of the reason why a seat cannot undo now, or None if it can."""
    moves, why = reach(table, seat)
    return None if moves else code_of(why)


def code_of(why: str | None) -> str | None:
    return why and why.partition(".")[0]


def which_secret(before: State, seat: int, command: Command) -> str:
    """Of an action that stands for the sake of one."""
    if seat not in before.players:
        return "undo_after_secret"
    if hasattr(command, "to") and _is_rival_at_large(before):
        return "undo_after_secret.search"
    events = performed(before, seat, judge(before, seat, command)).events
    if any(event.turns_up_a_card for event in events):
        return "undo_after_secret"
    all_open = all(before.hand_open[player] for player in before.players)
    return "undo_after_secret" if all_open else "undo_after_secret.card"


def reach(table: Table, seat: int | None) -> Reach:
    if table.is_manual:
        return _to_a_person(table.undoable)
    game = table.live_game
    if game is None or seat is None or game.active != seat or not table.this_turn:
        return Reach(0, "nothing_to_undo")
    if not game.actions_left:
        return Reach(0, "undo_after_actions")
    moves, request = 0, None
    for act in _latest_first(table.this_turn, game):
        if request not in (None, act.played.request):
            break
        if why := _why_it_stands(act, seat):
            return Reach(moves, why)
        moves += 1 + len(act.answers)
        # To take back only a request that came to nothing would look like no undo at all.
        if not act.came_to_nothing:
            request = act.played.request
    return Reach(moves, None if moves else "undo_after_others")


def _to_a_person(moves: tuple[Played, ...]) -> Reach:
    """Through a person's latest request, since a bot would only make its own move again."""
    requests = [played.request for played in moves if played.by_person]
    if not requests:
        return Reach(0, "nothing_to_undo")
    return Reach(len(moves) - [played.request for played in moves].index(requests[-1]), None)


def _latest_first(moves: tuple[Played, ...], after: State) -> Iterator[_Act]:
    answers: list[Played] = []
    for played in reversed(moves):
        if isinstance(played.move.command, Accept | Decline | Withdraw):
            answers.append(played)
        else:
            yield _Act(played, answers, after)
            answers, after = [], played.before


def _why_it_stands(act: _Act, seat: int) -> str | None:
    before, command = act.played.before, act.played.move.command
    if act.played.move.seat != seat or act.played.late:
        return "undo_after_others"
    if any(answer.by_person and answer.move.seat != seat for answer in act.answers):
        return "undo_after_others"
    if act.after.proposal or not (act.came_to_nothing or before.rule_for(seat, command).is_action):
        return "undo_not_an_action"
    is_secret = (
        seat not in before.players
        or _showed_a_private_card(before, command, act.after)
        or (before.pawns != act.after.pawns and _is_rival_at_large(before))
        or (not act.came_to_nothing and could_show_secret(before, seat, command, (command,)))
    )
    return which_secret(before, seat, command) if is_secret else None


def _is_rival_at_large(game: State) -> bool:
    return bool(game.rivals) and Whereabouts.of(game).standing in ("hidden", "spotted")


def _showed_a_private_card(before: State, command: Command, after: State) -> bool:
    """Whether one was played, or named in a request."""
    named = getattr(command, "card", None)
    return any(
        named in before.hands[seat] or not set(before.hands[seat]) <= set(after.hands[seat])
        for seat in before.players
        if not before.hand_open[seat]
    )


def start_of_plan(table: Table, seat: int) -> State:
    """The game as the seat began the actions that it has made without learning anything."""
    state = table.game
    assert state is not None
    for played in reversed(table.this_turn):
        before, move = played.before, played.move
        if before.phase == "actions" and move.seat == seat:
            if could_show_secret(before, seat, move.command, (move.command,)):
                break
            state = before
        elif before.phase not in ("consent", "discard"):
            break
    return state
