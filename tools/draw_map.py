"""Draws the browser table's map: Natural Earth's coastlines, bent to fit a readable layout.

    npm install --no-save world-atlas
    python tools/draw_map.py node_modules/world-atlas/land-50m.json

Cities stand where there is room for their pieces and their name in every language. A thin-plate
spline then carries each city's true place to that spot, and the coasts along with it.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.interpolate import RBFInterpolator

from fourcures_engine.core.board import BOARD

Points = NDArray[np.float64]

ATLAS = Path(__file__).parents[1] / "engine/fourcures_engine/core/picture/atlas.json"
WIDTH, HEIGHT = 1240, 640
TOLERANCE = 0.55
SMALLEST_ISLAND = 14
PACIFIC_CUT = -169

# fmt: off
SPOTS = {
    "san_francisco": (74, 190), "los_angeles": (92, 268), "chicago": (190, 160),
    "montreal": (282, 136), "new_york": (354, 180), "washington": (308, 238),
    "atlanta": (214, 236), "miami": (266, 304), "mexico_city": (160, 326),
    "bogota": (284, 384), "lima": (250, 460), "santiago": (266, 558),
    "buenos_aires": (368, 560), "sao_paulo": (408, 490),
    "london": (480, 116), "essen": (584, 104), "st_petersburg": (690, 62),
    "madrid": (464, 222), "paris": (536, 180), "milan": (614, 178),
    "moscow": (762, 118), "istanbul": (692, 212), "algiers": (552, 264),
    "cairo": (676, 294), "baghdad": (766, 254), "tehran": (834, 202),
    "riyadh": (772, 334), "karachi": (856, 290), "delhi": (922, 240),
    "mumbai": (876, 362), "chennai": (938, 414), "kolkata": (988, 290),
    "lagos": (548, 390), "khartoum": (686, 376), "kinshasa": (610, 456),
    "johannesburg": (670, 542),
    "beijing": (1040, 152), "seoul": (1120, 150), "tokyo": (1196, 180),
    "shanghai": (1066, 224), "osaka": (1178, 246), "taipei": (1136, 304),
    "hong_kong": (1062, 322), "bangkok": (1008, 376), "ho_chi_minh_city": (1072, 424),
    "manila": (1156, 392), "jakarta": (1026, 498), "sydney": (1196, 578),
}

# Longitude and latitude of places far from any city, and where to pin them.
PINS = {
    (-150, 61): (-10, 48), (-95, 70): (180, 8), (-44, 60): (392, 52), (-53, 47.5): (384, 118),
    (-19, 65): (452, 30), (25, 71): (664, -14), (70, 68): (880, 10), (130, 70): (1100, -6),
    (160, 54): (1250, 66), (-35, -7): (446, 424), (-68, -55): (306, 660), (-17, 15): (452, 348),
    (20, -34.8): (630, 596), (51, 11): (778, 398), (47, -20): (764, 516), (115, -34): (1058, 590),
    (142, -11): (1172, 500), (174, -40): (1290, 620), (95, 45): (966, 136), (80, 7): (934, 456),
}
# fmt: on


def _bend() -> "RBFInterpolator[np.float64]":
    places = [(BOARD.cities[city].lon, BOARD.cities[city].lat) for city in SPOTS]
    # Smoothing lets a city miss its spot by a few units, so that no coast folds over.
    return RBFInterpolator([*places, *PINS], [*SPOTS.values(), *PINS.values()], smoothing=55)


def coasts(topology: dict[str, Any]) -> Iterator[Points]:
    """Each ring of a TopoJSON file's land, in degrees."""
    scale, shift = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + shift for arc in topology["arcs"]]
    for polygon in topology["objects"]["land"]["geometries"][0]["arcs"]:
        for indexes in polygon:
            ring = np.concatenate([arcs[i] if i >= 0 else arcs[~i][::-1] for i in indexes])
            ring[ring[:, 0] < PACIFIC_CUT, 0] += 360
            if ring[:, 1].max() > -60 and np.abs(np.diff(ring[:, 0])).max() < 180:
                yield ring


def simplified(line: Points) -> Points:
    """Ramer-Douglas-Peucker."""
    if len(line) < 3:
        return line
    chord, offsets = line[-1] - line[0], line - line[0]
    if length := np.hypot(*chord):
        distances = np.abs(offsets[:, 0] * chord[1] - offsets[:, 1] * chord[0]) / length
    else:
        distances = np.hypot(*offsets.T)
    farthest = int(distances.argmax())
    if distances[farthest] < TOLERANCE:
        return line[[0, -1]]
    return np.concatenate([simplified(line[: farthest + 1])[:-1], simplified(line[farthest:])])


def area(ring: Points) -> float:
    x, y = ring.T
    return float(abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2)


def path(line: Points) -> str:
    points = np.round(simplified(line), 1)
    steps = " ".join(f"{x:g},{y:g}" for x, y in np.round(np.diff(points, axis=0), 1) + 0)
    return f"M{points[0, 0]:g},{points[0, 1]:g}l{steps}"


def graticule() -> Iterator[Points]:
    for lon in range(-165, 195, 15):
        yield np.array([(lon, lat) for lat in range(-75, 90)], dtype=float)
    for lat in range(-60, 90, 15):
        yield np.array([(lon, lat) for lon in range(-180, 210)], dtype=float)


def main(source: str) -> None:
    bend = _bend()
    rings = [bend(ring) for ring in coasts(json.loads(Path(source).read_bytes()))]
    atlas = {
        "credit": "Coastlines from Natural Earth (public domain), drawn by tools/draw_map.py",
        "width": WIDTH,
        "height": HEIGHT,
        "spots": SPOTS,
        "land": "".join(f"{path(ring)}z" for ring in rings if area(ring) > SMALLEST_ISLAND),
        "graticule": "".join(path(bend(line)) for line in graticule()),
    }
    ATLAS.write_text(json.dumps(atlas) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
