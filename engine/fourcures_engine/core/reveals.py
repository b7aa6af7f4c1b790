"""What a game with manual draws asks of the people who hold the real cards."""

from dataclasses import dataclass
from typing import Annotated

from .brink_fields import VIRULENT_CARD
from .declarations import Vocabulary
from .lab_fields import SEQUENCE_CARD
from .pieces import CARD, EPIDEMIC, INFECTION_CARD, STARTING_CUBES, Seat

REVEAL = "reveal"
ANY_CARD = Vocabulary(
    "AnyCard",
    "a card",
    "A card of any deck.",
    *(CARD, (EPIDEMIC,), INFECTION_CARD, SEQUENCE_CARD, VIRULENT_CARD),
    grows=True,
)
AnyCard = Annotated[str, ANY_CARD]
OF_THE_INFECTION_DECK = ("first_infection", "infection", "look", "bottom")
OF_THE_PLAYER_DECK = ("first_discard", "hand", "cdc_hand", "draw")
PURPOSE = Vocabulary(
    "Purpose",
    "a purpose",
    "What a card is turned up for. `first_infection`, `first_discard`, `hand` and `cdc_hand` are "
    "the deal's; `look` is a Forecast's or the Troubleshooter's, and `bottom` the infection deck's "
    "lowest city.",
    *(OF_THE_INFECTION_DECK, OF_THE_PLAYER_DECK, ("sequence", "virulent")),
    grows=True,
)
Purpose = Annotated[str, PURPOSE]


@dataclass(frozen=True, slots=True)
class NamedCard:
    """A card that has been named, and takes effect with those that are still to come."""

    purpose: Purpose
    seat: Annotated[Seat, "Whose hand is dealt, or else whose turn it is."]
    card: AnyCard


@dataclass(frozen=True, slots=True)
class AwaitedCard:
    """The card that the people are to turn up and name."""

    purpose: Purpose
    seat: Annotated[Seat, "Whose hand is dealt, or else whose turn it is."]
    number: Annotated[int, "Which of `count` it is, from 1."]
    count: Annotated[int, "How many are turned up together."]
    expected: Annotated[tuple[AnyCard, ...], "What it can be, by counting cards."]
    unexpected: Annotated[tuple[AnyCard, ...], "The rest of that deck, which is accepted too."]
    named: Annotated[
        tuple[NamedCard, ...], "The cards just before it, which are yet to take effect."
    ]

    @property
    def starting_cubes(self) -> int:
        return STARTING_CUBES[self.number - 1] if self.purpose == "first_infection" else 0
