"""How each family is trained. Hard settings teach the most: an easy game is won anyway."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from ..search.effort import Effort, Width
from .matches import Kind

_LEAST_ROUNDS, _LEAST_GAMES = 3, 12


@dataclass(frozen=True)
class Recipe:
    mix: Sequence[Kind]
    width: Width
    rounds: int = 1000
    games: int = 200  # in a round
    rate: float = 2e-4  # Adam's, at first; it falls to nothing
    averaging: float = 0.12  # how far a round moves the playing network towards the learning one
    sweeps: int = 2  # of tuning the score, before the rounds

    @property
    def effort(self) -> Effort:
        """The plan that is played and those beside it must be followed up alike."""
        return Effort(replace(self.width, plans=12), later=self.width)

    def scaled(self, scale: float) -> Self:
        rounds = max(_LEAST_ROUNDS, round(self.rounds * scale))
        games = max(_LEAST_GAMES, round(self.games * self.rounds * scale / rounds))
        sweeps = min(self.sweeps, 1 + rounds // 100)
        return replace(self, rounds=rounds, games=min(games, self.games), sweeps=sweeps)


_BASE = Kind(23, seats={2: 3, 3: 3, 4: 4}, epidemics={4: 1, 5: 2, 6: 9})
_NO_EVENTS = replace(_BASE, share=1, epidemics={4: 2, 5: 2, 6: 1}, event_cards=False)
_BRINK = Kind(24, {2: 1, 3: 1, 4: 1, 5: 1}, {4: 1, 5: 1, 6: 6, 7: 14}, on_the_brink=True)
_CHALLENGE = Kind(1, {2: 3, 3: 3, 4: 3, 5: 1}, {4: 1, 5: 5, 6: 3, 7: 1}, on_the_brink=True)
_CHALLENGES = (
    replace(_CHALLENGE, virulent=True),
    replace(_CHALLENGE, mutation=True),
    replace(_CHALLENGE, share=6, virulent=True, mutation=True),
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
}
