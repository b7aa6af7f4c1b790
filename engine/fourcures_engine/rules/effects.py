"""Changes to the board that actions and event cards have in common."""

from collections.abc import Sequence
from functools import lru_cache

from ..core import events as ev
from ..core.board import City, Color
from ..core.pieces import STATION_LIMIT
from ..core.refusals import Refusal
from .draft import Draft
from .state import State

# Frozen values are slow to build, and most moves are along the same few links.
_pawn_moved = lru_cache(maxsize=8192)(ev.PawnMoved)


def move_pawn(game: Draft, pawn: int, to: City, by: str) -> None:
    game.emit(_pawn_moved(pawn, game.pawns[pawn], to, by))
    role = game.rules.roles[game.roles[pawn]]
    if role.clears_cured_cubes:
        clear_cured_cubes(game, pawn)
    if role.on_arrival:
        role.on_arrival(game, pawn)


def why_held(state: State, pawn: int) -> Refusal | None:
    return next(filter(None, (hook(state, pawn) for hook in state.rules.hooks.why_held)), None)


def free_to_leave(state: State, pawns: Sequence[int]) -> Sequence[int]:
    if state.rules.hooks.why_held:
        return [pawn for pawn in pawns if not why_held(state, pawn)]
    return pawns


def take_cubes(game: Draft, city: City, color: Color, count: int = 1) -> None:
    """Any removal but a treatment."""
    game.emit(ev.CubesTaken(city, color, count))
    eradicate_if_gone(game, color)


def clear_cured_cubes(game: Draft, seat: int) -> None:
    if game.role(seat).clears_cured_cubes:
        city = game.pawns[seat]
        for color, count in sorted(game.cubes.get(city, {}).items()):
            if game.diseases[color] == "cured":
                game.emit(ev.CubesRemoved(seat, city, color, count, automatic=True))
                eradicate_if_gone(game, color)


def eradicate_if_gone(game: Draft, color: Color) -> None:
    if game.diseases[color] == "cured" and not game.is_on_board(color):
        game.emit(ev.DiseaseEradicated(color))


def stations_to_replace(state: State) -> Sequence[City | None]:
    return state.stations if len(state.stations) >= STATION_LIMIT else (None,)


def why_no_station(state: State, city: City, replace: City | None) -> Refusal:
    if city in state.stations:
        return Refusal("station_exists", city=city)
    if len(state.stations) < STATION_LIMIT:
        return Refusal("replace_not_needed", count=STATION_LIMIT - len(state.stations))
    if replace is None:
        return Refusal("replace_needed", cities=state.stations)
    return Refusal("no_station", city=replace, cities=state.stations)
