"""In the Lab's event cards, which all last."""

from ...core.board import Color
from ...rules.draft import Draft
from ...rules.hooks import Spread
from ...rules.state import State
from ..on_the_brink.lasting import LastingEventCard, LastingEventEnded
from . import commands as own


class InfectionZoneBan(LastingEventCard[own.InfectionZoneBan]):
    command = own.InfectionZoneBan

    def spread(self, state: State, color: Color, spread: Spread) -> Spread:
        return spread._replace(chains=False) if self.in_force(state) else spread


class ImprovedSanitation(LastingEventCard[own.ImprovedSanitation]):
    command = own.ImprovedSanitation

    def cubes_treated(self, state: State, count: int) -> int:
        return count + 1 if self.in_force(state) else count


class SequencingBreakthrough(LastingEventCard[own.SequencingBreakthrough]):
    command = own.SequencingBreakthrough
    lasts_a_round = False

    def cure_price(self, state: State, color: Color, cards: int) -> int:
        return cards - 1 if self.in_force(state) else cards

    def on_cure_paid(self, game: Draft, color: Color) -> None:
        if lasting := self.in_force(game):
            game.emit(LastingEventEnded(self.id, lasting.stored))
