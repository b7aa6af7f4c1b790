"""What an entrant's answer does to a table, be it right, wrong or late. Nothing here has I/O."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from fourcures_bots.errors import BotFault, FaultKind
from fourcures_bots.running.decision import safe_move
from fourcures_engine.core.commands import Command, Say, ShowHand
from fourcures_engine.core.refusals import Malformed, Refusal
from fourcures_engine.core.signals import SAYS_PER_TURN
from fourcures_engine.play.viewing import view
from fourcures_engine.wire.commands import command_from_json
from fourcures_table import play, turns
from fourcures_table.change import Change
from fourcures_table.entrant_seats import MARK, Awaited
from fourcures_table.events import GameAbandoned
from fourcures_table.state import Table
from fourcures_table.talk import may_speak
from fourcures_table.wire import Json


class Answer(NamedTuple):
    id: str
    commands: Sequence[Any]
    """As JSON, since one that is no command spoils only its own answer."""
    fault: str | None = None


def stamp(table: Table, seat: int) -> str:
    """Tells a seat's decisions apart. Teammates' talk and passes leave it as it is."""
    return f"{seat}.{max(table.changed_in, table.seats[seat].answered_in)}"


def apply(change: Change, decision: Awaited, answer: Answer) -> Json:
    """Plays the answer as a turn, or else does what is done for a program that fails."""
    seat = decision.seat
    if not answer.commands:
        reason = answer.fault or "gave no command"
        fail(change, seat, "raised", reason)
        return {"status": 422, "code": "no_command", "detail": "the answer has no command"}
    index = 0
    try:
        commands: list[Command] = []
        for sent in answer.commands:
            commands.append(command_from_json(sent))
            _require_bots_command(change.table, seat, commands)
            index += 1
        return {"status": 200, "applied": turns.play_turn(change, seat, commands, None)}
    except Malformed as error:
        problem = {"status": 422, "code": "malformed", "detail": str(error), "index": index}
        reason = f"answered with no command: {error}"
    except Refusal as refusal:
        index = refusal.index if isinstance(refusal, turns.RefusedAt) else index
        problem = {"status": 409, "code": refusal.code, "detail": str(refusal), "index": index}
        reason = f"answered with an illegal {commands[index].type}: {refusal}"
    change.table, change.events = change.before, []
    fail(change, seat, "illegal", reason)
    return problem


def run_out(change: Change, decision: Awaited) -> Json:
    reason = f"ran out of time: it gave no answer in {decision.allowed / 1000:g} s"
    fail(change, decision.seat, "timeout", reason)
    return {"status": 409, "code": "too_late", "detail": "the answer came after the deadline"}


def fail(change: Change, seat: int, kind: FaultKind, reason: str) -> None:
    """A forfeit in a tournament, and a safe move at a table."""
    if change.table.fixture:
        change.emit(GameAbandoned(seat, (kind, BotFault(kind, reason).reason)))
    else:
        assert change.table.game is not None
        move = safe_move(view(change.table.game, seat))
        play.play(change, seat, move, None, "safe move" if kind == "timeout" else None)


def seats_to_show(table: Table, name: str) -> list[int]:
    """A person's cards are never shown for them."""
    game = table.live_game
    return [
        index
        for index, seat in enumerate(table.seats)
        if game and not game.hand_open[index] and seat.bot == MARK + name
        if not seat.had_person and may_speak(game, index)
    ]


def show_hands(name: str, change: Change) -> None:
    for seat in seats_to_show(change.table, name):
        play.play(change, seat, ShowHand(), None)


def _require_bots_command(table: Table, seat: int, commands: list[Command]) -> None:
    """Each answer must bring the game on, or the entrant could talk for ever."""
    assert table.game is not None
    if type(commands[-1]) is ShowHand:
        raise Malformed([("type", "show_hand decides nothing, so it is no answer")])
    if type(commands[-1]) is Say:
        said = table.game.said_this_turn.count(seat) + sum(type(c) is Say for c in commands)
        if said > SAYS_PER_TURN:
            raise Malformed([("type", f"a bot may say {SAYS_PER_TURN} things a turn")])
