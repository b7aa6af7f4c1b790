"""Event cards that stay in force, in no hand or pile, until something ends them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, TypeVar

from ...core.brink_fields import LastingEvent
from ...core.events import Event
from ...core.options import Options, Position
from ...core.pieces import (
    Card,
    EventCardId,
    Seat,
)
from ...core.view import View
from ...rules.content import Content
from ...rules.draft import Draft, effect
from ...rules.event_card import EventCard
from ...rules.hooks import Fault
from ...rules.rulebook import rulebook
from ...rules.state import Part, State

E = TypeVar("E", bound=Any)


@dataclass(frozen=True)
class InForce(Part):
    cards: tuple[LastingEvent, ...] = ()


@dataclass(frozen=True, slots=True)
class LastingEventBegan(Event):
    """An event card is in force until `seat`'s next turn, or with none, until something else."""

    type = "lasting_event_began"
    public = ("card", "seat", "stored")
    card: EventCardId
    seat: Seat | None
    stored: bool


@effect
def _began(game: Draft, event: LastingEventBegan) -> None:
    game.player_discard = tuple(card for card in game.player_discard if card != event.card)
    game.spent_events = tuple(card for card in game.spent_events if card != event.card)
    lasting = LastingEvent(event.card, event.seat, event.stored)
    game.change(InForce, cards=(*InForce.of(game).cards, lasting))


@dataclass(frozen=True, slots=True)
class LastingEventEnded(Event):
    """An event card is no longer in force. It is discarded or, if stored, leaves the game."""

    type = "lasting_event_ended"
    public = ("card", "stored")
    card: EventCardId
    stored: bool


@effect
def _ended(game: Draft, event: LastingEventEnded) -> None:
    game.change(InForce, cards=tuple(e for e in InForce.of(game).cards if e.card != event.card))
    if event.stored:
        game.spent_events += (event.card,)
    else:
        game.player_discard += (event.card,)


class LastingEventCard(EventCard[E]):
    always_has_a_use = True
    lasts_a_round: ClassVar[bool] = True

    def uses(self, state: State, holder: int | None) -> Sequence[E]:
        return (self.command(holder),)

    def take_effect(self, game: Draft, owner: int, command: E) -> None:
        seat = game.active if self.lasts_a_round else None
        game.emit(LastingEventBegan(self.id, seat, stored=self.id in game.spent_events))

    def in_force(self, state: State) -> LastingEvent | None:
        if InForce not in state.parts:
            return None
        return next((e for e in InForce.of(state).cards if e.card == self.id), None)


class LastingEvents(Content):
    events = (LastingEventBegan, LastingEventEnded)

    def on_turn_start(self, game: Draft) -> None:
        for lasting in InForce.of(game).cards:
            if lasting.seat == game.active:
                game.emit(LastingEventEnded(lasting.card, lasting.stored))

    def faults(self, options: Options) -> Iterator[Fault]:
        book, position = rulebook(options.variant), options.position
        for lasting in (position.lasting_events or ()) if position else ():
            card = book.event_cards[lasting.card]
            if not isinstance(card, LastingEventCard):
                yield "position.lasting_events", f"{card.id} does not last"
            elif card.lasts_a_round != (lasting.seat is not None):
                needs = "needs a" if card.lasts_a_round else "takes no"
                yield "position.lasting_events", f"{card.id} {needs} seat"

    def cards_named(self, position: Position) -> Iterable[Card]:
        return [lasting.card for lasting in position.lasting_events or ()]

    def on_start(self, game: Draft, position: Position, dealt: bool) -> None:
        for lasting in position.lasting_events or ():
            game.emit(LastingEventBegan(lasting.card, lasting.seat, lasting.stored))

    def show(self, state: State, viewer: int | None, fields: dict[str, Any]) -> None:
        fields["lasting_events"] = InForce.of(state).cards

    def sample(self, game: Draft, view: View, rng: Random) -> None:
        game.change(InForce, cards=view.lasting_events)

    def cards_in_sight(self, view: View) -> Iterable[Card]:
        return [lasting.card for lasting in view.lasting_events]
