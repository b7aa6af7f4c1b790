"""The event cards that change the active seat's turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Self

from ...core import commands as cmd
from ...core import events as ev
from ...core.board import LINKS, Color
from ...core.events import Event
from ...core.options import Options, Position
from ...core.pieces import (
    Seat,
)
from ...core.refusals import Refusal
from ...core.view import View
from ...rules import movement
from ...rules.draft import Draft, effect
from ...rules.effects import take_cubes, why_held
from ...rules.event_card import EventCard
from ...rules.hooks import Fault
from ...rules.rule import (
    Amendment,
)
from ...rules.state import Part, State
from . import commands as own
from .lasting import LastingEventCard

BORROWED_ACTIONS = 2


@dataclass(frozen=True)
class ThisTurn(Part):
    mobile_hospital: bool = False
    special_orders: int | None = None

    def in_next_turn(self) -> Self:
        return type(self)()


@dataclass(frozen=True, slots=True)
class ActionsGranted(Event):
    """The turn has more actions, and goes back to them if they were over."""

    type = "actions_granted"
    public = ("actions_left",)
    actions_left: ev.ActionsLeft


@effect
def _actions_granted(game: Draft, event: ActionsGranted) -> None:
    game.actions_left = event.actions_left
    game.enter(game.acting_step)


@dataclass(frozen=True, slots=True)
class MobileHospitalOpened(Event):
    """Mobile Hospital is in force for the rest of the turn."""

    type = "mobile_hospital_opened"


@effect
def _mobile_hospital_opened(game: Draft, event: MobileHospitalOpened) -> None:
    game.change(ThisTurn, mobile_hospital=True)


@dataclass(frozen=True, slots=True)
class OrdersGiven(Event):
    """The active seat may move this pawn for the rest of the turn."""

    type = "orders_given"
    public = ("pawn",)
    pawn: Seat


@effect
def _orders_given(game: Draft, event: OrdersGiven) -> None:
    game.change(ThisTurn, special_orders=event.pawn)


class BorrowedTime(EventCard[own.BorrowedTime]):
    command = own.BorrowedTime
    always_has_a_use = True
    events = (ActionsGranted,)

    def steps(self, usual: set[str]) -> set[str]:
        return {"actions", "before_draw", "cdc"}

    def uses(self, state: State, holder: int | None) -> Sequence[own.BorrowedTime]:
        return (own.BorrowedTime(holder),)

    def take_effect(self, game: Draft, owner: int, command: own.BorrowedTime) -> None:
        game.emit(ActionsGranted(game.actions_left + BORROWED_ACTIONS))


class CommercialTravelBan(LastingEventCard[own.CommercialTravelBan]):
    command = own.CommercialTravelBan

    def rate_in_force(self, state: State, rate: int) -> int:
        return 1 if self.in_force(state) else rate


def _colors_on_arrival(state: State, command: cmd.Travel) -> list[Color] | None:
    """What a drive under Mobile Hospital will find, after its role has acted; else None."""
    if not isinstance(command, cmd.Drive) or command.pawn is not None:
        return None
    if not ThisTurn.of(state).mobile_hospital:
        return None
    clears = state.role(state.active).clears_cured_cubes
    here = sorted(state.cubes.get(command.to, ()))
    return [color for color in here if not clears or state.diseases[color] == "active"]


class _DrivesTakeACube(Amendment[cmd.Travel]):
    amends = (movement.Travel,)

    def offers(self, state: State, seat: int, offers: Sequence[cmd.Travel]) -> Sequence[cmd.Travel]:
        if not ThisTurn.of(state).mobile_hospital:
            return offers
        amended: list[cmd.Travel] = []
        for offer in offers:
            colors = _colors_on_arrival(state, offer) or ()
            amended += (
                [cmd.Drive(offer.to, None, c) for c in colors] if len(colors) > 1 else [offer]
            )
        return amended

    def listed_form(self, state: State, command: cmd.Travel) -> cmd.Travel:
        names_the_only = [getattr(command, "color", None)] == _colors_on_arrival(state, command)
        return cmd.Drive(command.to) if names_the_only else command

    def why_not(self, state: State, seat: int, command: cmd.Travel) -> Refusal | None:
        colors = _colors_on_arrival(state, command)
        if colors and command.to in LINKS[state.pawns[seat]] and not why_held(state, seat):
            return Refusal("name_a_color", city=command.to, colors=colors)
        return None

    def after(self, game: Draft, seat: int, command: cmd.Travel) -> None:
        if colors := _colors_on_arrival(game, command):
            color = getattr(command, "color", None) or colors[0]
            take_cubes(game, command.to, color)
            for on_treatment in game.rules.hooks.on_treatment:
                on_treatment(game, command.to, color)


class MobileHospital(EventCard[own.MobileHospital]):
    command = own.MobileHospital
    events = (MobileHospitalOpened,)
    amendments = (_DrivesTakeACube(),)

    def steps(self, usual: set[str]) -> set[str]:
        return {"actions"}

    def uses(self, state: State, holder: int | None) -> Sequence[own.MobileHospital]:
        return () if ThisTurn.of(state).mobile_hospital else (own.MobileHospital(holder),)

    def why_no_use(self, state: State, command: own.MobileHospital) -> Refusal:
        return Refusal("already_in_force", card=self.id)

    def take_effect(self, game: Draft, owner: int, command: own.MobileHospital) -> None:
        game.emit(MobileHospitalOpened())

    def on_start(self, game: Draft, position: Position, dealt: bool) -> None:
        if position.mobile_hospital:
            game.emit(MobileHospitalOpened())

    def show(self, state: State, viewer: int | None, fields: dict[str, Any]) -> None:
        fields["mobile_hospital"] = ThisTurn.of(state).mobile_hospital

    def sample(self, game: Draft, view: View, rng: Random) -> None:
        game.change(ThisTurn, mobile_hospital=view.mobile_hospital)


class SpecialOrders(EventCard[own.SpecialOrders]):
    command = own.SpecialOrders
    events = (OrdersGiven,)

    def steps(self, usual: set[str]) -> set[str]:
        return {"actions"}

    def uses(self, state: State, holder: int | None) -> Sequence[own.SpecialOrders]:
        pawns = () if self.pawns_under_orders(state) else state.teammates(state.active)
        return [own.SpecialOrders(pawn, holder) for pawn in pawns]

    def why_no_use(self, state: State, command: own.SpecialOrders) -> Refusal:
        if self.pawns_under_orders(state):
            return Refusal("already_in_force", card=self.id)
        return Refusal("name_another_pawn", seat=command.pawn)

    def take_effect(self, game: Draft, owner: int, command: own.SpecialOrders) -> None:
        game.emit(OrdersGiven(command.pawn))

    def pawns_under_orders(self, state: State) -> Sequence[int]:
        pawn = ThisTurn.of(state).special_orders
        return () if pawn is None else (pawn,)

    def faults(self, options: Options) -> Iterator[Fault]:
        if options.position and options.position.special_orders == options.position.active:
            yield "position.special_orders", "name another seat than the active one"

    def on_start(self, game: Draft, position: Position, dealt: bool) -> None:
        if position.special_orders is not None:
            game.emit(OrdersGiven(position.special_orders))

    def show(self, state: State, viewer: int | None, fields: dict[str, Any]) -> None:
        fields["special_orders"] = ThisTurn.of(state).special_orders

    def sample(self, game: Draft, view: View, rng: Random) -> None:
        game.change(ThisTurn, special_orders=view.special_orders)
