"""The shapes that In the Lab adds to views, positions and commands."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from .board import COLOR, City, Color
from .declarations import Between, Vocabulary
from .pieces import REST_OF_DECK, Card, RoleId

DISH = Vocabulary(
    "Dish",
    "a dish",
    "A dish of the lab.",
    ("sample_a", "sample_b", "centrifuge", "separator", "growth"),
    grows=True,
)
SEQUENCE_CARD = Vocabulary("SequenceCard", "a sequence card", "A sequence card.", grows=True)
SPOT_COLOR = Vocabulary("SpotColor", "a spot", "A color, or gray.", COLOR, ("gray",), grows=True)
_SEQUENCE_DECK_ENTRY = Vocabulary(
    "SequenceDeckEntry",
    "a sequence card",
    "A card of a position's sequence deck, or `...` for all that are named nowhere else.",
    *(SEQUENCE_CARD, (REST_OF_DECK,)),
    grows=True,
)
Dish = Annotated[str, DISH]
SequenceCard = Annotated[str, SEQUENCE_CARD]
SpotColor = Annotated[str, SPOT_COLOR]
Counts = Mapping[Color, Annotated[int, Between(0, 24)]]
_FEW = Between(0, 20)


@dataclass(frozen=True, slots=True)
class Spot:
    """A place for one cube on a sequence card."""

    spot: Annotated[SpotColor, "Gray stands for the line's color."]
    cube: Annotated[Color | None, "Null while it is empty."]


@dataclass(frozen=True, slots=True)
class Line:
    """An open line of research."""

    sequence: SequenceCard
    color: Annotated[Color | None, "Null until it is characterized."]
    characterized_by: City | None
    tested_by: City | None
    spots: tuple[Spot, ...]


@dataclass(frozen=True, slots=True)
class Lab:
    """The lab, which is public but for the order of its deck."""

    dishes: Annotated[Mapping[Dish, Counts], "All five, each without zeros."]
    lines: Annotated[tuple[Line | None, ...], "Both; null for one that is closed."]
    deck_size: Annotated[int, "Sequence cards left in the deck."]
    discard: Annotated[tuple[SequenceCard, ...], "Oldest first."]
    shown: Annotated[SequenceCard | None, "The card that awaits `place_sequence`."]
    colors_seen: Annotated[tuple[Color, ...], "The colors that have been on the board, sorted."]


@dataclass(frozen=True, slots=True)
class LineInPosition:
    """An open line in a position."""

    sequence: SequenceCard
    color: Annotated[Color | None, "Comes together with `characterized_by`."] = None
    characterized_by: City | None = None
    tested_by: City | None = None
    cubes: Annotated[Counts, "Placed by the filling rule; all must fit."] = field(
        default_factory=dict
    )


@dataclass(frozen=True, slots=True)
class LabInPosition:
    """The lab in a position."""

    dishes: Annotated[Mapping[Dish, Counts], "By dish, then color."] = field(default_factory=dict)
    lines: Annotated[
        tuple[LineInPosition | None, ...] | None,
        Between(2, 2),
        "Null for a closed line. By default the deck's top card opens line 0.",
    ] = None
    deck: Annotated[tuple[Annotated[str, _SEQUENCE_DECK_ENTRY], ...], _FEW, "Top first."] = (
        REST_OF_DECK,
    )
    discard: Annotated[tuple[SequenceCard, ...], _FEW, "Oldest first."] = ()
    colors_seen: Annotated[tuple[Color, ...] | None, _FEW, "By default, all."] = None


@dataclass(frozen=True, slots=True)
class Cdc:
    """The solo game's helper."""

    hand: Annotated[tuple[Card, ...], "Open, and sorted by id."]
    retired_roles: Annotated[tuple[RoleId, ...], "Given up by `reassign`, sorted."]


@dataclass(frozen=True, slots=True)
class CdcInPosition:
    """The CDC in a position."""

    hand: Annotated[tuple[Card, ...], Between(0, 9), "Its cards."] = ()
    retired_roles: Annotated[tuple[RoleId, ...], _FEW, "Given up by `reassign`."] = ()
