"""What a bot is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import ClassVar

from fourcures_engine.core.commands import Command
from fourcures_engine.core.view import View
from fourcures_engine.messages.reasons import Reason


@dataclass(frozen=True, slots=True)
class Rating:
    """A turn as it was played, beside the best that was found from its start."""

    win_chance: float
    best_win_chance: float
    better: tuple[Command, ...]
    """That best plan; empty if the two are too close to tell apart."""
    why: Reason | None = None


@dataclass(frozen=True, slots=True)
class Advice:
    """A move and the thinking behind it."""

    command: Command
    reason: str | None = None
    """One sentence, in English: by default, that of `why`."""
    win_chance: float | None = None
    plan: tuple[Command, ...] = ()
    """The commands intended for the rest of the turn, `command` first."""
    why: Reason | None = None
    """The reason for the seat itself, as in a hint. It may name any card that the seat sees."""
    aloud: Reason | None = None
    """The reason for the whole table, which names no hidden card. The table hears it with the
    first move of the bot's turn, with a request for consent, and with a refusal of one."""

    turn: tuple[Command, ...] = ()
    """What the bot itself answers along with `aloud`, which announces it; by default, `command`."""
    asides: tuple[Reason | None, ...] = ()
    """For each command of `turn`: the table's reason, if it is a later request."""

    alternatives: tuple["Advice", ...] = ()
    """If they were asked for: distinct plans, best first, and so beginning with this one."""
    rating: "Rating | None" = None

    def __post_init__(self) -> None:
        if self.reason is None and self.why is not None:
            object.__setattr__(self, "reason", self.why.text())


class Bot(ABC):
    """A strategy. One instance may serve many seats and games, so it should remember nothing."""

    shows_hand: ClassVar[bool] = True
    """Whether its hand is shown as the game starts, unless the game has no table talk."""

    @abstractmethod
    def choose(self, view: View, rng: Random) -> Command:
        """The seat's next command. Called only when the game waits for the seat.

        Take all chance from `rng`: then a seed gives the same game wherever it is played.
        """

    def choose_turn(self, view: View, rng: Random) -> Sequence[Command]:
        """The seat's next commands, up to the rest of its turn, played as `/turns` plays a list.

        After a teammate's consent the list goes on, unless anything else has happened.
        A class that overrides this is asked it in place of `choose` and `explain`, in every phase.
        """
        return [self.choose(view, rng)]

    def explain(self, view: View, rng: Random) -> Advice:
        """What `choose` gives for the same arguments, with its reasons if the bot has any."""
        return Advice(self.choose(view, rng))


def without_says(view: View) -> View:
    """The view to ask for a hint with: a bot then answers with a move, never with `say`."""
    return replace(view, says_left=0)
