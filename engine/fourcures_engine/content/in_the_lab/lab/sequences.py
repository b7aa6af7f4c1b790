"""The fourteen sequence cards, and how cubes fill them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ....core.board import COLORS, Color
from ....core.lab_fields import Line, SequenceCard, Spot
from ...on_the_brink.purple import PURPLE

GRAY = "gray"
FILLING_ORDER = (*COLORS, PURPLE)


class SequenceInfo(NamedTuple):
    allows: tuple[Color, ...]
    spots: tuple[str, ...]


def _card(allows: Sequence[Color], **spots: int) -> SequenceInfo:
    return SequenceInfo(
        tuple(allows), tuple(c for c in (*COLORS, GRAY) for _ in range(spots.get(c, 0)))
    )


_PAIRS = ("blue_black", "yellow_blue", "black_yellow", "black_red", "red_blue", "red_yellow")
SEQUENCES: dict[SequenceCard, SequenceInfo] = {
    **{f"small_{color}": _card([color], **{color: 4}) for color in COLORS},
    **{
        name: _card(name.split("_"), **dict(zip(name.split("_"), (3, 1), strict=True)), gray=2)
        for name in _PAIRS
    },
    "large_blue": _card(FILLING_ORDER, blue=4, yellow=1, black=1, gray=2),
    "large_yellow": _card(FILLING_ORDER, yellow=4, blue=1, red=1, gray=2),
    "large_black": _card(FILLING_ORDER, black=4, yellow=1, red=1, gray=2),
    "large_red": _card(FILLING_ORDER, red=4, blue=1, black=1, gray=2),
}


def new_line(card: SequenceCard) -> Line:
    return Line(card, None, None, None, tuple(Spot(spot, None) for spot in SEQUENCES[card].spots))


def cubes_on(line: Line | None) -> Counter[Color]:
    return Counter(spot.cube for spot in (line.spots if line else ()) if spot.cube)


def is_full(line: Line) -> bool:
    return all(spot.cube for spot in line.spots)


def fill(line: Line, cubes: Mapping[Color, int], diseases: Mapping[Color, str]) -> Line:
    """The line with as many of the cubes as fit. There is no choice in it."""
    left, spots = Counter(cubes), list(line.spots)

    def place(index: int, colors: Iterable[Color | None]) -> None:
        color = next((color for color in colors if color and left[color] > 0), None)
        if color and spots[index].cube is None:
            left[color] -= 1
            spots[index] = Spot(spots[index].spot, color)

    for index, spot in enumerate(line.spots):
        place(index, [line.color if spot.spot == GRAY else spot.spot])
    for index, spot in enumerate(line.spots):
        place(index, FILLING_ORDER if diseases.get(spot.spot) == "eradicated" else ())
    order = [*FILLING_ORDER, GRAY, None]
    spots.sort(key=lambda spot: (order.index(spot.spot), order.index(spot.cube)))
    return replace(line, spots=tuple(spots))
