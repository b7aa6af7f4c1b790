"""How a game with manual draws stops for a card.

The rules run as ever. When one turns up a card that has no name yet, all that it did is dropped and
the card is asked for; then it runs again from its beginning, with one more name.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from ..core.commands import Command
from ..core.events import Event
from ..core.pieces import Phase, Seat
from ..core.reveals import REVEAL, AnyCard, AwaitedCard, NamedCard, Purpose
from .counting import Cards
from .draft import Draft, effect
from .state import Question

Choices = Callable[[Cards], tuple[set[str], set[str]]]
"""From the cards named so far: those to expect next, and all that could come."""


@dataclass(frozen=True, slots=True)
class Suspended:
    """A move that was made, and takes effect once its cards are named."""

    seat: int
    command: Command
    phase: Phase | None


@dataclass(frozen=True, slots=True)
class CardAwaited(Event):
    """The game stops until a card is named. The view's `reveal` says which."""

    type = "card_awaited"
    awaited: AwaitedCard
    move: Suspended | None = None


@effect
def _awaited(game: Draft, event: CardAwaited) -> None:
    game.ask(Question(REVEAL, (event.awaited.seat,), event))


@dataclass(frozen=True, slots=True)
class CardNamed(Event):
    """The people said which card they turned up."""

    type = "card_named"
    public = ("purpose", "seat", "card", "expected", "count")
    turns_up_a_card = True
    purpose: Purpose
    seat: Annotated[Seat, "Whose hand is dealt, or else whose turn it is."]
    card: AnyCard
    expected: Annotated[bool, "If not, what is known of its deck is mended."]
    count: Annotated[int, "The cubes that a first infection gets; else 0."]


@effect
def _named(game: Draft, event: CardNamed) -> None:
    game.close_question()
    game.waiting_for = ()


class _Unnamed(Exception):
    def __init__(self, awaited: AwaitedCard) -> None:
        self.awaited = awaited


class Names:
    def __init__(self, named: tuple[NamedCard, ...]) -> None:
        self._named, self._taken = named, 0

    def take(self, purpose: Purpose, seat: int, count: int, choices: Choices) -> Cards:
        cards = tuple(named.card for named in self._named[self._taken : self._taken + count])
        self._taken += count
        if len(cards) == count:
            return cards
        expected, possible = choices(cards)
        lists = tuple(sorted(expected)), tuple(sorted(possible - expected))
        raise _Unnamed(AwaitedCard(purpose, seat, len(cards) + 1, count, *lists, self._named))


def attempt(
    game: Draft, work: Callable[[Draft], None], named: tuple[NamedCard, ...] = ()
) -> AwaitedCard | None:
    """Does the work, or else none of it and tells which card it needs."""
    before, count = game.__dict__.copy(), len(game.events)
    game.names = Names(named)
    try:
        work(game)
    except _Unnamed as unnamed:
        game.__dict__, game.events[count:] = before, []
        return unnamed.awaited
    finally:
        game.names = None
    return None


def do_or_ask(
    game: Draft,
    work: Callable[[Draft], None],
    move: Suspended | None = None,
    named: tuple[NamedCard, ...] = (),
) -> None:
    if awaited := attempt(game, work, named):
        game.emit(CardAwaited(awaited, move))
