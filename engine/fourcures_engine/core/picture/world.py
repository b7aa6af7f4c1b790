"""The map, with its cubes, stations and pawns."""

import json
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from ...messages.wording import display_name
from ..board import COLOR_OF, LINKS, City
from ..pieces import CUBES_PER_CITY
from . import marks as m

if TYPE_CHECKING:
    from ..view import View

HEIGHT = 620
_LEFT = 10
_NAMES_ASIDE = {"santiago": -12, "buenos_aires": 12, "atlanta": -6, "washington": 8}


@cache
def _atlas() -> Any:
    return json.loads((m.FOLDER / "atlas.json").read_bytes())


def world(view: "View", language: str, top: int) -> str:
    cities = (mark for city in COLOR_OF for mark in _city(view, city, language))
    frame = {"width": m.WIDTH, "height": HEIGHT, "viewBox": f"{-_LEFT} 0 {m.WIDTH} {HEIGHT}"}
    return m.tag("svg", _ground(), *_pawns(view), *cities, y=top, text_anchor="middle", **frame)


@cache
def _ground() -> str:
    spots, links, crossings = _atlas()["spots"], [], []
    for city, neighbors in LINKS.items():
        for neighbor in neighbors:
            (x, y), (to_x, to_y) = spots[city], spots[neighbor]
            if abs(to_x - x) > 0.75 * _atlas()["width"]:
                # It leaves by the near edge at the height at which it enters by the other.
                edge = -_LEFT if x < to_x else m.WIDTH - _LEFT
                crossings.append(f"M{x} {y}L{edge} {(y + to_y) // 2}")
            elif city < neighbor:
                links.append(f"M{x} {y}L{to_x} {to_y}")
    line = {"fill": "none", "stroke": "#86a0a6", "stroke_width": 2}
    return (
        m.box(-_LEFT, 0, m.WIDTH, HEIGHT, m.SEA)
        + m.tag("path", d=_atlas()["land"], fill=m.LAND)
        + m.tag("path", d="".join(links), **line)
        + m.tag("path", d="".join(crossings), stroke_dasharray="7 5", **line)
    )


def _city(view: "View", city: City, language: str) -> Iterator[str]:
    (x, y), color, cubes = _atlas()["spots"][city], COLOR_OF[city], view.cubes.get(city, {})
    is_full, has_station = CUBES_PER_CITY in cubes.values(), city in view.stations
    if is_full:
        yield m.tag("circle", cx=x, cy=y, r=27, fill=m.ALARM, fill_opacity=0.3)
    if has_station:
        yield m.path(m.PIECES["station"], x, y, 1.3, fill="#fff", stroke=m.INK, stroke_width=2)
    if color in cubes:
        yield m.counted(color, cubes[color], x, y)
    else:
        yield m.shape(color, x, y, 0.75, fill="#fff", stroke=m.hue(color), stroke_width=4)
    for index, other in enumerate(other for other in cubes if other != color):
        side = (-1) ** index * (26 + 6 * has_station + 26 * (index // 2))
        yield m.counted(other, cubes[other], x + side, y)
    name = display_name(city, language)
    place = (x + _NAMES_ASIDE.get(city, 0), y + (33 if cubes or has_station else 25), 17, 125)
    # A copy makes the halo, since not every viewer knows `paint-order`.
    yield m.text(name, *place, fill=m.PAPER, stroke=m.PAPER, stroke_width=4, aria_hidden="true")
    yield m.text(name, *place, fill=m.ALARM if is_full else m.INK if cubes else m.MUTED)


def _pawns(view: "View") -> Iterator[str]:
    for city in dict.fromkeys(seat.city for seat in view.seats if seat.city):
        x, y = _atlas()["spots"][city]
        company = [seat for seat in view.seats if seat.city == city]
        foot = y - (17 if city in view.stations else 13 if city in view.cubes else 7)
        for index, seat in enumerate(company):
            yield m.pawn(seat.role, x + (index - (len(company) - 1) / 2) * 21, foot, 1.4)
