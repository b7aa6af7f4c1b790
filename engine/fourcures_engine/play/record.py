"""A whole game as its options and its moves, which anybody who has the rules can check."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from secrets import token_hex

from ..core.events import MoveMade
from ..core.options import Options, SeatChoice
from ..core.pieces import Loss, Status
from ..core.refusals import Malformed, Refusal, coded
from ..rules.state import State
from .decide import Outcome, advance
from .reshuffling import reshuffled
from .setup import start

RECORD_FORMAT = 2
A_PERSON = "human"
BY_PREFERENCE = "preference"
"""Who made a pass or an accept that the table made for a seat."""


def maker(bot: str | None, name: str | None) -> str:
    """Who makes a seat's moves: its bot, or `A_PERSON` with any name after a colon."""
    return bot or (f"{A_PERSON}:{name}" if name else A_PERSON)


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
    reshuffles: Mapping[int, str] = field(default_factory=dict)
    """After so many moves, the seed with which the unseen cards were dealt anew."""

    def first_moves(self, count: int) -> "Record":
        stand_ins = {index: by for index, by in self.stand_ins.items() if index < count}
        reshuffles = {place: seed for place, seed in self.reshuffles.items() if place <= count}
        return Record(self.options, self.moves[:count], None, None, stand_ins, None, reshuffles)

    def with_seats(self, seats: tuple[SeatChoice, ...]) -> "Record":
        """For others to play on, with its moves still credited to those who made them."""
        makers = [maker(seat.bot, seat.name) for seat in self.options.seats]
        stand_ins = {
            index: by
            for index, move in enumerate(self.moves)
            if (by := self.stand_ins.get(index, makers[move.seat])) != seats[move.seat].bot
        }
        return replace(self, options=replace(self.options, seats=seats), stand_ins=stand_ins)

    def reshuffled(self) -> "Record":
        """With new luck after its last move."""
        return replace(self, reshuffles={**self.reshuffles, len(self.moves): token_hex(16)})


def winners_for_record(state: State) -> tuple[int, ...] | None:
    return state.winners if state.rivals else None


def check(record: Record) -> Iterator[Outcome]:
    """Replays a record, giving the set-up's outcome and then each move's.

    Raises `Malformed` at the first illegal move, or if the game ends otherwise than it says.
    """
    outcome = _with_reshuffle(start(record.options), record, 0)
    yield outcome
    for index, move in enumerate(record.moves):
        try:
            outcome = advance(outcome.state, move.seat, move.command)
        except Refusal as refusal:
            raise _illegal(index, move, refusal) from refusal
        outcome = _with_reshuffle(outcome, record, index + 1)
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


def _with_reshuffle(outcome: Outcome, record: Record, moves: int) -> Outcome:
    if moves not in record.reshuffles:
        return outcome
    try:
        events, state = reshuffled(outcome.state, record.reshuffles[moves])
    except Refusal as refusal:
        text = f"after {moves} moves nothing can be reshuffled: {refusal}"
        raise Malformed([("reshuffles", coded(text, refusal.code))]) from refusal
    return Outcome(outcome.events + events, state)


def _illegal(index: int, move: MoveMade, refusal: Refusal) -> Malformed:
    seat, kind = move.seat, move.command.type
    text = f"move {index + 1} ({kind} by seat {seat}) is illegal: {refusal}"
    why = {"code": refusal.code, "params": refusal.params}
    return Malformed([(f"moves[{index}]", coded(text, "illegal", seat=seat, type=kind, why=why))])
