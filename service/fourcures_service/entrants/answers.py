"""What an entrant's answer does to a table, be it right, wrong or late. Nothing here has I/O."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from fourcures_bots.errors import LONGEST_REASON, FaultKind
from fourcures_bots.running.decision import safe_move
from fourcures_engine.core.commands import Command, ShowHand
from fourcures_engine.core.refusals import Malformed, Refusal
from fourcures_engine.play.viewing import view
from fourcures_engine.wire.commands import command_from_json, command_to_json
from fourcures_table import answers as bot_answers
from fourcures_table import play
from fourcures_table.change import Change
from fourcures_table.entrant_seats import MARK, Awaited
from fourcures_table.events import ClockRanOut, GameAbandoned
from fourcures_table.state import Table
from fourcures_table.talk import hands_to_show
from fourcures_table.wire import Json


class Answer(NamedTuple):
    id: str
    commands: Sequence[Any]
    """As JSON, since one that is no command spoils only its own answer."""
    fault: str | None = None


def stamp(table: Table, seat: int) -> str:
    """Tells a seat's decisions apart. Teammates' talk and passes leave it as it is."""
    return f"{seat}.{table.current_since(seat)}"


def planned(table: Table, seat: int) -> Json:
    """The rest of its last list, wherever the table would play on with a bot of its own."""
    if table.plan and bot_answers.has_plan(table, seat):
        with suppress(bot_answers.IllegalAnswer):
            bot_answers.follow_plan(Change(table, table.changed_at))
            return {"planned": [*map(command_to_json, table.plan.commands)]}
    return {}


def apply(change: Change, decision: Awaited, answer: Answer) -> Json:
    """Plays the answer as a turn, or else does what is done for a program that fails."""
    seat = decision.seat
    if not answer.commands:
        reason = answer.fault or "gave no command"
        fail(change, seat, "raised", reason)
        return {"status": 422, "code": "no_command", "detail": "the answer has no command"}
    commands: list[Command] = []
    try:
        for sent in answer.commands:
            commands.append(command_from_json(sent))
        applied = bot_answers.play_answer(seat, bot_answers.Answer(tuple(commands)), change)
        return {"status": 200, "applied": applied}
    except Malformed as error:
        problem = {"status": 422, "code": "malformed", "detail": str(error), "index": len(commands)}
        reason = f"answered with no command: {error}"
    except bot_answers.IllegalAnswer as error:
        cause, reason = error.cause, str(error)
        status, code = (409, cause.code) if isinstance(cause, Refusal) else (422, "malformed")
        problem = {"status": status, "code": code, "detail": str(cause), "index": error.index}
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
        # Others will read it, so it neither breaks their lines nor turns their text around.
        kept = (c if c.isprintable() else " " * c.isspace() for c in reason[:LONGEST_REASON])
        change.emit(GameAbandoned(seat, (kind, "".join(kept))))
    else:
        assert change.table.game is not None
        move = safe_move(view(change.table.game, seat))
        if kind == "timeout":
            change.emit(ClockRanOut(seat, "safe move"))
        play.play(change, seat, move, None)


def show_hands(name: str, change: Change) -> None:
    for seat in hands_to_show(change.table, MARK + name):
        play.play(change, seat, ShowHand(), None)
