"""Winning and losing."""

from collections.abc import Collection, Mapping

from ..core import events as ev
from ..core.board import COLORS, City, Color
from ..core.pieces import Loss
from .draft import Draft


def all_beaten(uncured: Collection[Color], cubes: Mapping[City, Mapping[Color, int]]) -> bool:
    """A disease without cities of its own needs no cure while the board has none of it."""
    return not any(
        color in COLORS or any(here.get(color) for here in cubes.values()) for color in uncured
    )


def win_if_all_beaten(game: Draft) -> None:
    if game.status == "playing" and all_beaten(game.uncured(), game.cubes):
        game.emit(ev.GameWon())


def lose(game: Draft, loss: Loss, missing: Color | None = None) -> None:
    rivals = [seat for hook in game.rules.hooks.winning_rivals for seat in hook(game, missing)]
    game.emit(ev.GameLost(loss, tuple(rivals)))
