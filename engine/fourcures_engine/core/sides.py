"""Who plays with whom, and which of them has won."""

from collections.abc import Mapping
from typing import NamedTuple

from .pieces import Loss, Status

PLAYERS = "players"
"""The side that fights the diseases. A rival is a side of his own, which has his role's id."""


class Result(NamedTuple):
    status: Status
    loss: Loss | None
    sides: Mapping[str, tuple[int, ...]]
    """Each side's seats, the players' first."""
    winner: str | None
    """A side. None while the game goes on, and if all have lost."""

    def forfeited_by(self, seat: int) -> "Result":
        """The game given up for this seat. The other side wins, if there is one."""
        others = (side for side, seats in self.sides.items() if seat not in seats)
        return Result("abandoned", None, self.sides, next(others, None))
