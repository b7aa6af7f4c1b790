"""How soon a seat could be in a city. It errs on the side of soon, so "too far" is always true."""

from collections.abc import Iterator

from fourcures_engine.content.base.roles import DISPATCHER, OPERATIONS_EXPERT
from fourcures_engine.content.in_the_lab.roles import FLIGHT_RANGE, PILOT
from fourcures_engine.core.board import BOARD, CITIES, LINKS, City, city_cards
from fourcures_engine.core.view import View
from fourcures_engine.rules.installed import ROLES

from .rehearsal import TAKINGS

_CHANGE_THE_WAYS = {"airlift", "borrowed_time", "government_grant", "new_assignment"}
_FETCH_CARDS = {"reexamined_research", "retrieve_card", *TAKINGS}
_Place = tuple[City, frozenset[City]]
"""Where the pawn stands, and the cards that are left."""


def is_beyond(view: View, goal: City, actions: int, keeping: City | None = None) -> bool:
    """Whether no way of so many actions leads there."""
    assert view.you is not None
    if not (_CHANGE_THE_WAYS | _FETCH_CARDS).isdisjoint(command.type for command in view.legal):
        return False
    seat = view.seats[view.you]
    reached = places = {(seat.city, frozenset(city_cards(seat.hand or ())) - {keeping or ""})}
    for _ in range(actions):
        places = {after for place in places for after in _steps(view, place, goal)} - reached
        reached = reached | places
    return all(city != goal for city, _ in reached)


def _steps(view: View, place: _Place, goal: City) -> Iterator[_Place]:
    assert view.you is not None
    (city, cards), role = place, view.seats[view.you].role
    free = [*LINKS[city], *(view.stations if city in view.stations else ())]
    if role == DISPATCHER.id:
        free += [seat.city for seat in view.seats if seat.city]
    elif role == PILOT.id:
        free += [other for other in CITIES if BOARD.distance(city, other) <= FLIGHT_RANGE]
    elif role == OPERATIONS_EXPERT.id:
        # Wherever he stands, he could have built a station.
        free += [*view.stations, *([goal] if cards else [])]
    yield from ((to, cards) for to in free)
    keeps = ROLES[role].keeps_direct_flight_card
    yield from ((card, cards if keeps else cards - {card}) for card in cards)
    if city in cards:
        yield goal, cards
