"""What the Bio-Terrorist can do, and what the players can do to him."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar, TypeVar

from ....core import commands as cmd
from ....core import events as ev
from ....core.board import CITIES, COLOR_OF
from ....core.commands import Command
from ....core.refusals import Refusal
from ....rules import infection, movement, turn
from ....rules.draft import Draft
from ....rules.draws import top_infection_cards
from ....rules.rule import (
    Action,
    Rule,
    Unlisted,
    shared,
)
from ....rules.state import State
from .. import commands as own
from ..purple import PURPLE
from . import whereabouts as w
from .whereabouts import Whereabouts

C = TypeVar("C", bound=Command)


class _Move(Action[C]):
    """One of his three commands. `obstacle` holds for all of its kind."""

    phases = ("terrorist",)
    is_covert: ClassVar[bool] = False
    while_captured: ClassVar[bool] = False

    @abstractmethod
    def choices(self, state: State, me: Whereabouts) -> Sequence[C]: ...

    @abstractmethod
    def why_no_choice(self, state: State, me: Whereabouts, command: C) -> Refusal: ...

    def obstacle(self, me: Whereabouts, kind: str) -> Refusal | None:
        if me.standing == "captured" and not self.while_captured:
            return Refusal("you_are_captured")
        if me.standing == "spotted" and self.is_covert:
            return Refusal("you_are_spotted")
        if not me.actions_left and kind not in ("drive", "wait"):
            return Refusal("only_drive_or_wait")
        return None

    def offers(self, state: State, seat: int) -> Sequence[C]:
        me = Whereabouts.of(state)
        return () if self.obstacle(me, self.commands[0].type) else self.choices(state, me)

    def why_not(self, state: State, seat: int, command: C) -> Refusal:
        me = Whereabouts.of(state)
        return self.obstacle(me, command.type) or self.why_no_choice(state, me, command)

    def announcement(self, state: State, seat: int, command: C) -> ev.MoveMade:
        return w.SecretMoveMade(seat, command)


class _Trip(_Move[cmd.Travel]):
    def why_no_choice(self, state: State, me: Whereabouts, command: cmd.Travel) -> Refusal:
        if command.pawn is not None:
            return Refusal("not_your_pawn", seat=command.pawn)
        return movement.why_no_trip_from(state, me.city or "", command)


class Drive(_Trip):
    commands = (cmd.Drive,)

    def choices(self, state: State, me: Whereabouts) -> Sequence[cmd.Travel]:
        return movement.trips_from(me.city, None).drives

    def perform(self, game: Draft, seat: int, command: cmd.Travel) -> None:
        game.emit(w.TerroristMoved(seat, command.to))


class Fly(_Trip):
    commands = (cmd.DirectFlight, cmd.CharterFlight)

    def choices(self, state: State, me: Whereabouts) -> Sequence[cmd.Travel]:
        trips = movement.trips_from(me.city, None)
        charters = trips.charters if me.city in me.hand else ()
        return [*filter(None, map(trips.direct.get, me.hand)), *charters]

    def perform(self, game: Draft, seat: int, command: cmd.Travel) -> None:
        origin = Whereabouts.of(game).city
        card = origin if origin and isinstance(command, cmd.CharterFlight) else command.to
        game.emit(w.TerroristDiscarded(seat, (card,)))
        game.emit(w.TerroristFlew(seat, command.to, card))


class Wait(_Move[own.Wait]):
    commands = (own.Wait,)
    while_captured = True

    def choices(self, state: State, me: Whereabouts) -> Sequence[own.Wait]:
        return (own.Wait(),)

    def why_no_choice(self, state: State, me: Whereabouts, command: own.Wait) -> Refusal:
        raise AssertionError("he can always wait")

    def perform(self, game: Draft, seat: int, command: own.Wait) -> None:
        game.emit(w.TerroristMoved(seat, Whereabouts.of(game).city))


class DrawCard(_Move[own.DrawCard]):
    commands = (own.DrawCard,)
    while_captured = True

    def choices(self, state: State, me: Whereabouts) -> Sequence[own.DrawCard]:
        return (own.DrawCard(),) if state.infection_deck else ()

    def why_no_choice(self, state: State, me: Whereabouts, command: own.DrawCard) -> Refusal:
        return Refusal("deck_is_empty")

    def perform(self, game: Draft, seat: int, command: own.DrawCard) -> None:
        game.emit(w.TerroristDrew(seat, top_infection_cards(game, 1)[0]))


class InfectLocally(_Move[own.InfectLocally]):
    commands = (own.InfectLocally,)
    is_covert = once_a_turn = True

    def choices(self, state: State, me: Whereabouts) -> Sequence[own.InfectLocally]:
        return () if infection.protector(state, me.city or "", PURPLE) else (own.InfectLocally(),)

    def why_no_choice(self, state: State, me: Whereabouts, command: own.InfectLocally) -> Refusal:
        return Refusal("city_is_protected", city=me.city)

    def perform(self, game: Draft, seat: int, command: own.InfectLocally) -> None:
        city = Whereabouts.of(game).city or ""
        game.emit(w.TerroristTraced(seat, city))
        infection.infect(game, city, PURPLE, 1)


class InfectRemotely(_Move[own.InfectRemotely]):
    commands = (own.InfectRemotely,)
    is_covert = once_a_turn = True

    def choices(self, state: State, me: Whereabouts) -> Sequence[own.InfectRemotely]:
        return [own.InfectRemotely(c) for c in me.hand if not infection.protector(state, c, PURPLE)]

    def why_no_choice(self, state: State, me: Whereabouts, command: own.InfectRemotely) -> Refusal:
        if command.card in me.hand:
            return Refusal("city_is_protected", city=command.card)
        return Refusal("card_not_held", card=command.card)

    def perform(self, game: Draft, seat: int, command: own.InfectRemotely) -> None:
        game.emit(w.TerroristDiscarded(seat, (command.card,)))
        infection.infect(game, command.card, PURPLE, 1)


class Sabotage(_Move[own.Sabotage]):
    commands = (own.Sabotage,)
    is_covert = once_a_turn = True

    def choices(self, state: State, me: Whereabouts) -> Sequence[own.Sabotage]:
        if me.city is None or me.city not in state.stations:
            return ()
        return [own.Sabotage(card) for card in me.hand if COLOR_OF[card] == COLOR_OF[me.city]]

    def why_no_choice(self, state: State, me: Whereabouts, command: own.Sabotage) -> Refusal:
        if me.city is None or me.city not in state.stations:
            return Refusal("no_station", city=me.city, cities=state.stations)
        if command.card in me.hand:
            return Refusal("wrong_color", card=command.card, color=COLOR_OF[me.city])
        return Refusal("card_not_held", card=command.card)

    def perform(self, game: Draft, seat: int, command: own.Sabotage) -> None:
        city = Whereabouts.of(game).city or ""
        game.emit(w.TerroristDiscarded(seat, (command.card,)))
        game.emit(w.TerroristTraced(seat, city))
        game.emit(w.StationSabotaged(city))


class Escape(_Move[own.Escape]):
    commands = (own.Escape,)
    while_captured = True

    def choices(self, state: State, me: Whereabouts) -> Sequence[own.Escape]:
        return [own.Escape(card) for card in me.hand] if me.standing == "captured" else ()

    def why_no_choice(self, state: State, me: Whereabouts, command: own.Escape) -> Refusal:
        if me.standing != "captured":
            return Refusal("not_captured")
        return Refusal("card_not_held", card=command.card)

    def perform(self, game: Draft, seat: int, command: own.Escape) -> None:
        game.emit(w.TerroristDiscarded(seat, (command.card,)))
        game.emit(w.TerroristEscaped(seat, command.card))


class Hide(Rule[own.Hide]):
    commands = (own.Hide,)
    phases = ("hideout",)

    def offers(self, state: State, seat: int) -> Sequence[own.Hide]:
        return [shared(own.Hide, city) for city in CITIES]

    def why_not(self, state: State, seat: int, command: own.Hide) -> Refusal:
        raise AssertionError("he can hide anywhere")

    def announcement(self, state: State, seat: int, command: own.Hide) -> ev.MoveMade:
        return w.SecretMoveMade(seat, command)

    def perform(self, game: Draft, seat: int, command: own.Hide) -> None:
        game.emit(w.TerroristMoved(seat, command.city))
        game.emit(ev.StepChanged("actions"))
        turn.use_turn_start_power(game)


class Discard(Rule[cmd.Discard]):
    commands = (cmd.Discard,)
    phases = ("discard",)

    def offers(self, state: State, seat: int) -> Sequence[cmd.Discard]:
        return [cmd.Discard(card) for card in Whereabouts.of(state).hand]

    def why_not(self, state: State, seat: int, command: cmd.Discard) -> Refusal:
        return Refusal("card_not_held", card=command.card)

    def perform(self, game: Draft, seat: int, command: cmd.Discard) -> None:
        game.emit(w.TerroristDiscarded(seat, (command.card,)))


class Capture(Action[own.Capture]):
    commands = (own.Capture,)

    def offers(self, state: State, seat: int) -> Sequence[own.Capture]:
        return (own.Capture(),) if Whereabouts.of(state).city == state.pawns[seat] else ()

    def why_not(self, state: State, seat: int, command: own.Capture) -> Refusal:
        return Refusal("nobody_to_capture", city=state.pawns[seat])

    def perform(self, game: Draft, seat: int, command: own.Capture) -> None:
        game.emit(w.TerroristCaptured(seat))
        discard_hand(game)


def discard_hand(game: Draft) -> None:
    if (him := Whereabouts.of(game)).hand:
        game.emit(w.TerroristDiscarded(him.seat, him.hand))


class NeverSent(Unlisted[own.Secret]):
    commands = (own.Secret,)

    def objection(self, state: State, seat: int, command: own.Secret) -> Refusal:
        return Refusal("unknown_value", field="type", value=command.type)

    def perform(self, game: Draft, seat: int, command: own.Secret) -> None:
        raise AssertionError("it is always refused")
