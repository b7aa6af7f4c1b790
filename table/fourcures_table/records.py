"""From a table to its record, and from a record to a new table."""

from collections.abc import Iterable
from dataclasses import replace

from fourcures_engine.core.events import Event
from fourcures_engine.core.options import SeatChoice
from fourcures_engine.play.record import Record, check, maker, winners_for_record

from .change import Change
from .events import GameAbandoned, SeatTaken
from .history import standing_moves
from .play import carry_on
from .state import Table


def record_of(table: Table, events: Iterable[Event]) -> Record:
    """The game so far. It holds the seed."""
    seats = tuple(
        SeatChoice(chosen.role, None if seat.taken else seat.bot, seat.name)
        for chosen, seat in zip(table.options.seats, table.seats, strict=True)
    )
    loss = table.game.loss if table.game else None
    moves, reshuffles = standing_moves(table, events)
    stand_ins = {
        index: by
        for index, (move, by) in enumerate(moves)
        if by and by != maker(seats[move.seat].bot, seats[move.seat].name)
    }
    options = replace(table.options, seats=seats)
    winners = winners_for_record(table.game) if table.game else None
    made = tuple(move.made for move in moves)
    return Record(options, made, table.status, loss, stand_ins, winners, reshuffles)


def imported(record: Record, now: int) -> Change:
    """A table with a record's moves. If they leave it unfinished, every seat is open."""
    outcomes = list(check(record))
    options = replace(record.options, listed=False)
    abandoned = record.status == "abandoned"
    if outcomes[-1].state.status == "playing" and not abandoned:
        # A bot's name in a record is a label: nothing may ever load it.
        seats = tuple(SeatChoice(seat.role, None, seat.name) for seat in options.seats)
        record = record.with_seats(seats)
        options = replace(options, seats=seats)
    change = Change.creating(options, now, stand_ins=record.stand_ins)
    for outcome in outcomes:
        change.adopt(outcome)
    if abandoned:
        change.emit(GameAbandoned(None))
    return change


def forked(
    record: Record, now: int, hiding: tuple[int, ...] = (), people: Iterable[int] = ()
) -> Change:
    """A table that plays on from a record's last move, with the bots that its options name."""
    change = Change.creating(record.options, now, stand_ins=record.stand_ins, hiding=hiding)
    for seat in people:
        change.emit(SeatTaken(seat, record.options.seats[seat].name))
    for outcome in check(record):
        change.adopt(outcome)
    carry_on(change)
    return change
