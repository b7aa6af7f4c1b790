"""The lab's part of the state, and the events that change it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated

from ....core.board import Color
from ....core.events import Event
from ....core.lab_fields import DISH, Counts, Dish, Line, SequenceCard
from ....core.pieces import (
    Card,
    Seat,
)
from ....rules.draft import Draft, effect, plus, with_item, without_item
from ....rules.state import Part, Question
from .sequences import cubes_on

BONUS, PLACING, CLOSING = "lab_bonus", "sequence", "close_line"
LineNumber = Annotated[int, "The line of research: 0 or 1."]


@dataclass(frozen=True)
class Bench(Part):
    dishes: Mapping[Dish, Counts] = field(default_factory=lambda: {dish: {} for dish in DISH})
    lines: tuple[Line | None, ...] = (None, None)
    deck: tuple[SequenceCard, ...] = field(default=(), repr=False)
    discard: tuple[SequenceCard, ...] = ()
    shown: SequenceCard | None = None
    colors_seen: tuple[Color, ...] = ()
    refills: int = 0

    def open_lines(self) -> list[tuple[int, Line]]:
        return [(number, line) for number, line in enumerate(self.lines) if line]


def _move_to_dish(game: Draft, dish: Dish, cubes: Mapping[Color, int], sign: int = 1) -> None:
    """From the supply, or with -1 back to it."""
    dishes = dict(Bench.of(game).dishes)
    for color, count in cubes.items():
        dishes[dish] = plus(dishes[dish], color, sign * count)
        game.add_to_supply(color, -sign * count)
    game.change(Bench, dishes=dishes)


@dataclass(frozen=True, slots=True)
class LabOpened(Event):
    """The lab is laid out."""

    type = "lab_opened"
    public = ("dishes", "lines", "discard", "colors_seen")
    dishes: Mapping[Dish, Counts]
    lines: tuple[Line | None, ...]
    deck: tuple[SequenceCard, ...] = field(repr=False)
    discard: tuple[SequenceCard, ...]
    colors_seen: tuple[Color, ...]


@effect
def _opened(game: Draft, event: LabOpened) -> None:
    game.change(
        Bench,
        lines=event.lines,
        deck=event.deck,
        discard=event.discard,
        colors_seen=event.colors_seen,
    )
    for dish, cubes in event.dishes.items():
        _move_to_dish(game, dish, cubes)
    for color, count in sum(map(cubes_on, event.lines), Counter[Color]()).items():
        game.add_to_supply(color, -count)


@dataclass(frozen=True, slots=True)
class ColorSeen(Event):
    """A color is on the board for the first time."""

    type = "color_seen"
    public = ("color",)
    color: Color


@effect
def _color_seen(game: Draft, event: ColorSeen) -> None:
    game.change(Bench, colors_seen=tuple(sorted([*Bench.of(game).colors_seen, event.color])))


@dataclass(frozen=True, slots=True)
class SampleSent(Event):
    """A treated cube went to a dish."""

    type = "sample_sent"
    public = ("dish", "color")
    dish: Dish
    color: Color


@effect
def _sample_sent(game: Draft, event: SampleSent) -> None:
    _move_to_dish(game, event.dish, {event.color: 1})


@dataclass(frozen=True, slots=True)
class DishProcessed(Event):
    """A dish was emptied into another, where these cubes arrived."""

    type = "dish_processed"
    public = ("dish", "into", "arrived")
    dish: Dish
    into: Dish
    arrived: Counts


@effect
def _dish_processed(game: Draft, event: DishProcessed) -> None:
    _move_to_dish(game, event.dish, Bench.of(game).dishes[event.dish], -1)
    _move_to_dish(game, event.into, event.arrived)


def _set_line(game: Draft, number: int, now: Line | None) -> None:
    """Cubes and cards come and go as the difference between the two lines says."""
    bench = Bench.of(game)
    was = bench.lines[number]
    for color in cubes_on(was) | cubes_on(now):
        game.add_to_supply(color, cubes_on(was)[color] - cubes_on(now)[color])
    game.player_discard += tuple(card for card in cards_on(was) if card not in cards_on(now))
    for card in set(cards_on(now)).difference(cards_on(was)):
        holder = next(index for index, hand in enumerate(game.hands) if card in hand)
        game.take_from_hand(holder, [card])
    replaced = (was.sequence,) if was and (now is None or now.sequence != was.sequence) else ()
    game.change(Bench, lines=with_item(bench.lines, number, now), discard=bench.discard + replaced)


def cards_on(line: Line | None) -> list[Card]:
    return [card for card in (line.characterized_by, line.tested_by) if card] if line else []


@dataclass(frozen=True, slots=True)
class LineCharacterized(Event):
    """A card gave a line its color."""

    type = "line_characterized"
    public = ("line", "color", "card")
    line: LineNumber
    color: Color
    card: Card


@effect
def _characterized(game: Draft, event: LineCharacterized) -> None:
    line = Bench.of(game).lines[event.line]
    _set_line(
        game, event.line, line and replace(line, color=event.color, characterized_by=event.card)
    )


@dataclass(frozen=True, slots=True)
class LineTested(Event):
    """A card tested a line's cure."""

    type = "line_tested"
    public = ("line", "card")
    line: LineNumber
    card: Card


