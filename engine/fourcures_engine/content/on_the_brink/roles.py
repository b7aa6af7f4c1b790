"""On the Brink's roles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...core import events as ev
from ...core.board import CITIES, COLOR_OF
from ...core.events import Event
from ...core.options import Options, Position
from ...core.pieces import (
    Card,
    Seat,
)
from ...core.refusals import Refusal
from ...core.requests import DeclinedRequest
from ...play.faults import repeated
from ...rules import infection
from ...rules.content import Content
from ...rules.draft import Draft, effect, without_item
from ...rules.draws import top_infection_cards
from ...rules.effects import take_cubes
from ...rules.hooks import Fault
from ...rules.role import Role
from ...rules.rule import (
    Action,
    FreeAction,
    shared,
)
from ...rules.state import State
from . import commands as own
from .samples import CuresWithSamples, ReturnSample, TakeSample


@dataclass(frozen=True, slots=True)
class CardRetrieved(Event):
    """A city card went from the discard pile to a hand."""

    type = "card_retrieved"
    public = ("seat", "card")
    seat: Seat
    card: Card


@effect
def _card_retrieved(game: Draft, event: CardRetrieved) -> None:
    game.player_discard = without_item(game.player_discard, event.card)
    game.add_to_hand(event.seat, [event.card])
    game.make_known(event.seat, [event.card])


@dataclass(frozen=True, slots=True)
class InfectionCardsShown(Event):
    """The top infection cards were shown to the table, and stay as they lie."""

    type = "infection_cards_shown"
    public = ("seat", "cards")
    turns_up_a_card = True
    seat: Seat
    cards: ev.TopCards


@effect
def _infection_cards_shown(game: Draft, event: InfectionCardsShown) -> None:
    game.show_infection_cards(len(event.cards))


class RetrieveCard(Action[own.RetrieveCard]):
    commands = (own.RetrieveCard,)
    once_a_turn = True

    def offers(self, state: State, seat: int) -> Sequence[own.RetrieveCard]:
        return (own.RetrieveCard(),) if state.pawns[seat] in state.player_discard else ()

    def why_not(self, state: State, seat: int, command: own.RetrieveCard) -> Refusal:
        return Refusal("not_a_discarded_city", card=state.pawns[seat])

    def perform(self, game: Draft, seat: int, command: own.RetrieveCard) -> None:
        game.emit(CardRetrieved(seat, game.pawns[seat]))


class AcquireCard(FreeAction[own.AcquireCard]):
    commands = (own.AcquireCard,)
    once_a_turn = True

    def offers(self, state: State, seat: int) -> Sequence[own.AcquireCard]:
        return [
            shared(own.AcquireCard, card, other)
            for other in state.teammates(seat)
            if state.pawns[other] == state.pawns[seat]
            for card in state.hands[other]
            if card in COLOR_OF
        ]

    def why_not(self, state: State, seat: int, command: own.AcquireCard) -> Refusal:
        if command.seat == seat:
            return Refusal("hand_over_to_self")
        if state.pawns[command.seat] != state.pawns[seat]:
            return Refusal("not_together", seat=command.seat, city=state.pawns[command.seat])
        if command.card not in COLOR_OF:
            return Refusal("not_a_city_card", card=command.card)
        return Refusal("teammate_lacks_card", seat=command.seat, card=command.card)

    def perform(self, game: Draft, seat: int, command: own.AcquireCard) -> None:
        game.emit(ev.CardHandedOver(command.seat, seat, command.card))

    def partners(self, seat: int, command: own.AcquireCard) -> tuple[int, ...]:
        return (command.seat,)

    def cards_shown(
        self, state: State, seat: int, command: own.AcquireCard
    ) -> list[tuple[int, Card]]:
        return [(command.seat, command.card)]

    def cards_it_would_list(self, state: State, seat: int, teammate: int) -> Sequence[Card]:
        kind = own.AcquireCard.type
        barred = kind in state.used or DeclinedRequest(seat, kind, teammate) in state.declined
        return () if barred or state.pawns[teammate] != state.pawns[seat] else CITIES


def _thin_out(game: Draft, seat: int) -> None:
    city = game.pawns[seat]
    for color, count in sorted(game.cubes.get(city, {}).items()):
        if count >= 2:
            take_cubes(game, city, color)


def _look_ahead(game: Draft, seat: int) -> None:
    if cards := top_infection_cards(game, infection.rate_in_force(game)):
        game.emit(InfectionCardsShown(seat, cards))


ARCHIVIST = Role("archivist", hand_limit=8, rules=(RetrieveCard(),))
CONTAINMENT_SPECIALIST = Role("containment_specialist", on_arrival=_thin_out)
EPIDEMIOLOGIST = Role("epidemiologist", rules=(AcquireCard(),))
FIELD_OPERATIVE = Role(
    "field_operative", rules=(TakeSample(), ReturnSample()), amendments=(CuresWithSamples(),)
)
GENERALIST = Role("generalist", actions=5)
TROUBLESHOOTER = Role("troubleshooter", keeps_direct_flight_card=True, on_turn_start=_look_ahead)

ROLES = (
    *(ARCHIVIST, CONTAINMENT_SPECIALIST, EPIDEMIOLOGIST),
    *(FIELD_OPERATIVE, GENERALIST, TROUBLESHOOTER),
)


class RolePowers(Content):
    """What the roles need besides themselves."""

    events = (CardRetrieved, InfectionCardsShown)

    def faults(self, options: Options) -> Iterator[Fault]:
        for power in repeated((options.position and options.position.used) or ()):
            yield "position.used", f"{power} is there twice"

    def on_start(self, game: Draft, position: Position, dealt: bool) -> None:
        for power in position.used or ():
            game.emit(ev.PowerUsed(game.active, power))
