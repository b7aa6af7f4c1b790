"""The shape of a command's rule."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, ClassVar, Generic, TypeVar

from ..core import events as ev
from ..core.commands import Command
from ..core.pieces import Card
from ..core.refusals import Refusal
from .draft import Draft
from .state import State

C = TypeVar("C", bound=Command)

IN_WINDOWS = "in_windows"
"""Among a rule's `phases`: every step that is a window."""
WITH_EVENT_CARDS = "with_event_cards"
"""Among a rule's `phases`: whenever event cards may be played, waited for or not."""
ALWAYS = "always"
"""Among a rule's `phases`: at any time. Such a command is never listed."""


class Rule(ABC, Generic[C]):
    """`offers` alone says what is legal; `why_not` only puts a refusal into words."""

    commands: tuple[type[Command], ...]
    phases: tuple[str, ...]
    """The phases that take these commands from the seats that they wait for."""
    rank = 1
    """`legal` lists lower ranks first."""
    is_action = False
    may_be_free = False
    once_a_turn = False

    @abstractmethod
    def offers(self, state: State, seat: int) -> Sequence[C]:
        """The legal commands of this kind, given that the phase lets the seat send the kind."""

    @abstractmethod
    def why_not(self, state: State, seat: int, command: C) -> Refusal:
        """Why a command is not among the offers. Must use only what the seat can see."""

    @abstractmethod
    def perform(self, game: Draft, seat: int, command: C) -> None: ...

    def pay(self, game: Draft, seat: int, command: C) -> None:
        """Comes before `perform`, once everybody has agreed."""

    def free_offers(self, state: State, seat: int) -> Sequence[C]:
        """Those of the offers that stand when no action is left."""
        return ()

    def partners(self, seat: int, command: C) -> tuple[int, ...]:
        """The teammates whose consent the command needs."""
        return ()

    def cards_shown(self, state: State, seat: int, command: C) -> Sequence[tuple[int, Card]]:
        """The cards, each after its holder, that merely asking for the command gives away."""
        return ()

    def cards_it_would_list(self, state: State, seat: int, teammate: int) -> Sequence[Card]:
        """The cards that its offers would give away, if the teammate's hidden hand held them."""
        return ()

    def listed_form(self, state: State, command: C) -> C:
        """The offer that stands for a command which is allowed but never listed."""
        return command

    def announcement(self, state: State, seat: int, command: C) -> ev.MoveMade:
        return ev.MoveMade(seat, command)


class Action(Rule[C]):
    phases: tuple[str, ...] = ("actions",)
    is_action = True

    def pay(self, game: Draft, seat: int, command: C) -> None:
        game.emit(shared(ev.ActionSpent, game.actions_left - 1))


class FreeAction(Action[C]):
    """Costs nothing, and keeps the phase `actions` open while it is legal."""

    may_be_free = True

    def pay(self, game: Draft, seat: int, command: C) -> None:
        pass

    def free_offers(self, state: State, seat: int) -> Sequence[C]:
        return self.offers(state, seat)


class PlainAnswer(Rule[C]):
    """A command with nothing to choose, legal whenever its phase waits for the seat."""

    offer: C

    def __init__(self) -> None:
        self.commands = (type(self.offer),)

    def offers(self, state: State, seat: int) -> Sequence[C]:
        return (self.offer,)

    def why_not(self, state: State, seat: int, command: C) -> Refusal:
        raise AssertionError(f"{command.type} has no illegal form")

    def listed_form(self, state: State, command: C) -> C:
        return self.offer


class Unlisted(Rule[C]):
    """A command that any seat may send at any time, unless the rule has an objection."""

    phases = (ALWAYS,)

    @abstractmethod
    def objection(self, state: State, seat: int, command: C) -> Refusal | None: ...

    def offers(self, state: State, seat: int) -> Sequence[C]:
        return ()

    def why_not(self, state: State, seat: int, command: C) -> Refusal:
        raise AssertionError(f"{command.type} is judged by its objection")


class Amendment(Generic[C]):
    """A change that a role, a card or a challenge makes to other rules. Amendments combine."""

    amends: ClassVar[tuple[type[Rule[Any]], ...]]

    def offers(self, state: State, seat: int, offers: Sequence[C]) -> Sequence[C]:
        """The rule's offers, narrowed or widened."""
        return offers

    def why_not(self, state: State, seat: int, command: C) -> Refusal | None:
        """Asked before the rule itself."""
        return None

    def listed_form(self, state: State, command: C) -> C:
        return command

    def before(self, game: Draft, seat: int, command: C) -> None:
        pass

    def after(self, game: Draft, seat: int, command: C) -> None:
        pass


@cache
def shared(kind: Callable[..., object], *fields: object) -> Any:
    """`shared(Drive, "paris")` is `Drive("paris")`, built once for all games.

    For commands and events that come often and in few forms: frozen values are slow to build.
    """
    return kind(*fields)
