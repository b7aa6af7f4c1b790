"""What is chosen before a game starts. It is stored: a new field goes last, with a default."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Annotated, Literal

from . import brink_fields as brink
from . import pieces
from .board import City, Color
from .declarations import Between, Needs, Noun, Vocabulary
from .lab_fields import CdcInPosition, Counts, LabInPosition
from .pieces import REST_OF_DECK, Card, DiseaseState, EventCardId, RoleId, Seat

PLAYER_DECK_ENTRY = Vocabulary(
    "PlayerDeckEntry",
    "a player card",
    "A card of a position's player deck, or `...` for all that are named nowhere else.",
    *(pieces.CARD, (pieces.EPIDEMIC, REST_OF_DECK)),
    grows=True,
)
TALK = Vocabulary("Talk", "a way to talk", "Whether seats may talk.", ("free", "none"), grows=True)
DRAWS = Vocabulary(
    "Draws", "a way to draw", "With `manual`, people name each card.", ("seeded", "manual")
)

INFECTION_DECK_ENTRY = Vocabulary(
    "InfectionDeckEntry",
    "an infection card",
    "A card of a position's infection deck, or `...` for the cities named nowhere else.",
    *(pieces.INFECTION_CARD, (REST_OF_DECK,)),
    grows=True,
)

LONGEST_NAME, LONGEST_BOT_LABEL = 200, 4096
_BRINK = Needs("on_the_brink")
_PILE = Between(0, 100)
_DECK = (
    f'Top first. "{REST_OF_DECK}", at most once, stands for the cards named nowhere else; '
    "without it they are out of the game."
)
_Sizes = Annotated[tuple[Annotated[int, Between(1, 100)], ...] | None, _PILE]


@dataclass(frozen=True, slots=True)
class Variant:
    """The options that change the rules, which everybody may know."""

    epidemics: Annotated[int, "The difficulty."]
    event_cards: Annotated[tuple[EventCardId, ...], "The pool of event cards."]
    hands: Literal["open", "private"]
    consent: Literal["ask", "auto"]
    expansions: Annotated[tuple[Annotated[str, pieces.EXPANSION], ...], "Sorted by id."] = ()
    challenges: Annotated[tuple[Annotated[str, pieces.CHALLENGE], ...], "Sorted by id."] = ()
    talk: Annotated[Literal["free", "none"], TALK] = "free"
    event_count: Annotated[int | None, "How many of the pool are in use; which, is secret."] = None
    mode: Annotated[str, pieces.MODE] = "standard"
    draws: Annotated[Literal["seeded", "manual"], DRAWS] = "seeded"

    @property
    def parts(self) -> tuple[str, ...]:
        """The ids of its expansions, its challenges and its mode, unless that is the standard."""
        modes = () if self.mode == "standard" else (self.mode,)
        return (*self.expansions, *self.challenges, *modes)

    def spelled_out(self) -> "Variant":
        """With `event_count` as a number, where None stands for all."""
        return _with_count(self) if self.event_count is None else self


@lru_cache(maxsize=256)
def _with_count(variant: Variant) -> Variant:
    return replace(variant, event_count=len(variant.event_cards))


@dataclass(frozen=True, slots=True)
class SeatChoice:
    """A seat as a game's creator sets it. Without a bot it is open."""

    role: Annotated[RoleId | None, "Without one, it is dealt from the seed."] = None
    # These two are only labels to the engine.
    bot: Annotated[str | None, Between(1, LONGEST_BOT_LABEL), "A name from `/v1/bots`."] = None
    name: Annotated[str | None, Between(1, LONGEST_NAME), "What to call the seat."] = None


@dataclass(frozen=True, slots=True)
class PositionSeat:
    """A seat in a position."""

    role: Annotated[RoleId, "The seat's role."]
    city: Annotated[City, "Where its pawn stands; by default, atlanta."] = pieces.STARTING_CITY
    hand: Annotated[tuple[Card, ...], _PILE, "Its cards, up to two over its limit."] = ()
    stored: Annotated[EventCardId | None, "The Contingency Planner's stored event."] = None
    samples: Annotated[Counts | None, _BRINK, "The Field Operative's cubes."] = None


