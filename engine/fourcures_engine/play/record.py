"""A whole game as its options and its moves, which anybody who has the rules can check."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from ..core.events import MoveMade
from ..core.options import Options
from ..core.pieces import Loss, Status
from ..core.refusals import Malformed, Refusal, coded
from ..rules.state import State
from .decide import Outcome, advance
from .setup import start

RECORD_FORMAT = 2
BY_PREFERENCE = "preference"
"""Who made a pass or an accept that the table made for a seat."""


@dataclass(frozen=True, slots=True)
class Record:
    options: Options
    moves: tuple[MoveMade, ...]
    status: Status | None
    """None when the record does not say."""
    loss: Loss | None
    stand_ins: Mapping[int, str] = field(default_factory=dict)
    """By a move's index, who made it, where that was not the seat's own player or bot."""
    winners: tuple[int, ...] | None = None
    """Only where seats are rivals."""

    def first_moves(self, count: int) -> "Record":
        stand_ins = {index: by for index, by in self.stand_ins.items() if index < count}
        return Record(self.options, self.moves[:count], None, None, stand_ins)


def winners_for_record(state: State) -> tuple[int, ...] | None:
    return state.winners if state.rivals else None


def check(record: Record) -> Iterator[Outcome]:
    """Replays a record, giving the set-up's outcome and then each move's.

    Raises `Malformed` at the first illegal move, or if the game ends otherwise than it says.
    """
    outcome = start(record.options)
    yield outcome
    for index, move in enumerate(record.moves):
        try:
            outcome = advance(outcome.state, move.seat, move.command)
        except Refusal as refusal:
            raise _illegal(index, move, refusal) from refusal
        yield outcome
    state = outcome.state
    stopped_early = record.status == "abandoned" and state.status == "playing"
    if record.status not in (None, state.status) and not stopped_early:
        cause = f"the record says {record.status}, but its moves leave the game {state.status}"
        raise Malformed([("status", coded(cause, "other_ending"))])
    if record.loss not in (None, state.loss):
        cause = f"the record says {record.loss}, but its moves give {state.loss or 'no loss'}"
        raise Malformed([("loss", coded(cause, "other_ending"))])
    if record.winners is not None and tuple(sorted(record.winners)) != state.winners:
        cause = f"the record says {list(record.winners)}, but its moves give {state.winners}"
        raise Malformed([("winners", cause)])


def _illegal(index: int, move: MoveMade, refusal: Refusal) -> Malformed:
    seat, kind = move.seat, move.command.type
    text = f"move {index + 1} ({kind} by seat {seat}) is illegal: {refusal}"
    why = {"code": refusal.code, "params": refusal.params}
    return Malformed([(f"moves[{index}]", coded(text, "illegal", seat=seat, type=kind, why=why))])
