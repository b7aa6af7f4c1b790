"""The ways to a city that take several actions, found with the rules' own offers."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ..core.board import City
from ..core.commands import CharterFlight, Command, DirectFlight, Treat
from ..core.pieces import Card
from ..rules.effects import why_held
from ..rules.state import State
from .secrets import performed
from .viewing import view

_MOST_FLIGHTS = 2


class Way(NamedTuple):
    commands: tuple[Command, ...]
    actions: int
    fare: Card | None


def ways(state: State, seat: int, pawn: int, goal: City) -> list[Way]:
    """The shortest for no card, however long, and shorter ones for one card that fit in the turn.

    What a pawn finds on its way changes no move that it has, so these hang on no secret.
    """
    origin = view(state, seat).seats[pawn].city
    if seat not in state.waiting_for or state.phase != state.acting_step or origin in (None, goal):
        return []
    found = sorted(_arrivals(state, seat, pawn, str(origin), goal), key=lambda way: way.actions)
    free = [way for way in found if not way.fare]
    most = min([state.actions_left, *(way.actions - 1 for way in free)])
    paid = [way for way in found if way.fare and way.actions <= most and way.commands[1:]]
    return [way for way in free if way.commands[1:]] + paid[:_MOST_FLIGHTS]


def _arrivals(state: State, seat: int, pawn: int, origin: City, goal: City) -> Iterator[Way]:
    """Breadth first: one for each fare, up to the one for none."""
    reached = [(state, origin, Way((), 0, None))]
    seen: set[tuple[City, Card | None, bool]] = {(origin, None, False)}
    for before, city, way in reached:
        if way.fare and way.actions >= state.actions_left:
            continue
        for step in _steps(before, seat, pawn, city, goal):
            to, card = getattr(step, "to", city), _fare(step, city)
            place = to, way.fare or card, to == city
            if (card and way.fare) or place in seen:
                continue
            seen.add(place)
            game = performed(before, seat, step)
            longer = Way((*way.commands, step), state.actions_left - game.actions_left, place[1])
            if to != goal:
                reached.append((game, to, longer))
                continue
            yield longer
            if not longer.fare:
                return


def _steps(state: State, seat: int, pawn: int, city: City, goal: City) -> list[Command]:
    """The pawn's moves; or where it has none, the treatment that may let it leave."""
    rules = state.rules.answers[state.phase][state.roles[seat]].actions
    offers: list[Any] = [c for r in rules if not r.may_be_free for c in r.offers(state, seat)]
    moves = [c for c in offers if hasattr(c, "to") and _pawn_of(c, seat) == pawn]
    if not moves and pawn == seat and (hold := why_held(state, pawn)):
        return [c for c in offers if c == Treat(hold.params["color"])]
    arriving = {_fare(move, city) for move in moves if move.to == goal}
    return [move for move in moves if move.to == goal or _fare(move, city) not in arriving]


def _pawn_of(move: Command, seat: int) -> int | None:
    """None for a move of two."""
    pawn = getattr(move, "pawn", None)
    return None if getattr(move, "passenger", None) is not None else seat if pawn is None else pawn


def _fare(step: Command, origin: City) -> Card | None:
    if isinstance(step, DirectFlight):
        return step.to
    return origin if isinstance(step, CharterFlight) else getattr(step, "card", None)