@dataclass(frozen=True, slots=True)
class Position:
    """A game in the middle of a turn's actions: a puzzle, a test, a table game carried over."""

    seats: Annotated[
        tuple[PositionSeat, ...], Between(pieces.FEWEST_SEATS, pieces.MOST_SEATS), "The seats."
    ]
    active: Annotated[Seat, "Whose turn it is; by default, seat 0's."] = 0
    actions_left: Annotated[int | None, Between(0, 9), "By default, all of the turn's."] = None
    stations: Annotated[
        tuple[City, ...], Between(0, pieces.STATION_LIMIT), "By default, atlanta alone."
    ] = (pieces.STARTING_CITY,)
    outbreaks: Annotated[int, Between(0, pieces.LOSING_OUTBREAK - 1), "Outbreaks so far."] = 0
    epidemics_drawn: Annotated[
        int, Between(0, pieces.MOST_EPIDEMICS), "Epidemics so far, which set the rate."
    ] = 0
    cubes: Annotated[
        Mapping[City, Mapping[Color, Annotated[int, Between(0, pieces.CUBES_PER_CITY)]]],
        "By city, then color.",
    ] = field(default_factory=dict)
    diseases: Annotated[
        Mapping[Color, Annotated[DiseaseState, Noun("a disease's state")]], "By color."
    ] = field(default_factory=dict)
    player_deck: Annotated[tuple[Annotated[str, PLAYER_DECK_ENTRY], ...] | None, _PILE, _DECK] = (
        None
    )
    player_pile_sizes: Annotated[_Sizes, "Divides the player deck, from the top, into piles."] = (
        None
    )
    player_discard: Annotated[tuple[Card, ...], _PILE, "Oldest first."] = ()
    infection_deck: Annotated[
        tuple[Annotated[str, INFECTION_DECK_ENTRY], ...] | None, _PILE, _DECK
    ] = None
    infection_layer_sizes: Annotated[
        _Sizes, "Divides the infection deck, from the top, into layers."
    ] = None
    infection_discard: Annotated[tuple[pieces.InfectionCard, ...], _PILE, "Oldest first."] = ()
    used: Annotated[
        tuple[pieces.CommandType, ...] | None, _BRINK, _PILE, "This turn's once-a-turn commands."
    ] = None
    mobile_hospital: Annotated[bool | None, _BRINK, "Whether it is in force."] = None
    special_orders: Annotated[Seat | None, _BRINK, "The seat whose pawn is under orders."] = None
    lasting_events: Annotated[
        tuple[brink.LastingEventInPosition, ...] | None, _BRINK, _PILE, "Oldest first."
    ] = None
    virulent: Annotated[brink.VirulentInPosition | None, Needs("virulent_strain")] = None
    terrorist: Annotated[brink.TerroristInPosition | None, Needs("bio_terrorist")] = None
    lab: Annotated[LabInPosition | None, Needs("lab")] = None
    cdc: Annotated[CdcInPosition | None, Needs("solo")] = None
    epidemics_left: Annotated[
        int | None,
        Between(0, pieces.MOST_EPIDEMICS),
        f'The epidemics in the player deck\'s "{REST_OF_DECK}"; by default, all still to come.',
    ] = None
    regular_piles: Annotated[
        bool | None,
        "Whether the player deck is what is left of the set-up's piles, where the numbers allow "
        "it, and not cut afresh. By default, with manual draws.",
    ] = None
    removed: Annotated[
        tuple[Card, ...] | None, _PILE, "Event cards, and cities' infection cards, out of the game."
    ] = None


@dataclass(frozen=True, slots=True)
class Options:
    """A game's options with the defaults filled in. Those after `position` are for its host."""

    seats: tuple[SeatChoice, ...]
    variant: Variant
    seed: str = field(repr=False)
    position: Position | None = field(default=None, repr=False)
    move_seconds: float | None = None
    bot_seconds: float = 0
    listed: bool = False
    hints: bool = True
    slow: bool = False
