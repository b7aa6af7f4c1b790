"""The lab in a custom position."""

from collections import Counter
from collections.abc import Iterator, Mapping

from ....core.board import Color
from ....core.chance import shuffle
from ....core.lab_fields import SEQUENCE_CARD, LabInPosition, Line, LineInPosition
from ....core.options import Position
from ....core.pieces import (
    REST_OF_DECK,
)
from ....core.refusals import coded
from ....play.faults import repeated
from ....play.position import filled
from ....rules.draft import Draft, without_item
from ....rules.draws import top_card
from .events import LabOpened
from .sequences import SEQUENCES, cubes_on, fill, new_line


def opening(game: Draft, position: Position, dealt: bool) -> LabOpened:
    given = position.lab or LabInPosition()
    rest = set(SEQUENCE_CARD).difference(_sequences(given))
    deck = filled(given.deck, shuffle(game.seed, rest, "sequences"))
    lines = tuple(
        _line(line, game.diseases) if line else None for line in given.lines or (None, None)
    )
    if given.lines is None and deck and game.stations:
        first = top_card(game, deck, "sequence")
        lines, deck = (new_line(first), None), without_item(deck, first)
    by_default = () if dealt else game.diseases
    seen = set(by_default if given.colors_seen is None else given.colors_seen)
    dishes = {dish: {c: n for c, n in cubes.items() if n} for dish, cubes in given.dishes.items()}
    return LabOpened(
        dishes, lines, deck, given.discard, tuple(sorted(seen.union(*game.cubes.values())))
    )


def lab_faults(position: Position, given: LabInPosition) -> Iterator[str]:
    """`position` is settled, since eradication decides what fits a line."""
    for card in repeated([*_sequences(given), *(c for c in given.deck if c == REST_OF_DECK)]):
        yield f"{card} is there twice"
    lines = [line for line in given.lines or () if line]
    if len(lines) > len(position.stations):
        yield coded("more lines are open than there are stations", "lines_need_stations")
    for color in repeated(line.color for line in lines if line.color):
        yield coded(f"both lines have the color {color}", "lines_alike", color=color)
    for line in lines:
        cubes = +Counter(line.cubes)
        if (line.color is None) != (line.characterized_by is None):
            cause = "a line's color and characterized_by come together"
            yield coded(cause, "line_needs_card")
        elif line.color is None:
            if cubes or line.tested_by:
                yield "a line's cubes and tested_by need its color"
        elif line.color not in SEQUENCES[line.sequence].allows:
            yield f"{line.sequence} does not allow {line.color}"
        elif position.diseases.get(line.color, "active") != "active":
            yield f"{line.color} is cured, so no line can have it"
        elif cubes_on(_line(line, position.diseases)) != cubes:
            cause = f"the cubes do not all fit {line.sequence}"
            yield coded(cause, "cubes_do_not_fit", card=line.sequence)


def _sequences(given: LabInPosition) -> list[str]:
    named = [*given.deck, *given.discard, *(line.sequence for line in given.lines or () if line)]
    return [card for card in named if card != REST_OF_DECK]


def _line(given: LineInPosition, diseases: Mapping[Color, str]) -> Line:
    spots = new_line(given.sequence).spots
    empty = Line(given.sequence, given.color, given.characterized_by, given.tested_by, spots)
    return fill(empty, given.cubes, diseases)
