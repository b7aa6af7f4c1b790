"""What happens to the CDC."""

from dataclasses import dataclass
from typing import Annotated

from ....core import events as ev
from ....core.events import Event
from ....core.pieces import (
    EPIDEMIC,
    SPARE_HAND,
    Card,
    RoleId,
    Seat,
)
from ....rules.draft import Draft, effect
from ....rules.state import Part

CDC_STEP = "cdc"


@dataclass(frozen=True)
class Retired(Part):
    roles: tuple[RoleId, ...] = ()


@dataclass(frozen=True, slots=True)
class CdcSeated(Event):
    """The CDC has its first cards."""

    type = "cdc_seated"
    public = ("cards",)
    cards: tuple[Card, ...]


@effect
def _seated(game: Draft, event: CdcSeated) -> None:
    game.hands, game.known = (*game.hands, event.cards), (*game.known, ())
    game.index_hands()


@dataclass(frozen=True, slots=True)
class CdcTurnStarted(Event):
    """The CDC has its action."""

    type = "cdc_turn_started"
    public = ("actions_left",)
    actions_left: ev.ActionsLeft


@effect
def _turn_started(game: Draft, event: CdcTurnStarted) -> None:
    game.acting_step, game.actions_left = CDC_STEP, event.actions_left
    game.enter(CDC_STEP)


@dataclass(frozen=True, slots=True)
class CdcDrew(Event):
    """The CDC drew a player card."""

    type = "cdc_drew"
    public = ("cards", "epidemics", "mutations")
    turns_up_a_card = True
    cards: Annotated[tuple[Card, ...], "Those that joined its hand."]
    epidemics: int
    mutations: tuple[Card, ...]


@effect
def _drew(game: Draft, event: CdcDrew) -> None:
    game.draw(SPARE_HAND, event.cards + (EPIDEMIC,) * event.epidemics, event.mutations)


@dataclass(frozen=True, slots=True)
class CdcDiscarded(Event):
    """The CDC paid cards, or shed one to its limit."""

    type = "cdc_discarded"
    public = ("cards",)
    cards: tuple[Card, ...]


@effect
def _discarded(game: Draft, event: CdcDiscarded) -> None:
    game.take_from_hand(SPARE_HAND, event.cards)
    game.player_discard += event.cards


@dataclass(frozen=True, slots=True)
class CardsExchanged(Event):
    """The CDC gave the seat one card and took another."""

    type = "cards_exchanged"
    public = ("seat", "given", "taken")
    seat: Seat
    given: Card
    taken: Card


@effect
def _exchanged(game: Draft, event: CardsExchanged) -> None:
    for giver, taker, card in (
        (SPARE_HAND, event.seat, event.given),
        (event.seat, SPARE_HAND, event.taken),
    ):
        game.take_from_hand(giver, [card])
        game.add_to_hand(taker, [card])
    game.make_known(event.seat, [event.given])


@dataclass(frozen=True, slots=True)
class RolesRetired(Event):
    """These are now the roles that only New Assignment can bring back."""

    type = "roles_retired"
    public = ("roles",)
    roles: tuple[RoleId, ...]


@effect
def _retired(game: Draft, event: RolesRetired) -> None:
    game.change(Retired, roles=event.roles)


EVENTS = (CdcSeated, CdcTurnStarted, CdcDrew, CdcDiscarded, CardsExchanged, RolesRetired)
