"""From the lab in a view to the compiled model's."""

from collections import Counter
from collections.abc import Mapping, Sequence

from fourcures_engine.content.in_the_lab.lab.events import BONUS, PLACING
from fourcures_engine.content.in_the_lab.lab.sequences import cubes_on
from fourcures_engine.core import lab_fields
from fourcures_engine.core.view import View

from ..tables import CDC, CITY_NAMES, COLOR_NAMES, SEQUENCE_NAMES, SPOT_NAMES, bits_of
from .heaps import heap_of
from .seating import place_of
from .state import NOBODY, Lab, Line

_NO_LAB = Lab.blank()
_CLOSED = Line.of(card=NOBODY, color=NOBODY, characterized_by=NOBODY, tested_by=NOBODY)


def lab_from(view: View) -> Lab:
    if (lab := view.lab) is None:
        return _NO_LAB
    turned = {*lab.discard, lab.shown, *(line.sequence for line in lab.lines if line)}
    # A position may have left some cards out; nobody can tell which.
    deck = [card for card in SEQUENCE_NAMES if card not in turned][: lab.deck_size]
    asked = 0
    if view.phase in (BONUS, PLACING):
        asked = CDC if view.cdc_decides else place_of(view.waiting_for[0], view)
    return Lab.of(
        dishes=[_heap(lab.dishes[dish], COLOR_NAMES) for dish in lab_fields.DISH],
        lines=[_line(line) if line else _CLOSED for line in lab.lines],
        deck=bits_of(deck, SEQUENCE_NAMES),
        discard=bits_of(lab.discard, SEQUENCE_NAMES),
        colors_seen=bits_of(lab.colors_seen, COLOR_NAMES),
        shown=1 + _number(lab.shown, SEQUENCE_NAMES),
        bonus=view.phase == BONUS,
        asked=asked,
    )


def _line(line: lab_fields.Line) -> Line:
    return Line.of(
        cubes=_heap(cubes_on(line), COLOR_NAMES),
        empty=_heap(Counter(spot.spot for spot in line.spots if not spot.cube), SPOT_NAMES),
        card=_number(line.sequence, SEQUENCE_NAMES),
        color=_number(line.color, COLOR_NAMES),
        characterized_by=_number(line.characterized_by, CITY_NAMES),
        tested_by=_number(line.tested_by, CITY_NAMES),
    )


def _heap(counts: Mapping[str, int], order: Sequence[str]) -> int:
    return heap_of(counts.get(name, 0) for name in order)


def _number(name: str | None, order: Sequence[str]) -> int:
    return NOBODY if name is None else order.index(name)
