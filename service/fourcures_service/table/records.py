"""From a table to its record, and from a record to a new table."""

from collections.abc import Iterable
from dataclasses import replace

from fourcures_engine.core.events import Event, MoveMade
from fourcures_engine.core.options import SeatChoice
from fourcures_engine.core.record import Record, check
from fourcures_engine.core.refusals import Refusal

from .change import Change
from .events import ActionUndone, GameAbandoned
from .play import carry_on
from .state import Table


def record_of(table: Table, events: Iterable[Event]) -> Record:
    """Only for a game that is over, since a record holds the seed."""
    if not table.is_over:
        raise Refusal("not_over")
    moves = []
    for event in events:
        if isinstance(event, MoveMade):
            moves.append(event)
        elif isinstance(event, ActionUndone):
            moves.pop()
    seats = tuple(
        SeatChoice(chosen.role, None if seat.taken else seat.bot, seat.name)
        for chosen, seat in zip(table.options.seats, table.seats, strict=True)
    )
    loss = table.game.loss if table.game else None
    return Record(replace(table.options, seats=seats), tuple(moves), table.status, loss)


def imported(record: Record, now: int) -> Change:
    """A table with a record's moves. If they leave it unfinished, every seat is open."""
    outcomes = list(check(record))
    options = replace(record.options, listed=False)
    abandoned = record.status == "abandoned"
    if outcomes[-1].state.status == "playing" and not abandoned:
        # A bot's name in a record is a label: nothing may ever load it.
        seats = tuple(SeatChoice(seat.role, None, seat.name) for seat in options.seats)
        options = replace(options, seats=seats)
    change = Change.creating(options, now)
    for outcome in outcomes:
        change.adopt(outcome)
    if abandoned:
        change.emit(GameAbandoned(None))
    return change


def forked(record: Record, now: int) -> Change:
    """A table that plays on from a record's last move, with the bots that its options name."""
    change = Change.creating(record.options, now)
    for outcome in check(record):
        change.adopt(outcome)
    carry_on(change)
    return change
