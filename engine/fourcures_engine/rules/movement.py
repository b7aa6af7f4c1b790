"""The actions that move a pawn."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cache

from .. import commands as cmd
from ..board import CITIES, COLOR_OF, LINKS, City
from ..events import CardsDiscarded
from ..evolve import Draft
from ..pieces import Card
from ..refusals import Refusal
from ..state import State
from . import roles
from .effects import move_pawn
from .rule import Rule, shared


class _Travel(Rule[cmd.Travel]):
    @abstractmethod
    def trips(
        self, state: State, seat: int, origin: City, pawn: int | None
    ) -> Sequence[cmd.Travel]:
        """The offers for one pawn, which stands in `origin`."""

    @abstractmethod
    def why_no_trip(self, state: State, origin: City, to: City) -> Refusal: ...

    def fare(self, origin: City, to: City) -> Card | None:
        return None

    def offers(self, state: State, seat: int) -> Sequence[cmd.Travel]:
        offers: list[cmd.Travel] = []
        for pawn in roles.movable_pawns(state, seat):
            offers += self.trips(state, seat, state.pawns[pawn], None if pawn == seat else pawn)
        return offers

    def why_not(self, state: State, seat: int, command: cmd.Travel) -> Refusal:
        pawn = seat if command.pawn is None else command.pawn
        if pawn not in roles.movable_pawns(state, seat):
            return Refusal("not_your_pawn", seat=pawn)
        if command.to == state.pawns[pawn]:
            return Refusal("already_there", city=command.to)
        return self.why_no_trip(state, state.pawns[pawn], command.to)

    def perform(self, game: Draft, seat: int, command: cmd.Travel) -> None:
        pawn = seat if command.pawn is None else command.pawn
        if card := self.fare(game.pawns[pawn], command.to):
            game.emit(CardsDiscarded(seat, (card,)))
        move_pawn(game, pawn, command.to, command.type)

    def partners(self, seat: int, command: cmd.Travel) -> tuple[int, ...]:
        return () if command.pawn is None else (command.pawn,)


class Drive(_Travel):
    def trips(
        self, state: State, seat: int, origin: City, pawn: int | None
    ) -> Sequence[cmd.Travel]:
        return _drives(origin, pawn)

    def why_no_trip(self, state: State, origin: City, to: City) -> Refusal:
        return Refusal("not_adjacent", to=to, origin=origin, cities=LINKS[origin])


class DirectFlight(_Travel):
    def trips(
        self, state: State, seat: int, origin: City, pawn: int | None
    ) -> Sequence[cmd.Travel]:
        return [
            shared(cmd.DirectFlight, card, pawn)
            for card in state.hands[seat]
            if card != origin and card in COLOR_OF
        ]

    def why_no_trip(self, state: State, origin: City, to: City) -> Refusal:
        return Refusal("card_not_held", card=to)

    def fare(self, origin: City, to: City) -> Card:
        return to


class CharterFlight(_Travel):
    def trips(
        self, state: State, seat: int, origin: City, pawn: int | None
    ) -> Sequence[cmd.Travel]:
        return _charters(origin, pawn) if origin in state.hands[seat] else ()

    def why_no_trip(self, state: State, origin: City, to: City) -> Refusal:
        return Refusal("charter_needs_card", card=origin)

    def fare(self, origin: City, to: City) -> Card:
        return origin


class ShuttleFlight(_Travel):
    def trips(
        self, state: State, seat: int, origin: City, pawn: int | None
    ) -> Sequence[cmd.Travel]:
        if origin not in state.stations:
            return ()
        return [shared(cmd.ShuttleFlight, to, pawn) for to in state.stations if to != origin]

    def why_no_trip(self, state: State, origin: City, to: City) -> Refusal:
        city = to if origin in state.stations else origin
        return Refusal("no_station", city=city, cities=state.stations)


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


@cache
def _drives(origin: City, pawn: int | None) -> tuple[cmd.Drive, ...]:
    return tuple(shared(cmd.Drive, to, pawn) for to in LINKS[origin])


@cache
def _charters(origin: City, pawn: int | None) -> tuple[cmd.CharterFlight, ...]:
    return tuple(shared(cmd.CharterFlight, to, pawn) for to in CITIES if to != origin)


@cache
def _operations_flights(origin: City, card: Card) -> tuple[cmd.OperationsFlight, ...]:
    return tuple(shared(cmd.OperationsFlight, to, card) for to in CITIES if to != origin)
