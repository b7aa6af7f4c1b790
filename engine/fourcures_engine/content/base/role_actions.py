"""The actions that only one role has."""

from collections.abc import Sequence
from functools import cache

from ...core import commands as cmd
from ...core import events as ev
from ...core.board import CITIES, COLOR_OF, City
from ...core.pieces import Card
from ...core.refusals import Refusal
from ...rules.draft import Draft
from ...rules.effects import free_to_leave, move_pawn, why_held
from ...rules.rule import Action, shared
from ...rules.state import State


class Dispatch(Action[cmd.Dispatch]):
    commands = (cmd.Dispatch,)
    rank = 0

    def offers(self, state: State, seat: int) -> Sequence[cmd.Dispatch]:
        occupied = _occupied(state)
        return [
            shared(cmd.Dispatch, pawn, to)
            for pawn in free_to_leave(state, state.players)
            for to in occupied
            if to != state.pawns[pawn]
        ]

    def why_not(self, state: State, seat: int, command: cmd.Dispatch) -> Refusal:
        if held := why_held(state, command.pawn):
            return held
        if command.to == state.pawns[command.pawn]:
            return Refusal("already_there", city=command.to)
        return Refusal("no_pawn_there", city=command.to, cities=_occupied(state))

    def perform(self, game: Draft, seat: int, command: cmd.Dispatch) -> None:
        move_pawn(game, command.pawn, command.to, command.type)

    def partners(self, seat: int, command: cmd.Dispatch) -> tuple[int, ...]:
        return () if command.pawn == seat else (command.pawn,)


def _occupied(state: State) -> list[City]:
    return sorted({state.pawns[seat] for seat in state.players})


class OperationsFlight(Action[cmd.OperationsFlight]):
    commands = (cmd.OperationsFlight,)
    rank = 0

    def offers(self, state: State, seat: int) -> Sequence[cmd.OperationsFlight]:
        origin = state.pawns[seat]
        offers: list[cmd.OperationsFlight] = []
        if not free_to_leave(state, (seat,)):
            return offers
        if origin in state.stations and "operations_flight" not in state.used:
            for card in state.hands[seat]:
                if card in COLOR_OF:
                    offers += _operations_flights(origin, card)
        return offers

    def why_not(self, state: State, seat: int, command: cmd.OperationsFlight) -> Refusal:
        origin = state.pawns[seat]
        if held := why_held(state, seat):
            return held
        if "operations_flight" in state.used:
            return Refusal("operations_flight_used")
        if origin not in state.stations:
            return Refusal("no_station", city=origin, cities=state.stations)
        if command.to == origin:
            return Refusal("already_there", city=origin)
        if command.card not in COLOR_OF:
            return Refusal("not_a_city_card", card=command.card)
        return Refusal("card_not_held", card=command.card)

    def perform(self, game: Draft, seat: int, command: cmd.OperationsFlight) -> None:
        game.emit(shared(ev.CardsDiscarded, seat, (command.card,)))
        move_pawn(game, seat, command.to, command.type)


class StoreEvent(Action[cmd.StoreEvent]):
    commands = (cmd.StoreEvent,)

    def offers(self, state: State, seat: int) -> Sequence[cmd.StoreEvent]:
        if state.stored[seat]:
            return ()
        discarded = state.rules.event_card_ids.intersection(state.player_discard)
        return [shared(cmd.StoreEvent, card) for card in sorted(discarded)]

    def why_not(self, state: State, seat: int, command: cmd.StoreEvent) -> Refusal:
        if state.stored[seat]:
            return Refusal("already_storing", card=state.stored[seat])
        return Refusal("not_a_discarded_event", card=command.card)

    def perform(self, game: Draft, seat: int, command: cmd.StoreEvent) -> None:
        game.emit(ev.EventStored(seat, command.card))


@cache
def _operations_flights(origin: City, card: Card) -> tuple[cmd.OperationsFlight, ...]:
    return tuple(shared(cmd.OperationsFlight, to, card) for to in CITIES if to != origin)
