"""The four ordinary ways to move a pawn."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from ..core import commands as cmd
from ..core.board import CITIES, LINKS, City
from ..core.events import CardsDiscarded, CardShown
from ..core.pieces import Card
from ..core.refusals import Refusal
from .draft import Draft
from .effects import free_to_leave, move_pawn, why_held
from .rule import Action, shared
from .state import State

TRAVEL_COMMANDS = (cmd.Drive, cmd.DirectFlight, cmd.CharterFlight, cmd.ShuttleFlight)


def pawns_moved_by(state: State, seat: int) -> Sequence[int]:
    book = state.rules
    if book.roles[state.roles[seat]].moves_any_pawn:
        return state.players
    if book.hooks.pawns_under_orders:
        return sorted({seat}.union(*(hook(state) for hook in book.hooks.pawns_under_orders)))
    return (seat,)


class Travel(Action[cmd.Travel]):
    commands = TRAVEL_COMMANDS
    rank = 0

    def offers(self, state: State, seat: int) -> Sequence[cmd.Travel]:
        return trips(state, seat, pawns_moved_by(state, seat), state.hands[seat])

    def why_not(self, state: State, seat: int, command: cmd.Travel) -> Refusal:
        pawn = seat if command.pawn is None else command.pawn
        if pawn not in pawns_moved_by(state, seat):
            return Refusal("not_your_pawn", seat=pawn)
        return why_no_trip(state, pawn, command)

    def perform(self, game: Draft, seat: int, command: cmd.Travel) -> None:
        pawn = seat if command.pawn is None else command.pawn
        if card := fare(game, pawn, command):
            keeps = card == command.to and game.role(seat).keeps_direct_flight_card
            game.emit(CardShown(seat, card) if keeps else shared(CardsDiscarded, seat, (card,)))
        move_pawn(game, pawn, command.to, command.type)

    def partners(self, seat: int, command: cmd.Travel) -> tuple[int, ...]:
        return () if command.pawn is None else (command.pawn,)

    def cards_shown(self, state: State, seat: int, command: cmd.Travel) -> list[tuple[int, Card]]:
        card = fare(state, seat if command.pawn is None else command.pawn, command)
        return [(seat, card)] if card else []


def trips(state: State, seat: int, pawns: Sequence[int], hand: Sequence[Card]) -> list[cmd.Travel]:
    """Every trip that a seat can order for these pawns, paying from this hand."""
    offers: list[cmd.Travel] = []
    for pawn in free_to_leave(state, pawns) if state.rules.hooks.why_held else pawns:
        origin = state.pawns[pawn]
        drives, direct, charters, shuttles = trips_from(origin, None if pawn == seat else pawn)
        offers += drives
        offers += filter(None, map(direct.get, hand))
        if origin in hand:
            offers += charters
        if origin in state.stations:
            offers += filter(None, map(shuttles.get, state.stations))
    return offers


def why_no_trip(state: State, pawn: int, command: cmd.Travel) -> Refusal:
    return why_held(state, pawn) or why_no_trip_from(state, state.pawns[pawn], command)


def why_no_trip_from(state: State, origin: City, command: cmd.Travel) -> Refusal:
    to = command.to
    if to == origin:
        return Refusal("already_there", city=to)
    if isinstance(command, cmd.Drive):
        if to in LINKS[origin]:
            return Refusal("field_not_allowed", field="color")
        return Refusal("not_adjacent", to=to, origin=origin, cities=LINKS[origin])
    if isinstance(command, cmd.DirectFlight):
        return Refusal("card_not_held", card=to)
    if isinstance(command, cmd.CharterFlight):
        return Refusal("charter_needs_card", card=origin)
    city = to if origin in state.stations else origin
    return Refusal("no_station", city=city, cities=state.stations)


def fare(state: State, pawn: int, command: cmd.Travel) -> Card | None:
    if type(command) is cmd.DirectFlight:
        return command.to
    return state.pawns[pawn] if type(command) is cmd.CharterFlight else None


class _Trips(NamedTuple):
    """Every trip from one city; direct and shuttle flights by their destination."""

    drives: tuple[cmd.Drive, ...]
    direct: dict[City, cmd.DirectFlight]
    charters: tuple[cmd.CharterFlight, ...]
    shuttles: dict[City, cmd.ShuttleFlight]


@cache
def trips_from(origin: City, pawn: int | None) -> _Trips:
    elsewhere = [city for city in CITIES if city != origin]
    return _Trips(
        tuple(shared(cmd.Drive, to, pawn) for to in LINKS[origin]),
        {to: shared(cmd.DirectFlight, to, pawn) for to in elsewhere},
        tuple(shared(cmd.CharterFlight, to, pawn) for to in elsewhere),
        {to: shared(cmd.ShuttleFlight, to, pawn) for to in elsewhere},
    )
