"""The commands that cost no action and play no card: what a waiting game is told."""

from collections.abc import Sequence
from typing import TypeVar

from ..core import commands as cmd
from ..core import events as ev
from ..core.evolve import Draft
from ..core.refusals import Refusal
from ..core.state import State
from .rule import Rule, shared

C = TypeVar("C", bound=cmd.Command)


class PlainAnswer(Rule[C]):
    """A command with nothing to choose, legal whenever its phase waits for the seat."""

    offer: C

    def offers(self, state: State, seat: int) -> Sequence[C]:
        return (self.offer,)

    def why_not(self, state: State, seat: int, command: C) -> Refusal:
        raise AssertionError(f"{command.type} has no illegal form")

    def listed_form(self, state: State, command: C) -> C:
        return self.offer


class EndActions(PlainAnswer[cmd.EndActions]):
    offer = cmd.EndActions()

    def perform(self, game: Draft, seat: int, command: cmd.EndActions) -> None:
        game.emit(ev.ActionsEnded(seat))


class Pass(PlainAnswer[cmd.Pass]):
    offer = cmd.Pass()

    def listed_form(self, state: State, command: cmd.Pass) -> cmd.Pass:
        return self.offer if command.until == "turn_end" else command

    def perform(self, game: Draft, seat: int, command: cmd.Pass) -> None:
        game.emit(ev.WindowPassed(seat, for_turn=command.until is not None))


class Discard(Rule[cmd.Discard]):
    def offers(self, state: State, seat: int) -> Sequence[cmd.Discard]:
        return [shared(cmd.Discard, card) for card in state.hands[seat]]

    def why_not(self, state: State, seat: int, command: cmd.Discard) -> Refusal:
        return Refusal("card_not_held", card=command.card)

    def perform(self, game: Draft, seat: int, command: cmd.Discard) -> None:
        game.emit(ev.CardsDiscarded(seat, (command.card,)))


class Arrange(Rule[cmd.Arrange]):
    def offers(self, state: State, seat: int) -> Sequence[cmd.Arrange]:
        return (cmd.Arrange(state.forecast or ()),)

    def listed_form(self, state: State, command: cmd.Arrange) -> cmd.Arrange:
        shown = state.forecast or ()
        same_cards = len(shown) == len(command.order) and all(c in command.order for c in shown)
        return cmd.Arrange(shown) if same_cards else command

    def why_not(self, state: State, seat: int, command: cmd.Arrange) -> Refusal:
        return Refusal("not_the_forecast", cities=state.forecast)

    def perform(self, game: Draft, seat: int, command: cmd.Arrange) -> None:
        game.emit(ev.ForecastArranged(command.order))


class ShowHand(Rule[cmd.ShowHand]):
    def offers(self, state: State, seat: int) -> Sequence[cmd.ShowHand]:
        return () if state.hand_open[seat] else (cmd.ShowHand(),)

    def why_not(self, state: State, seat: int, command: cmd.ShowHand) -> Refusal:
        return Refusal("hand_already_open")

    def perform(self, game: Draft, seat: int, command: cmd.ShowHand) -> None:
        game.emit(ev.HandShown(seat, game.hands[seat]))
