"""The actions that move a pawn."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from ..core import commands as cmd
from ..core.board import CITIES, COLOR_OF, LINKS, City
from ..core.events import CardsDiscarded
from ..core.evolve import Draft
from ..core.pieces import Card
from ..core.refusals import Refusal
from ..core.state import State
from . import roles
from .effects import move_pawn
from .rule import Rule, shared


class Travel(Rule[cmd.Travel]):
    """The four ordinary ways to move."""

    def offers(self, state: State, seat: int) -> Sequence[cmd.Travel]:
        hand = state.hands[seat]
        offers: list[cmd.Travel] = []
        for pawn in roles.movable_pawns(state, seat):
            origin = state.pawns[pawn]
            drives, direct, charters, shuttles = _trips(origin, None if pawn == seat else pawn)
            offers += drives
            offers += filter(None, map(direct.get, hand))
            if origin in hand:
                offers += charters
            if origin in state.stations:
                offers += filter(None, map(shuttles.get, state.stations))
        return offers

    def why_not(self, state: State, seat: int, command: cmd.Travel) -> Refusal:
        pawn = seat if command.pawn is None else command.pawn
        origin, to = state.pawns[pawn], command.to
        if pawn not in roles.movable_pawns(state, seat):
            return Refusal("not_your_pawn", seat=pawn)
        if to == origin:
            return Refusal("already_there", city=to)
        if isinstance(command, cmd.Drive):
            return Refusal("not_adjacent", to=to, origin=origin, cities=LINKS[origin])
        if isinstance(command, cmd.DirectFlight):
            return Refusal("card_not_held", card=to)
        if isinstance(command, cmd.CharterFlight):
            return Refusal("charter_needs_card", card=origin)
        city = to if origin in state.stations else origin
        return Refusal("no_station", city=city, cities=state.stations)

    def perform(self, game: Draft, seat: int, command: cmd.Travel) -> None:
        pawn = seat if command.pawn is None else command.pawn
        if isinstance(command, cmd.DirectFlight):
            game.emit(shared(CardsDiscarded, seat, (command.to,)))
        elif isinstance(command, cmd.CharterFlight):
            game.emit(CardsDiscarded(seat, (game.pawns[pawn],)))
        move_pawn(game, pawn, command.to, command.type)

    def partners(self, seat: int, command: cmd.Travel) -> tuple[int, ...]:
        return () if command.pawn is None else (command.pawn,)


class Dispatch(Rule[cmd.Dispatch]):
    role = roles.DISPATCHER

    def offers(self, state: State, seat: int) -> Sequence[cmd.Dispatch]:
        occupied = sorted(set(state.pawns))
        return [
            shared(cmd.Dispatch, pawn, to)
            for pawn, origin in enumerate(state.pawns)
            for to in occupied
            if to != origin
        ]

    def why_not(self, state: State, seat: int, command: cmd.Dispatch) -> Refusal:
        if command.to == state.pawns[command.pawn]:
            return Refusal("already_there", city=command.to)
        return Refusal("no_pawn_there", city=command.to, cities=sorted(set(state.pawns)))

    def perform(self, game: Draft, seat: int, command: cmd.Dispatch) -> None:
        move_pawn(game, command.pawn, command.to, command.type)

    def partners(self, seat: int, command: cmd.Dispatch) -> tuple[int, ...]:
        return () if command.pawn == seat else (command.pawn,)


class OperationsFlight(Rule[cmd.OperationsFlight]):
    role = roles.OPERATIONS_EXPERT

    def offers(self, state: State, seat: int) -> Sequence[cmd.OperationsFlight]:
        origin = state.pawns[seat]
        offers: list[cmd.OperationsFlight] = []
        if origin in state.stations and not state.operations_flight_used:
            for card in state.hands[seat]:
                if card in COLOR_OF:
                    offers += _operations_flights(origin, card)
        return offers

    def why_not(self, state: State, seat: int, command: cmd.OperationsFlight) -> Refusal:
        origin = state.pawns[seat]
        if state.operations_flight_used:
            return Refusal("operations_flight_used")
        if origin not in state.stations:
            return Refusal("no_station", city=origin, cities=state.stations)
        if command.to == origin:
            return Refusal("already_there", city=origin)
        if command.card not in COLOR_OF:
            return Refusal("not_a_city_card", card=command.card)
        return Refusal("card_not_held", card=command.card)

    def perform(self, game: Draft, seat: int, command: cmd.OperationsFlight) -> None:
        game.emit(CardsDiscarded(seat, (command.card,)))
        move_pawn(game, seat, command.to, command.type)


class _Trips(NamedTuple):
    """Every trip from one city; direct and shuttle flights by their destination."""

    drives: tuple[cmd.Drive, ...]
    direct: dict[City, cmd.DirectFlight]
    charters: tuple[cmd.CharterFlight, ...]
    shuttles: dict[City, cmd.ShuttleFlight]


@cache
def _trips(origin: City, pawn: int | None) -> _Trips:
    elsewhere = [city for city in CITIES if city != origin]
    return _Trips(
        tuple(shared(cmd.Drive, to, pawn) for to in LINKS[origin]),
        {to: shared(cmd.DirectFlight, to, pawn) for to in elsewhere},
        tuple(shared(cmd.CharterFlight, to, pawn) for to in elsewhere),
        {to: shared(cmd.ShuttleFlight, to, pawn) for to in elsewhere},
    )


@cache
def _operations_flights(origin: City, card: Card) -> tuple[cmd.OperationsFlight, ...]:
    return tuple(shared(cmd.OperationsFlight, to, card) for to in CITIES if to != origin)
