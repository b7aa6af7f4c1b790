"""The event cards that give a seat a role or a card."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Self

from ...core.board import COLOR_OF, city_cards
from ...core.events import Event
from ...core.pieces import (
    SPARE_HAND,
    Card,
    RoleId,
    Seat,
)
from ...core.refusals import Refusal
from ...core.view import View
from ...rules.draft import Draft, effect, with_item, without_item
from ...rules.effects import clear_cured_cubes
from ...rules.event_card import EventCard
from ...rules.rule import (
    shared,
)
from ...rules.state import Part, State
from . import commands as own
from .roles import GENERALIST, CardRetrieved
from .samples import return_all_samples
from .turn_cards import ActionsGranted


@dataclass(frozen=True)
class ExtraAction(Part):
    had: bool = False
    """Whether the active seat has given up the Generalist this turn."""

    def in_next_turn(self) -> Self:
        return type(self)()


@dataclass(frozen=True, slots=True)
class RoleChanged(Event):
    """A seat has another role. An event card that it stored leaves the game."""

    type = "role_changed"
    public = ("seat", "role", "previous")
    seat: Seat
    role: RoleId
    previous: RoleId


@effect
def _role_changed(game: Draft, event: RoleChanged) -> None:
    game.roles = with_item(game.roles, event.seat, event.role)
    if event.seat == game.active and event.previous == GENERALIST.id:
        game.change(ExtraAction, had=True)
    if stored := game.stored[event.seat]:
        game.stored = with_item(game.stored, event.seat, None)
        game.spent_events += (stored,)
        game.index_hands()


@dataclass(frozen=True, slots=True)
class CardRetrievedForCdc(Event):
    """A city card went from the discard pile to the CDC."""

    type = "card_retrieved_for_cdc"
    public = ("card",)
    card: Card


@effect
def _card_retrieved_for_cdc(game: Draft, event: CardRetrievedForCdc) -> None:
    game.player_discard = without_item(game.player_discard, event.card)
    game.add_to_hand(SPARE_HAND, [event.card])


def _was_generalist(state: State) -> bool:
    return ExtraAction.of(state).had or state.roles[state.active] == GENERALIST.id


def change_role(game: Draft, seat: int, role: RoleId) -> None:
    in_time = seat == game.active and game.step in ("actions", "before_draw")
    gains_action = role == GENERALIST.id and in_time and not _was_generalist(game)
    return_all_samples(game, seat)
    game.emit(RoleChanged(seat, role, game.roles[seat]))
    if gains_action:
        game.emit(ActionsGranted(game.actions_left + 1))
    clear_cured_cubes(game, seat)


class NewAssignment(EventCard[own.NewAssignment]):
    command = own.NewAssignment
    always_has_a_use = True
    events = (RoleChanged,)

    def uses(self, state: State, holder: int | None) -> Sequence[own.NewAssignment]:
        roles = state.rules.free_roles(state.roles)
        return [shared(own.NewAssignment, seat, r, holder) for seat in state.players for r in roles]

    def why_no_use(self, state: State, command: own.NewAssignment) -> Refusal:
        return Refusal("role_not_free", role=command.role)

    def concerns(self, command: own.NewAssignment) -> int:
        return command.seat

    def take_effect(self, game: Draft, owner: int, command: own.NewAssignment) -> None:
        change_role(game, command.seat, command.role)

    def show(self, state: State, viewer: int | None, fields: dict[str, Any]) -> None:
        fields["was_generalist"] = _was_generalist(state)

    def sample(self, game: Draft, view: View, rng: Random) -> None:
        game.change(ExtraAction, had=view.was_generalist)


class ReexaminedResearch(EventCard[own.ReexaminedResearch]):
    command = own.ReexaminedResearch
    events = (CardRetrievedForCdc,)

    def uses(self, state: State, holder: int | None) -> Sequence[own.ReexaminedResearch]:
        cards = sorted(city_cards(state.player_discard))
        takers: list[tuple[int | None, bool | None]] = [(seat, None) for seat in state.players]
        if len(state.hands) > len(state.roles):
            takers.append((None, True))
        return [
            shared(self.command, card, seat, holder, cdc) for seat, cdc in takers for card in cards
        ]

    def has_a_use(self, state: State) -> bool:
        return not COLOR_OF.keys().isdisjoint(state.player_discard)

    def why_no_use(self, state: State, command: own.ReexaminedResearch) -> Refusal:
        if command.card not in city_cards(state.player_discard):
            return Refusal("not_a_discarded_city", card=command.card)
        if command.cdc:
            return Refusal("field_not_allowed", field="cdc" if command.seat is None else "seat")
        return Refusal("field_needed", field="seat")

    def concerns(self, command: own.ReexaminedResearch) -> int | None:
        return command.seat

    def take_effect(self, game: Draft, owner: int, command: own.ReexaminedResearch) -> None:
        seat, card = command.seat, command.card
        game.emit(CardRetrievedForCdc(card) if seat is None else CardRetrieved(seat, card))
