"""The ways to a city: the free one, and those that cost a card and save actions."""

from collections.abc import Iterator
from typing import NamedTuple

from fourcures_engine.content.base import roles
from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import City
from fourcures_engine.core.pieces import Card

from . import weights as w
from .team import Team


class Route(NamedTuple):
    steps: int
    fare: float
    via: City
    """Where to go first, by road and shuttle."""
    jump: cmd.Command | None
    """What to do there to get further."""


def routes(team: Team, to: City, keep: Card | None) -> list[Route]:
    """For each number of actions the cheapest way, if it is cheaper than every quicker one."""
    by_road = team.ways.steps(team.here)[to]
    found = [Route(by_road, 0, to, None)]
    if by_road > 1:
        found += _shortcuts(team, to, keep, by_road)
    worthwhile: list[Route] = []
    for route in sorted(found, key=lambda route: route[:2]):
        if not worthwhile or route.fare < worthwhile[-1].fare:
            worthwhile.append(route)
    return worthwhile


def first_command(team: Team, route: Route) -> cmd.Command | None:
    """None if the pawn is there already."""
    return route.jump if route.via == team.here else team.ways.first_step(team.here, route.via)


def _shortcuts(team: Team, to: City, keep: Card | None, by_road: int) -> Iterator[Route]:
    here, distances, view = team.here, team.ways, team.view
    out, onward = distances.steps(here), distances.steps(to)
    fares = {card: price for card, price in team.price.items() if card != keep}
    direct_fares = fares if team.pays_for_direct_flights else dict.fromkeys(team.price, 0)
    if team.takes_flights:
        for card, fare in direct_fares.items():
            if 1 + onward[card] < by_road:
                yield Route(1 + onward[card], fare, here, cmd.DirectFlight(card))
        for card, fare in fares.items():
            if out[card] + 1 < by_road:
                yield Route(out[card] + 1, fare, card, cmd.CharterFlight(to))
    if team.role == roles.DISPATCHER.id:
        for city in (view.seats[mate].city for mate in team.mates):
            if 1 + onward[city] < by_road:
                yield Route(1 + onward[city], 0, here, cmd.Dispatch(team.me, city))
    may_fly = team.role == roles.OPERATIONS_EXPERT.id and not view.operations_flight_used
    if may_fly and fares and view.stations:
        card, station = min(fares, key=fares.__getitem__), distances.nearest_station(here)
        yield Route(out[station] + 1, fares[card], station, cmd.OperationsFlight(to, card))
    if (holder := team.holder_of("airlift")) is not None:
        yield Route(0, w.AIRLIFT * team.future, here, cmd.Airlift(team.me, to, team.other(holder)))
