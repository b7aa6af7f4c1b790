"""The shape of an event card, and who may play one when."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, TypeVar

from ..core import events as ev
from ..core.pieces import Card
from ..core.refusals import Refusal
from .content import Content
from .draft import Draft
from .rule import WITH_EVENT_CARDS, Rule
from .state import State

E = TypeVar("E", bound=Any)


class EventCard(Rule[E], Content):
    """Played by the command that bears its id, which has a field `holder`."""

    command: type[E]
    phases = (WITH_EVENT_CARDS,)
    always_has_a_use: ClassVar[bool] = False
    """Spares listing its uses, to know whether a window waits for it."""

    def __init__(self) -> None:
        self.id: Card = self.command.type
        self.commands, self.rules = (self.command,), (self, *self.rules)

    @abstractmethod
    def uses(self, state: State, holder: int | None) -> Sequence[E]:
        """Every way to play the card, as commands that name this `holder`."""

    @abstractmethod
    def take_effect(self, game: Draft, owner: int, command: E) -> None: ...

    def why_no_use(self, state: State, command: E) -> Refusal:
        raise AssertionError(f"{self.id} has no illegal use")

    def concerns(self, command: E) -> int | None:
        """A seat whose consent this use needs."""
        return None

    def steps(self, usual: set[str]) -> set[str]:
        """The steps in which it may be played."""
        return usual

    def is_playable(self, state: State) -> bool:
        in_time = state.step in state.rules.steps_of[self.id]
        return in_time and (self.always_has_a_use or self.has_a_use(state))

    def has_a_use(self, state: State) -> bool:
        return bool(self.uses(state, None))

    def offers(self, state: State, seat: int) -> Sequence[E]:
        if state.step in state.rules.steps_of[self.id]:
            for card, holder in within_reach(state, seat):
                if card == self.id:
                    return self.uses(state, holder)
        return ()

    def why_not(self, state: State, seat: int, command: E) -> Refusal:
        if state.step not in state.rules.steps_of[self.id]:
            return why_not_now(state, self.id)
        if (self.id, command.holder) in within_reach(state, seat):
            return self.why_no_use(state, command)
        if command.holder is None:
            return Refusal("card_not_held", card=self.id)
        if not _may_ask(state, seat):
            return Refusal("cannot_ask_now")
        return Refusal("event_not_seen", seat=command.holder, card=self.id)

    def perform(self, game: Draft, seat: int, command: E) -> None:
        owner = seat if command.holder is None else command.holder
        game.emit(ev.EventPlayed(owner, self.id, stored=game.stored[owner] == self.id))
        self.take_effect(game, owner, command)

    def cards_shown(self, state: State, seat: int, command: E) -> Sequence[tuple[int, Card]]:
        return [(seat if command.holder is None else command.holder, self.id)]

    def partners(self, seat: int, command: E) -> tuple[int, ...]:
        concerned, holder = self.concerns(command), command.holder
        if concerned is None or concerned in (seat, holder):
            return () if holder is None else (holder,)
        return (concerned,) if holder is None else tuple(sorted((concerned, holder)))


def why_not_now(state: State, name: str) -> Refusal:
    if state.step == "before_intensify":
        return Refusal("epidemic_in_progress")
    return Refusal("not_in_this_step", card=name, phase=state.step)


def within_reach(state: State, seat: int) -> list[tuple[Card, int | None]]:
    """The event cards that a seat holds or may ask for, each with its `holder` field."""
    reach: list[tuple[Card, int | None]] = []
    may_ask = _may_ask(state, seat)
    for card, owner, in_hand in state.held_event_cards:
        if owner == seat:
            reach.append((card, None))
        elif may_ask and (state.hand_open[owner] or not in_hand or card in state.told):
            reach.append((card, owner))
    return reach


def _may_ask(state: State, seat: int) -> bool:
    return state.phase == "actions" and seat == state.active