@effect
def _tested(game: Draft, event: LineTested) -> None:
    line = Bench.of(game).lines[event.line]
    _set_line(game, event.line, line and replace(line, tested_by=event.card))


@dataclass(frozen=True, slots=True)
class LineFilled(Event):
    """A dish was emptied onto a line, which is `now` so."""

    type = "line_filled"
    public = ("dish", "line", "now")
    dish: Dish
    line: LineNumber
    now: Line


@effect
def _filled(game: Draft, event: LineFilled) -> None:
    _move_to_dish(game, event.dish, Bench.of(game).dishes[event.dish], -1)
    _set_line(game, event.line, event.now)


@dataclass(frozen=True, slots=True)
class LineClosed(Event):
    """A line's cubes went to the supply, and its cards were discarded."""

    type = "line_closed"
    public = ("line",)
    line: LineNumber


@effect
def _closed(game: Draft, event: LineClosed) -> None:
    _set_line(game, event.line, None)


@dataclass(frozen=True, slots=True)
class SequencesShuffled(Event):
    """The discarded sequence cards became a new deck."""

    type = "sequences_shuffled"
    deck: tuple[SequenceCard, ...] = field(repr=False)


@effect
def _shuffled(game: Draft, event: SequencesShuffled) -> None:
    game.change(Bench, deck=event.deck, discard=(), refills=Bench.of(game).refills + 1)


@dataclass(frozen=True, slots=True)
class SequencesReshuffled(Event):
    """A fork shuffled the sequence deck again."""

    type = "sequences_reshuffled"
    deck: tuple[SequenceCard, ...] = field(repr=False)


@effect
def _reshuffled(game: Draft, event: SequencesReshuffled) -> None:
    game.change(Bench, deck=event.deck)


@dataclass(frozen=True, slots=True)
class SequenceShown(Event):
    """The top sequence card was turned."""

    type = "sequence_shown"
    public = ("card",)
    turns_up_a_card = True
    card: SequenceCard


@effect
def _shown(game: Draft, event: SequenceShown) -> None:
    game.change(Bench, deck=without_item(Bench.of(game).deck, event.card), shown=event.card)


@dataclass(frozen=True, slots=True)
class SequencePlaced(Event):
    """The card that was shown lies on a line, which is `now` so."""

    type = "sequence_placed"
    public = ("card", "line", "now")
    card: SequenceCard
    line: LineNumber
    now: Line


@effect
def _placed(game: Draft, event: SequencePlaced) -> None:
    game.change(Bench, shown=None)
    _set_line(game, event.line, event.now)


@dataclass(frozen=True, slots=True)
class SequenceDiscarded(Event):
    """The card that was shown was not wanted."""

    type = "sequence_discarded"
    public = ("card",)
    card: SequenceCard


@effect
def _discarded(game: Draft, event: SequenceDiscarded) -> None:
    game.change(Bench, shown=None, discard=(*Bench.of(game).discard, event.card))


@dataclass(frozen=True, slots=True)
class LabQuestionAsked(Event):
    """The game stops for a seat's answer about the lab."""

    type = "lab_question_asked"
    public = ("seat", "cdc")
    phase: str
    seat: Seat
    cdc: Annotated[bool, "Whether it is answered with the CDC's hand."] = False


@effect
def _asked(game: Draft, event: LabQuestionAsked) -> None:
    game.ask(Question(event.phase, (event.seat,), event.cdc))


@dataclass(frozen=True, slots=True)
class LabQuestionAnswered(Event):
    """The game goes on where it was."""

    type = "lab_question_answered"


@effect
def _answered(game: Draft, event: LabQuestionAnswered) -> None:
    game.close_question()


EVENTS = (
    *(LabOpened, ColorSeen, SampleSent, DishProcessed, LineCharacterized, LineTested, LineFilled),
    *(LineClosed, SequencesShuffled, SequenceShown, SequencePlaced, SequenceDiscarded),
    *(LabQuestionAsked, LabQuestionAnswered, SequencesReshuffled),
)
