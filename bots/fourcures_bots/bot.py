"""What a bot is."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from random import Random

from fourcures_engine.core.commands import Command
from fourcures_engine.core.view import View


@dataclass(frozen=True, slots=True)
class Advice:
    """A move and the thinking behind it."""

    command: Command
    reason: str | None = None
    """One sentence, in English."""
    win_chance: float | None = None
    plan: tuple[Command, ...] = ()
    """The commands intended for the rest of the turn, `command` first."""


class Bot(ABC):
    """A strategy. One instance may serve many seats and games, so it should remember nothing."""

    @abstractmethod
    def choose(self, view: View, rng: Random) -> Command:
        """The seat's next command. Called only when the game waits for the seat.

        Take all chance from `rng`: then a seed gives the same game wherever it is played.
        """

    def explain(self, view: View, rng: Random) -> Advice:
        """What `choose` gives for the same arguments, with its reasons if the bot has any."""
        return Advice(self.choose(view, rng))
