"""The shape in which the base game and each expansion bring their rules."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from fourcures_engine.core.pieces import Card, Phase
from fourcures_engine.core.view import View

from .errand import Cube, Errand
from .reasons import Move
from .team import Team


class Use(NamedTuple):
    """One way to play an event card."""

    worth: float
    move: Move


class Tactic(NamedTuple):
    """An event card is played in one of its phases once a use is worth more than keeping it."""

    phases: tuple[Phase, ...]
    keep: float
    uses: Callable[[Team, int | None, list[Errand]], Iterable[Use]]
    """Takes the command's `holder`, and during my actions the errands."""


@dataclass(frozen=True)
class Playbook:
    team: Callable[[View], Team]
    rules: tuple[Callable[[Team], Iterable[Errand]], ...] = ()
    treatments: tuple[Callable[[Team, Errand, Cube], Iterable[Errand]], ...] = ()
    """Each, in turn, puts other errands in the place of one that removes a cube."""
    free_moves: tuple[Callable[[View], Iterable[Move]], ...] = ()
    """Made as soon as they are legal."""
    tactics: Mapping[Card, Tactic] = field(default_factory=dict)
    answers: Mapping[Phase, Callable[[View, "Playbook"], Move | None]] = field(default_factory=dict)
    """For its own phases. None leaves the answer to the base game's rules."""

    def extended(self, more: "Playbook") -> "Playbook":
        return Playbook(
            more.team,
            self.rules + more.rules,
            self.treatments + more.treatments,
            self.free_moves + more.free_moves,
            {**self.tactics, **more.tactics},
            {**self.answers, **more.answers},
        )

    def errands(self, team: Team) -> list[Errand]:
        errands = [errand for rule in self.rules for errand in rule(team)]
        for treatment in self.treatments:
            errands = [
                variant
                for e in errands
                for variant in (treatment(team, e, e.topic) if type(e.topic) is Cube else (e,))
            ]
        return errands

    def event_card(self, team: Team, errands: list[Errand], room: float = 0) -> Move | None:
        """The best use of an event card, if one pays. `room` is what a place in the hand saves."""
        best, played = 0.0, None
        for card, tactic in self.tactics.items():
            holder = team.holder_of(card) if room or team.view.phase in tactic.phases else None
            if holder == team.me or (holder is not None and team.view.phase == "actions"):
                for worth, move in tactic.uses(team, team.other(holder), errands):
                    gain = worth + room - tactic.keep * team.future
                    if worth > 0 and gain > best and team.may_send(move.command):
                        best, played = gain, move
        return played
