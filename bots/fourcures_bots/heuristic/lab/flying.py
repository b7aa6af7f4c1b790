"""How the Pilot gets about."""

from fourcures_engine.content.in_the_lab import commands as lab
from fourcures_engine.content.in_the_lab.roles import FLIGHT_RANGE
from fourcures_engine.core.board import City
from fourcures_engine.core.commands import Command

from ..distances import DRIVES, Distances

_FLIGHTS = {
    origin: {to: -(-drives // FLIGHT_RANGE) for to, drives in row.items()}
    for origin, row in DRIVES.items()
}


class Flights(Distances):
    def steps(self, origin: City) -> dict[City, int]:
        return _FLIGHTS[origin]

    def first_step(self, origin: City, to: City, pawn: int | None = None) -> Command:
        """`pawn` is the passenger."""
        in_range = [city for city, flights in _FLIGHTS[origin].items() if flights == 1]
        return lab.Fly(min(in_range, key=DRIVES[to].__getitem__), pawn)


FLIGHTS = Flights(())
