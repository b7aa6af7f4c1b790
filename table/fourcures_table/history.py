"""The moves that stand after every undo, and who made each."""

from collections.abc import Iterable
from typing import NamedTuple

from fourcures_engine.core.commands import Say
from fourcures_engine.core.events import Event, MoveMade
from fourcures_engine.play.record import BY_PREFERENCE

from . import events as ev
from .signals import still_true
from .state import Table

A_PERSON = "human"


class Move(NamedTuple):
    made: MoveMade
    by: str | None
    """A bot's name or `A_PERSON`; None if it came with a record that does not say."""


def standing_moves(table: Table, events: Iterable[Event]) -> list[Move]:
    moves: list[Move] = []
    occupants = [seat.bot for seat in table.options.seats]
    stand_ins: dict[int, str] = {}
    for event in events:
        if type(event) is ev.MoveByPreference:
            moves.append(Move(event, BY_PREFERENCE))
        elif isinstance(event, MoveMade):
            moves.append(Move(event, stand_ins.pop(len(moves), occupants[event.seat])))
        if not isinstance(event, ev.TableEvent):
            continue
        match event:
            case ev.ActionUndone():
                _take_back(moves, event)
            case ev.GameCreated():
                stand_ins |= event.stand_ins
            case ev.ClockRanOut():
                stand_ins[len(moves)] = event.stand_in
            case ev.SeatHandedToBot():
                occupants[event.seat] = event.bot
            case ev.SeatTaken() | ev.SeatTakenBack():
                occupants[event.seat] = A_PERSON
    return moves


def _take_back(moves: list[Move], undone: ev.ActionUndone) -> None:
    said_since: list[Move] = []
    while isinstance((last := moves.pop()).made.command, Say):
        said_since.insert(0, last)
    for said in said_since:
        moves += [said._replace(made=made) for made in still_true([said.made], undone.unheld)]
