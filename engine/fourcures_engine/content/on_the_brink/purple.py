"""What the challenges with a fifth disease have in common."""

from typing import ClassVar

from ...core.board import Color
from ...core.pieces import (
    InfectionCard,
)
from ...rules import infection
from ...rules.content import Challenge, Disease
from ...rules.draft import Draft
from ...rules.endings import win_if_all_beaten
from ...rules.state import State

PURPLE = "purple"


class PurpleChallenge(Challenge):
    diseases: ClassVar[tuple[Disease, ...]] = (Disease(PURPLE, cubes=12, can_be_virulent=False),)
    infected_cards: ClassVar[int] = 1

    def on_infection_card(self, game: Draft, card: InfectionCard) -> None:
        if game.count(card, PURPLE):
            infection.infect(game, card, PURPLE, 1)

    def infected_cards_needed(self, state: State, color: Color, cards: int) -> int:
        return cards + self.infected_cards

    def after_move(self, game: Draft) -> None:
        """Removing the last purple cube can win."""
        win_if_all_beaten(game)
