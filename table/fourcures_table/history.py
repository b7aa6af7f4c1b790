"""The moves that stand after every undo, and who made each."""

from collections.abc import Iterable
from typing import NamedTuple

from fourcures_engine.core.commands import Reveal, Say
from fourcures_engine.core.events import Event, MoveMade
from fourcures_engine.play.record import BY_PREFERENCE, maker
from fourcures_engine.play.reshuffling import Reshuffled

from . import events as ev
from .signals import still_true
from .state import Table


class Move(NamedTuple):
    made: MoveMade
    by: str | None
    """As by `maker`; None for a card's name, or if a record did not say."""


def standing_moves(table: Table, events: Iterable[Event]) -> tuple[list[Move], dict[int, str]]:
    """With the seed of each reshuffle, by the number of moves before it."""
    moves: list[Move] = []
    reshuffles: dict[int, str] = {}
    occupants = [seat.bot for seat in table.options.seats]
    names = [seat.name for seat in table.options.seats]
    stand_ins: dict[int, str] = {}
    is_manual = table.options.variant.draws == "manual"
    for event in events:
        if type(event) is ev.MoveByPreference:
            moves.append(Move(event, BY_PREFERENCE))
        elif type(event) is Reshuffled:
            reshuffles[len(moves)], is_manual = event.seed, False
        elif isinstance(event, MoveMade) and isinstance(event.command, Reveal):
            moves.append(Move(event, None))
        elif isinstance(event, MoveMade):
            moves.append(Move(event, stand_ins.pop(len(moves), occupants[event.seat])))
        if not isinstance(event, ev.TableEvent):
            continue
        match event:
            case ev.ActionUndone():
                _take_back(moves, event, is_manual)
            case ev.GameCreated():
                stand_ins |= event.stand_ins
            case ev.ClockRanOut():
                stand_ins[len(moves)] = event.stand_in
            case ev.SeatHandedToBot():
                occupants[event.seat] = event.bot
            case ev.SeatTaken() | ev.SeatTakenBack():
                names[event.seat] = getattr(event, "name", names[event.seat])
                occupants[event.seat] = maker(None, names[event.seat])
    return moves, reshuffles


def _take_back(moves: list[Move], undone: ev.ActionUndone, is_manual: bool) -> None:
    said_since: list[Move] = []
    while isinstance((last := moves.pop()).made.command, Say):
        said_since.insert(0, last)
    for said in () if is_manual else said_since:
        moves += [said._replace(made=made) for made in still_true([said.made], undone.unheld)]
