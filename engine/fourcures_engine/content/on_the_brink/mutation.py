"""The Mutation challenge."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from ...core import events as ev
from ...core.board import CITIES, City
from ...core.chance import shuffle
from ...core.commands import Command
from ...core.events import Event
from ...core.options import Options, Position
from ...core.pieces import (
    CARD,
    INFECTION_CARD,
    Card,
    InfectionCard,
)
from ...core.refusals import Refusal
from ...core.view import View
from ...rules import draws, infection
from ...rules.draft import Draft, effect, without_item
from ...rules.phase import Step
from ...rules.rule import (
    Rule,
)
from ...rules.state import State
from . import commands as own
from .purple import PURPLE, PurpleChallenge

MUTATION_CARDS = ("mutation_1", "mutation_2")
MUTATION_EVENTS = ("mutation_intensifies", "mutation_spreads", "mutation_threatens")


@dataclass(frozen=True, slots=True)
class MutationCardDrawn(Event):
    """The top infection card was a Mutation card."""

    type = "mutation_card_drawn"
    public = ("card",)
    card: InfectionCard


@effect
def _mutation_card_drawn(game: Draft, event: MutationCardDrawn) -> None:
    game.discard_infection_card(event.card)
    game.infections_drawn += 1
    game.enter("before_infection")


@dataclass(frozen=True, slots=True)
class BottomCardDrawn(Event):
    """The lowest city of the infection deck was turned, for purple."""

    type = "bottom_card_drawn"
    public = ("city",)
    turns_up_a_card = True
    city: City


@effect
def _bottom_card_drawn(game: Draft, event: BottomCardDrawn) -> None:
    game.discard_infection_card(event.city)


@dataclass(frozen=True, slots=True)
class MutationResolved(Event):
    """A Mutation event takes effect, and is discarded."""

    type = "mutation_resolved"
    public = ("card",)
    card: Card


@effect
def _mutation_resolved(game: Draft, event: MutationResolved) -> None:
    game.mutations_pending = without_item(game.mutations_pending, event.card)
    game.player_discard += (event.card,)
    game.go_on_from_draw()


def _infect_from_bottom(game: Draft, count: int) -> None:
    spreads = game.status == "playing" and game.diseases[PURPLE] != "eradicated"
    if spreads and (city := draws.lowest_city(game)):
        game.emit(BottomCardDrawn(city))
        infection.infect(game, city, PURPLE, count)


def _resolve(game: Draft, card: Card) -> None:
    game.emit(MutationResolved(card))
    if card == "mutation_intensifies":
        for city in [city for city in CITIES if game.count(city, PURPLE) == 2]:
            infection.infect(game, city, PURPLE, 1)
    else:
        for count in (3,) if card == "mutation_threatens" else (1, 1, 1):
            _infect_from_bottom(game, count)


class MutationOrder(Step):
    id = "mutation_order"
    defers_discards = True
    takes_any_event_card = False

    def waits_for(self, state: State) -> tuple[int, ...]:
        return (state.active,)

    def go_on(self, game: Draft) -> None:
        raise AssertionError("only an answer ends this step")

    def safe_answer(self, view: View) -> Command:
        return view.legal[0]


class ResolveMutation(Rule[own.ResolveMutation]):
    commands = (own.ResolveMutation,)
    phases = (MutationOrder.id,)

    def offers(self, state: State, seat: int) -> Sequence[own.ResolveMutation]:
        return [own.ResolveMutation(card) for card in state.mutations_pending]

    def why_not(self, state: State, seat: int, command: own.ResolveMutation) -> Refusal:
        return Refusal("not_a_pending_mutation", cards=state.mutations_pending)

    def perform(self, game: Draft, seat: int, command: own.ResolveMutation) -> None:
        _resolve(game, command.card)


class Mutation(PurpleChallenge):
    id = "mutation"
    excludes: ClassVar[tuple[str, ...]] = ("bio_terrorist",)
    words = {INFECTION_CARD: MUTATION_CARDS, CARD: MUTATION_EVENTS}  # noqa: RUF012
    events = (MutationCardDrawn, BottomCardDrawn, MutationResolved)
    new_phases = (MutationOrder(),)
    rules = (ResolveMutation(),)
    cubes_per_card: ClassVar[int] = 1

    def on_infection_card(self, game: Draft, card: InfectionCard) -> None:
        if card in MUTATION_CARDS:
            game.emit(MutationCardDrawn(card))
            _infect_from_bottom(game, self.cubes_per_card)
        else:
            super().on_infection_card(game, card)

    def resolve_drawn_card(self, game: Draft) -> None:
        if len(game.mutations_pending) > 1:
            game.emit(ev.StepChanged(MutationOrder.id))
        else:
            _resolve(game, game.mutations_pending[0])

    def finish_deal(self, options: Options, position: Position) -> Position:
        cards = (*(position.player_deck or ()), *MUTATION_EVENTS)
        return replace(
            position,
            player_deck=shuffle(options.seed, cards, "mutation"),
            infection_discard=MUTATION_CARDS + position.infection_discard,
        )

    def complete_position(self, position: Position) -> Position:
        named = (*(position.infection_deck or ()), *position.infection_discard)
        unnamed = [card for card in MUTATION_CARDS if card not in named]
        return replace(position, infection_discard=(*unnamed, *position.infection_discard))
