"""How each family is trained. Hard settings teach the most: an easy game is won anyway."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from ..search.effort import Effort, Width
from .matches import Kind

_LEAST_ROUNDS, _LEAST_GAMES = 3, 12
_FIRST_GUIDANCE = 0.5


@dataclass(frozen=True)
class Recipe:
    mix: Sequence[Kind]
    width: Width
    rounds: int = 1000
    games: int = 200  # in a round
    rate: float = 2e-4  # Adam's, at first; it falls to nothing
    averaging: float = 0.12  # how far a round moves the playing network towards the learning one
    sweeps: int = 2  # of tuning the score, after the guided rounds
    guided: int = 0  # the first rounds, in which the score has a say

    @property
    def effort(self) -> Effort:
        """The plan that is played and those beside it must be followed up alike."""
        return Effort(replace(self.width, plans=12), later=self.width)

    def guidance(self, rounds_done: int) -> float:
        """It fades, as the network learns what the score knows."""
        return (
            _FIRST_GUIDANCE * max(0.0, 1 - rounds_done / self.guided) ** 3 if self.guided else 0.0
        )

    def for_a_newcomer(self) -> Self:
        """A network that knows nothing of the Lab never cures there, and so would never learn."""
        return replace(self, guided=self.rounds // 3, rate=2 * self.rate)

    def scaled(self, scale: float) -> Self:
        rounds = max(_LEAST_ROUNDS, round(self.rounds * scale))
        games = max(_LEAST_GAMES, round(self.games * self.rounds * scale / rounds))
        sweeps = min(self.sweeps, 1 + rounds // 100)
        return replace(self, rounds=rounds, games=min(games, self.games), sweeps=sweeps)


_BASE = Kind(23, seats={2: 3, 3: 3, 4: 4}, epidemics={4: 1, 5: 2, 6: 9})
_NO_EVENTS = replace(_BASE, share=1, epidemics={4: 2, 5: 2, 6: 1}, event_cards=False)
ON_THE_BRINK = ("on_the_brink",)
IN_THE_LAB = (*ON_THE_BRINK, "in_the_lab")


def _with(kind: Kind, *shares: tuple[float, str]) -> tuple[Kind, ...]:
    """The kind with each share's further parts."""
    return tuple(replace(kind, share=n, parts=(*kind.parts, *more.split())) for n, more in shares)


_BRINK = Kind(24, {2: 1, 3: 1, 4: 1, 5: 1}, {4: 1, 5: 1, 6: 6, 7: 14}, ON_THE_BRINK)
_CHALLENGES = _with(
    Kind(1, {2: 3, 3: 3, 4: 3, 5: 1}, {4: 1, 5: 5, 6: 3, 7: 1}, ON_THE_BRINK),
    *((1, "virulent_strain"), (1, "mutation"), (6, "virulent_strain mutation")),
)
_FEW_SEATS, _FEW_EPIDEMICS = {2: 9, 3: 3, 4: 2, 5: 1}, {4: 9, 5: 4, 6: 1, 7: 0.3}
_PANIC = _with(
    Kind(1, _FEW_SEATS, _FEW_EPIDEMICS, IN_THE_LAB),
    *((12, "worldwide_panic"), (2, "virulent_strain worldwide_panic"), (4, "mutation")),
    (2, "virulent_strain"),
)
_RARER = ((1, "virulent_strain"), (0.5, "mutation"), (1, "worldwide_panic"))
_LAB = _with(Kind(1, _FEW_SEATS, _FEW_EPIDEMICS, (*IN_THE_LAB, "lab")), (16, ""), *_RARER)
_SOLO = _with(Kind(1, {1: 1}, {4: 2, 5: 2, 6: 2, 7: 1}, (*IN_THE_LAB, "solo")), (8, ""), *_RARER)
_SOLO_LAB = _with(Kind(1, {1: 1}, _FEW_EPIDEMICS, (*IN_THE_LAB, "solo", "lab")), (16, ""), *_RARER)
_TERRORIST = _with(
    Kind(1, {2: 9, 3: 3, 4: 2}, _FEW_EPIDEMICS, (*ON_THE_BRINK, "bio_terrorist")),
    *((12, ""), (2, "in_the_lab"), (1, "virulent_strain")),
)
_IN_SILENCE = tuple(
    replace(kind, share=share, epidemics={4: 1, 5: 1, 6: 1}, private=True)
    for kind, share in zip(
        (_BASE, _NO_EVENTS, _BRINK, *_CHALLENGES), (85, 2, 8, 1, 1, 3), strict=True
    )
)
_WIDTH = Width(beam=(8, 3, 2), works=(10, 6, 3), more_ends=8, guesses=2)

RECIPES = {
    "base": Recipe((_BASE, _NO_EVENTS), _WIDTH),
    "on_the_brink": Recipe((_BRINK,), _WIDTH),
    "challenges": Recipe(_CHALLENGES, _WIDTH),
    "silent": Recipe(_IN_SILENCE, _WIDTH),
    "in_the_lab": Recipe((replace(_BRINK, share=4, parts=IN_THE_LAB), *_PANIC), _WIDTH),
    "lab": Recipe((*_LAB, *_with(_TERRORIST[0], (0.5, "in_the_lab lab"))), _WIDTH),
    "solo": Recipe(_SOLO, _WIDTH),
    "solo_lab": Recipe(_SOLO_LAB, _WIDTH),
    "terrorist": Recipe(_TERRORIST, _WIDTH),
}
