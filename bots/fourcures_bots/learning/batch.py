"""Many games on the compiled model, as NumPy arrays."""

from random import Random
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fourcures_engine.core.refusals import Malformed
from fourcures_engine.core.view import View
from fourcures_sim.learning.encoding import Encoding
from fourcures_sim.learning.stepping import games as compiled
from fourcures_sim.learning.stepping.origins import origin_of_view
from fourcures_sim.model.state import PLAYING, WON

from .options import origin_of, whole_number
from .seeds import luck_from

_MORE_THAN_ANY_GAME = 1000


class Batch:
    """`n` games, dealt from the options of `Game`. Every array has a row for each game."""

    encoding = Encoding()

    def __init__(self, n: int, *, seed: int | str | None = None, **options: Any) -> None:
        self._luck, self._is_seeded, self._copies = luck_from(seed), seed is not None, 0
        self._games = compiled.dealt(origin_of(options), whole_number("n", n, 1), self._luck)

    @classmethod
    def sample(cls, view: View, n: int, rng: Random) -> Self:
        """Invents `n` games that fit a view: hidden hands and both decks are drawn at random."""
        if not isinstance(rng, Random):
            raise Malformed([("rng", f"expected a random.Random, not {rng!r}")])
        luck = rng.getrandbits(63)
        return cls._of(compiled.sampled(origin_of_view(view), whole_number("n", n, 1), luck), luck)

    def __len__(self) -> int:
        return len(self._games)

    @property
    def seat(self) -> NDArray[np.int64]:
        """The seat that decides; in a game that is over, the one that decided last."""
        return np.array(self._games["you"])

    @property
    def over(self) -> NDArray[np.bool_]:
        return np.asarray(self._games["state"]["status"] != PLAYING)

    @property
    def won(self) -> NDArray[np.bool_]:
        return np.asarray(self._games["state"]["status"] == WON)

    @property
    def cures(self) -> NDArray[np.int64]:
        return compiled.cures_of(self._games)

    def observations(self) -> NDArray[np.uint8]:
        """What each game's `seat` observes."""
        return compiled.observations_of(self._games)

    def action_masks(self) -> NDArray[np.bool_]:
        """A game that is over has no legal action."""
        return compiled.masks_of(self._games)

    def copy(self, games: ArrayLike | None = None) -> Self:
        """Of all games, or of those with these indices. It has the same cards, and other dice."""
        rows = np.arange(len(self)) if games is None else np.asarray(games)
        if rows.ndim != 1 or (rows.size and rows.dtype.kind not in "biu"):
            raise ValueError(f"expected a list of the games' indices, or a mask, not {games!r}")
        rows = rows if rows.size else rows.astype(np.int64)
        # As plain bytes, which NumPy copies many times faster than fields.
        kind = self._games.dtype
        copied = self._games.view(f"V{kind.itemsize}")[rows].view(kind)
        return self._of(copied, *self._dice_of_a_copy())

    def __copy__(self) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return self._of, (self._games, *self._dice_of_a_copy())

    def step(self, actions: ArrayLike) -> None:
        """One action for each game; those that are over ignore theirs.

        Raises `ValueError` if any is illegal, and then changes no game.
        """
        compiled.step(self._games, actions)

    def play_out(self, turns: int | None = None, *, seed: int | str | None = None) -> None:
        """Takes random legal actions to the end, or until so many more turns have started.

        A command that is begun is always finished, which is all that 0 turns does.
        """
        most = _MORE_THAN_ANY_GAME if turns is None else whole_number("turns", turns, 0)
        self._luck = luck_from(self._luck if seed is None and self._is_seeded else seed)
        compiled.play_out(self._games, min(most, _MORE_THAN_ANY_GAME), self._luck)

    def judge(self, actions: ArrayLike | None = None) -> NDArray[np.float64]:
        """Each game's chance of being won, by the planner's network, with every hand in sight.

        With `actions`, the chance just after each, before any card is drawn; a command that it
        only begins is finished at random. No game changes.
        """
        from .judging import chances  # The planner is compiled only for those who ask it.

        if actions is None:
            return chances(self._games)
        tried = self.copy()._games
        compiled.try_out(tried, actions, self._luck)
        return chances(tried)

    def _dice_of_a_copy(self) -> tuple[int, bool]:
        self._copies += 1
        return luck_from(f"{self._luck}|{self._copies}"), self._is_seeded

    @classmethod
    def _of(cls, games: compiled.Games, luck: int, is_seeded: bool = True) -> Self:
        batch = cls.__new__(cls)
        batch._games, batch._luck, batch._is_seeded, batch._copies = games, luck, is_seeded, 0
        return batch
