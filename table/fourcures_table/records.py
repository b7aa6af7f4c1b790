"""From a table to its record, and from a record to a new table."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from fourcures_engine.core.commands import Say
from fourcures_engine.core.events import Event
from fourcures_engine.core.options import SeatChoice
from fourcures_engine.core.refusals import Malformed, Refusal
from fourcures_engine.play.record import Record, check, winners_for_record
from fourcures_engine.wire.records import record_to_json

from .change import Change
from .events import GameAbandoned
from .history import A_PERSON, standing_moves
from .play import carry_on
from .state import Table


def record_of(table: Table, events: Iterable[Event]) -> Record:
    """Only for a game that is over, since a record holds the seed."""
    if not table.is_over:
        raise Refusal("not_over")
    seats = tuple(
        SeatChoice(chosen.role, None if seat.taken else seat.bot, seat.name)
        for chosen, seat in zip(table.options.seats, table.seats, strict=True)
    )
    loss = table.game.loss if table.game else None
    moves = standing_moves(table, events)
    stand_ins = {
        index: by
        for index, (move, by) in enumerate(moves)
        if by and by != (seats[move.seat].bot or A_PERSON)
    }
    options = replace(table.options, seats=seats, names_additions=not table.says_apart)
    winners = winners_for_record(table.game) if table.game else None
    made = tuple(move.made for move in moves)
    return Record(options, made, table.status, loss, stand_ins, winners)


def served(record: Record) -> dict[str, Any]:
    """A hosted game's record as JSON, as older clients can read it if nothing new was used."""
    return record_to_json(record, says_apart=not record.options.names_additions)


def first_moves(record: Record, count: int) -> Record:
    """The record up to a move, counted as `served` lists them. Raises `Malformed`."""
    inline = record.options.names_additions
    listed = [
        n for n, move in enumerate(record.moves, 1) if inline or not isinstance(move.command, Say)
    ]
    if count > len(listed):
        raise Malformed([("move", f"this game has only {len(listed)} moves")])
    kept = listed[count - 1] if count else 0
    stand_ins = {index: by for index, by in record.stand_ins.items() if index < kept}
    return Record(record.options, record.moves[:kept], None, None, stand_ins)


def imported(record: Record, now: int) -> Change:
    """A table with a record's moves. If they leave it unfinished, every seat is open."""
    outcomes = list(check(record))
    options = replace(record.options, listed=False)
    abandoned = record.status == "abandoned"
    if outcomes[-1].state.status == "playing" and not abandoned:
        # A bot's name in a record is a label: nothing may ever load it.
        seats = tuple(SeatChoice(seat.role, None, seat.name) for seat in options.seats)
        options = replace(options, seats=seats)
    change = Change.creating(options, now, stand_ins=record.stand_ins)
    for outcome in outcomes:
        change.adopt(outcome)
    if abandoned:
        change.emit(GameAbandoned(None))
    return change


def forked(record: Record, now: int) -> Change:
    """A table that plays on from a record's last move, with the bots that its options name."""
    change = Change.creating(record.options, now, stand_ins=record.stand_ins)
    for outcome in check(record):
        change.adopt(outcome)
    carry_on(change)
    return change
