"""In the Lab's two virulent cards."""

from collections.abc import Sequence

from ...core import commands as cmd
from ...core import events as ev
from ...core.board import Color
from ...core.refusals import Refusal
from ...rules import actions
from ...rules.draft import Draft
from ...rules.hooks import Spread
from ...rules.rule import (
    Amendment,
)
from ...rules.state import State
from ..on_the_brink.virulent import VirulentCard


class HighlyContagious(VirulentCard):
    id = "highly_contagious"

    def spread(self, state: State, color: Color, spread: Spread) -> Spread:
        return spread._replace(first_cubes=2) if color == self.strain_in_force(state) else spread


def _is_resistant(state: State, color: Color) -> bool:
    strain = ResistantToTreatment.strain_in_force(state)
    return color == strain and state.diseases[color] == "active"


class _TakesTwoActions(Amendment[cmd.Treat]):
    amends = (actions.Treat,)

    def offers(self, state: State, seat: int, offers: Sequence[cmd.Treat]) -> Sequence[cmd.Treat]:
        if state.actions_left > 1:
            return offers
        return [treat for treat in offers if not _is_resistant(state, treat.color)]

    def why_not(self, state: State, seat: int, command: cmd.Treat) -> Refusal | None:
        if state.actions_left <= 1 and _is_resistant(state, command.color):
            return Refusal("treating_takes_two", color=command.color)
        return None

    def before(self, game: Draft, seat: int, command: cmd.Treat) -> None:
        if _is_resistant(game, command.color):
            game.emit(ev.ActionSpent(game.actions_left - 1))


class ResistantToTreatment(VirulentCard):
    id = "resistant_to_treatment"
    amendments = (_TakesTwoActions(),)
