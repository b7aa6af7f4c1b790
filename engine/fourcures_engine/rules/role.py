"""The shape of a role. The rules read its fields, and name no role themselves."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..core.board import COLOR_OF, City, Color
from ..core.pieces import ACTIONS_PER_TURN, CARDS_PER_CURE, HAND_LIMIT, RoleId
from .draft import Draft
from .rule import Amendment, Rule
from .state import State

Power = Callable[[Draft, int], None]
"""Something that happens for the seat that has the role."""


@dataclass(frozen=True, eq=False)
class Role:
    id: RoleId
    actions: int = ACTIONS_PER_TURN
    hand_limit: int = HAND_LIMIT
    cure_cards: int = CARDS_PER_CURE

    treats_every_cube: bool = False
    builds_without_card: bool = False
    moves_any_pawn: bool = False
    parts_with_any_city_card: bool = False
    """In a hand-over, on either party's turn."""
    keeps_direct_flight_card: bool = False
    is_rival: bool = False
    """Whether it plays against the other seats."""
    stores_event_card: bool = False

    rules: tuple[Rule[Any], ...] = ()
    """Its own commands. One for a command that everybody has replaces the usual rule."""
    amendments: tuple[Amendment[Any], ...] = ()

    protects: Callable[[State, int, City, Color], bool] | None = None
    """Whether the seat keeps a color's cubes and outbreaks out of a city."""
    on_arrival: Power | None = None
    on_turn_start: Power | None = None
    clears_cured_cubes: bool = False
    """Whether cured colors vanish from its city, however the two come together."""

    def may_part_with(self, city: City, cards: tuple[str, ...]) -> list[str]:
        """Which of these cards could leave this role's hand in a hand-over in a city."""
        if self.parts_with_any_city_card:
            return [card for card in cards if card in COLOR_OF]
        return [city] if city in cards else []
