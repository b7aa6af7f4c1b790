"""What a review finds. Chances and their changes are shares, from 0 to 1."""

from dataclasses import asdict, dataclass
from typing import Any

from fourcures_engine.core.commands import Command
from fourcures_engine.messages.reasons import Reason
from fourcures_engine.wire.commands import command_to_json


@dataclass(frozen=True)
class Turn:
    turn: int
    seat: int
    move: int
    """The index of its first move."""
    chance: float
    """At its end: the chance at its start, plus `decisions`, plus `luck`."""
    decisions: float
    luck: float


@dataclass(frozen=True)
class Mistake:
    move: int
    turn: int
    seat: int
    played: Command
    better: Command
    cost: float
    what: Reason
    """`played_plan` as a phrase."""
    why: Reason
    """`better_plan`, and what it is for."""
    played_plan: tuple[Command, ...]
    better_plan: tuple[Command, ...]

    def to_json(self) -> dict[str, Any]:
        return {
            "move": self.move,
            "turn": self.turn,
            "seat": self.seat,
            "played": command_to_json(self.played),
            "better": command_to_json(self.better),
            "played_plan": [*map(command_to_json, self.played_plan)],
            "better_plan": [*map(command_to_json, self.better_plan)],
            "cost": self.cost,
            "why": self.why.to_json(),
            "reason": self.why.text(),
        }


@dataclass(frozen=True)
class Review:
    start: float
    turns: tuple[Turn, ...]
    mistakes: tuple[Mistake, ...]
    """The costliest first."""
    players: tuple[str, ...]
    """What to call each seat."""
    ending: str
    """In English."""

    def to_json(self) -> dict[str, Any]:
        return {
            "start": self.start,
            "turns": [asdict(turn) for turn in self.turns],
            "mistakes": [mistake.to_json() for mistake in self.mistakes],
        }
