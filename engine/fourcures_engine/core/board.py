"""The map: cities, their links and the distances between them."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib.resources import files
from types import MappingProxyType
from typing import Annotated

from .declarations import Vocabulary

CITY = Vocabulary("City", "a city", "A city of the map, or its infection card.")
COLOR = Vocabulary("Color", "a color", "A disease.", grows=True)
City = Annotated[str, CITY]
Color = Annotated[str, COLOR]


@dataclass(frozen=True, slots=True)
class CityInfo:
    """A city of the map."""

    id: City
    name: Annotated[str, "Its English name."]
    color: Annotated[Color, "The disease that infects it."]
    population: Annotated[int, "Decides who plays first."]
    lat: Annotated[float, "Degrees north."]
    lon: Annotated[float, "Degrees east."]
    links: Annotated[tuple[City, ...], "Its neighbors, sorted, which is the order of an outbreak."]


class Board:
    def __init__(self, cities: list[CityInfo]) -> None:
        self.cities: Mapping[City, CityInfo] = MappingProxyType({city.id: city for city in cities})
        self.colors: tuple[Color, ...] = tuple(dict.fromkeys(city.color for city in cities))
        self._distances = {city: self._distances_from(city) for city in self.cities}

    def distance(self, origin: City, destination: City) -> int:
        """The number of drives from one city to another."""
        return self._distances[origin][destination]

    def _distances_from(self, origin: City) -> dict[City, int]:
        distances = {origin: 0}
        reached = [origin]
        for city in reached:
            for neighbor in self.cities[city].links:
                if neighbor not in distances:
                    distances[neighbor] = distances[city] + 1
                    reached.append(neighbor)
        return distances


def _load() -> Board:
    rows = json.loads(files(__package__).joinpath("board.json").read_bytes())["cities"]
    return Board([CityInfo(**row | {"links": tuple(sorted(row["links"]))}) for row in rows])


BOARD = _load()
CITIES: tuple[City, ...] = tuple(sorted(BOARD.cities))
CITY.fill(CITIES)
COLORS = BOARD.colors
"""The colors that have cities. A game's own are the keys of its `diseases`."""
COLOR_OF = {city.id: city.color for city in BOARD.cities.values()}
LINKS = {city.id: city.links for city in BOARD.cities.values()}


def city_cards(cards: Iterable[str]) -> tuple[City, ...]:
    """Those of some player or infection cards that name a city."""
    return tuple([card for card in cards if card in COLOR_OF])
