"""Getting about at no cost: by road, and by shuttle between the stations."""

from functools import lru_cache

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import BOARD, CITIES, LINKS, City

DRIVES = {origin: {to: BOARD.distance(origin, to) for to in CITIES} for origin in CITIES}
_NO_STATION = 10


class Distances:
    def __init__(self, stations: tuple[City, ...]) -> None:
        self.stations = stations
        self.to_station = {
            city: min([DRIVES[city][station] for station in stations], default=_NO_STATION)
            for city in CITIES
        }
        self._steps: dict[City, dict[City, int]] = {}
        self._savings: dict[City, int] = {}

    def steps(self, origin: City) -> dict[City, int]:
        """The actions that it takes to reach each city."""
        if origin not in self._steps:
            boarded = self.to_station[origin] + 1
            self._steps[origin] = {
                to: min(drives, boarded + self.to_station[to])
                for to, drives in DRIVES[origin].items()
            }
        return self._steps[origin]

    def first_step(self, origin: City, to: City, pawn: int | None = None) -> cmd.Command:
        remaining = self.steps(to)
        road = min(LINKS[origin], key=remaining.__getitem__)
        if remaining[road] < remaining[origin]:
            return cmd.Drive(road, pawn)
        return cmd.ShuttleFlight(min(self.stations, key=remaining.__getitem__), pawn)

    def nearest_station(self, origin: City) -> City:
        return min(self.stations, key=DRIVES[origin].__getitem__)

    def steps_saved(self, site: City) -> int:
        """How much nearer to a station one more there would bring all the cities together."""
        if site not in self._savings:
            self._savings[site] = sum(
                max(0, self.to_station[city] - drives) for city, drives in DRIVES[site].items()
            )
        return self._savings[site]

    def least_useful_station(self) -> City:
        def loss(station: City) -> int:
            others = tuple(other for other in self.stations if other != station)
            return distances_with(others).steps_saved(station)

        return min(self.stations, key=loss)


@lru_cache(maxsize=32)
def distances_with(stations: tuple[City, ...]) -> Distances:
    return Distances(stations)
