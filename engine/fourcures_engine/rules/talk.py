"""Table talk: commands that are free at any time, and never listed."""

from ..core import commands as cmd
from ..core import events as ev
from ..core.board import COLOR_OF
from ..core.refusals import Refusal
from .draft import Draft
from .rule import Unlisted
from .state import State

_NEEDED = {
    "collecting": {"color"},
    "meet": {"teammate", "city"},
    "treat": {"city"},
    "holding": {"cards"},
    "never_mind": set(),
    "listening": set(),
    "plan": {"teammate", "steps"},
}
_OPTIONAL = {"treat": "teammate", "meet": "card"}


def _why_silent(state: State, seat: int) -> Refusal | None:
    if state.variant.talk == "none":
        return Refusal("no_talk")
    if not state.turn:
        return Refusal("not_dealt")
    return None if seat in state.players else Refusal("rival_is_silent")


class ShowHand(Unlisted[cmd.ShowHand]):
    commands = (cmd.ShowHand,)

    def objection(self, state: State, seat: int, command: cmd.ShowHand) -> Refusal | None:
        already = Refusal("hand_already_open") if state.hand_open[seat] else None
        return _why_silent(state, seat) or already

    def perform(self, game: Draft, seat: int, command: cmd.ShowHand) -> None:
        game.emit(ev.HandShown(seat, game.hands[seat]))


class Say(Unlisted[cmd.Say]):
    commands = (cmd.Say,)

    def objection(self, state: State, seat: int, command: cmd.Say) -> Refusal | None:
        if silence := _why_silent(state, seat):
            return silence
        needed, given = _NEEDED[command.kind], set(command._json) - {"type", "kind"}
        if given - {_OPTIONAL.get(command.kind)} != needed or () in (command.cards, command.steps):
            return Refusal("wrong_signal_fields", kind=command.kind, fields=sorted(needed))
        if any(isinstance(step, cmd.Say) for step in command.steps or ()):
            return Refusal("unknown_value", field="steps", value="say")
        if command.teammate == seat:
            return Refusal("signal_to_self")
        if command.card and command.card not in COLOR_OF:
            return Refusal("not_a_city_card", card=command.card)
        if command.color and state.diseases[command.color] != "active":
            return Refusal("already_cured", color=command.color)
        for card in command.cards or ():
            if card not in state.hands[seat]:
                return Refusal("card_not_held", card=card)
        return None

    def announcement(self, state: State, seat: int, command: cmd.Say) -> ev.MoveMade:
        addressed = None if command.teammate is None else state.roles[command.teammate]
        return ev.SignalGiven(seat, command, addressed)

    def perform(self, game: Draft, seat: int, command: cmd.Say) -> None:
        """Its announcement is all that happens."""


class Withdraw(Unlisted[cmd.Withdraw]):
    commands = (cmd.Withdraw,)

    def objection(self, state: State, seat: int, command: cmd.Withdraw) -> Refusal | None:
        is_own = state.proposal is not None and state.proposal.seat == seat
        return _why_silent(state, seat) or (None if is_own else Refusal("nothing_to_withdraw"))

    def perform(self, game: Draft, seat: int, command: cmd.Withdraw) -> None:
        game.emit(ev.ConsentWithdrawn(seat))
