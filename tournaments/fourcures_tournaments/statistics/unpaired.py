"""Comparing teams that have played different deals. Importing this loads SciPy."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from math import hypot, sqrt
from typing import Any, NamedTuple, Self

import numpy as np
from scipy.special import gammaln, stdtr, stdtrit

from .inference import ALPHA, Estimate, name_the_better, wilson


class Sample(NamedTuple):
    team: str
    wins: float
    games: float
    """Independent ones: games that share a deal count as one, with their share of a win."""
    cures: float = 0
    """The mean."""
    spread: float = 1
    """The variance of a game's cures."""

    @classmethod
    def of(cls, team: Mapping[str, Any], games_a_deal: int) -> Self:
        """From a team's standing."""
        mean, games = team["mean_cures"], team["games"]
        squares = sum(n * (cures - mean) ** 2 for cures, n in enumerate(team["games_by_cures"]))
        # As if one more game lay a cure above the mean and one below: equal games prove nothing.
        spread = (squares + 2) / (games + 1)
        return cls(team["team"], team["wins"] / games_a_deal, games / games_a_deal, mean, spread)

    @property
    def rate(self) -> float:
        return self.wins / self.games


def comparisons(samples: Sequence[Sample]) -> list[dict[str, Any]]:
    """Every pair of teams, which come best first."""
    pairs = list(combinations(samples, 2))
    rows: list[dict[str, Any]] = []
    for first, second in pairs:
        value, low, high = difference(first, second, ALPHA / len(pairs))
        counts = (round(number) for number in (first.wins, first.games, second.wins, second.games))
        rows.append(
            {"first": first.team, "second": second.team, "difference": value}
            | {"low": low, "high": high, "p": exact_p(*counts)}
            | {"cures": _cures(first, second, ALPHA / len(pairs))}
        )
    name_the_better(rows)
    return rows


def difference(first: Sample, second: Sample, alpha: float) -> Estimate:
    """The difference in win rate, with Newcombe's interval, made of the two Wilson intervals."""
    one, other = (wilson(sample.rate, sample.games, alpha) for sample in (first, second))
    value = one.value - other.value
    low = value - hypot(one.value - one.low, other.high - other.value)
    high = value + hypot(one.high - one.value, other.value - other.low)
    return Estimate(value, max(-1.0, low), min(1.0, high))


@lru_cache(maxsize=8192)
def exact_p(wins: int, games: int, other_wins: int, other_games: int) -> float:
    """Fisher's two-sided test: the chance of a split of the wins no likelier than this one."""
    total = wins + other_wins
    splits = np.arange(max(0, total - other_games), min(games, total) + 1)
    rest = total - splits
    logs = -sum(gammaln(n + 1) for n in (splits, games - splits, rest, other_games - rest))
    chances = np.exp(logs - np.max(logs))
    seen = chances[wins - splits[0]]
    return min(1.0, float(chances[chances <= seen * (1 + 1e-7)].sum() / chances.sum()))


def _cures(first: Sample, second: Sample, alpha: float) -> dict[str, Any]:
    """The difference in cures a game, by Welch's t-test."""
    shares = [
        (sample.spread / sample.games, max(1, sample.games - 1)) for sample in (first, second)
    ]
    variance, value = sum(share for share, _ in shares), first.cures - second.cures
    freedom = variance**2 / sum(share**2 / degrees for share, degrees in shares)
    half = -float(stdtrit(freedom, alpha / 2)) * sqrt(variance)
    p = 2 * float(stdtr(freedom, -abs(value) / sqrt(variance)))
    return {"difference": value, "low": value - half, "high": value + half, "p": p}
