"""Intervals and tests, with the deal as the unit.

Each takes `counts`, how many deals had each number of wins (or each difference in wins), and
`size`, the games that a team plays on one deal. That is 1 unless settings differ in roles, event
cards or hands: such games share a seed, and counting them as independent would overstate.
"""

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import Any, NamedTuple

import numpy as np
from scipy.special import bdtr, ndtri, stdtr, stdtrit

ALPHA = 0.05


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def wilson(rate: float, games: float, alpha: float = ALPHA) -> Estimate:
    if not games:
        return Estimate(0.0, 0.0, 1.0)
    spread = float(ndtri(alpha / 2)) ** 2 / games
    centre = (rate + spread / 2) / (1 + spread)
    half = sqrt(spread * (rate * (1 - rate) + spread / 4)) / (1 + spread)
    return Estimate(rate, centre - half if rate > 0 else 0.0, centre + half if rate < 1 else 1.0)


def win_rate(counts: Mapping[int, int], size: int) -> Estimate:
    """Wilson's interval, for as many independent games as these are worth (Kish's rule)."""
    deals = sum(counts.values())
    if not deals:
        return wilson(0, 0)
    rate, variance = _moments(counts, size)
    if size == 1 or variance < 1e-12:
        return wilson(rate, deals)
    return wilson(rate, deals * min(size, rate * (1 - rate) / variance))


def difference(counts: Mapping[int, int], size: int, alpha: float = ALPHA) -> Estimate:
    """The difference in win rate, with Bonett and Price's interval for paired proportions.

    That adds a deal won by each team alone, which keeps it honest when few deals differ.
    """
    padded = dict(counts) | {end: counts.get(end, 0) + 1 for end in (-size, size)}
    centre, variance = _moments(padded, size)
    half = -float(ndtri(alpha / 2)) * sqrt(variance / sum(padded.values()))
    value = _moments(counts, size)[0] if any(counts.values()) else 0.0
    return Estimate(value, max(-1.0, centre - half), min(1.0, centre + half))


def mean_difference(counts: Mapping[int, int], size: int, alpha: float) -> tuple[Estimate, float]:
    """The difference in a count a game, and its two-sided p, by the paired t-test.

    It adds a deal that each team leads by one, so that few or equal differences prove nothing.
    """
    padded = dict(counts) | {end: counts.get(end, 0) + 1 for end in (-size, size)}
    (centre, variance), freedom = _moments(padded, size), sum(padded.values()) - 1
    error = sqrt(variance / freedom)
    half = -float(stdtrit(freedom, alpha / 2)) * error
    value = _moments(counts, size)[0] if any(counts.values()) else 0.0
    p = 2 * float(stdtr(freedom, -abs(centre) / error))
    return Estimate(value, centre - half, centre + half), p


def exact_p(counts: Mapping[int, int]) -> float:
    """The two-sided chance of so large a lead if each deal's difference had a random sign.

    With differences of one game at most, this is McNemar's exact test.
    """
    ahead = sum(gap * count for gap, count in counts.items() if gap > 0)
    behind = sum(-gap * count for gap, count in counts.items() if gap < 0)
    smaller = min(ahead, behind)
    chances = np.ones(1)
    for gap in {abs(gap) for gap in counts} - {0}:
        deals = counts.get(gap, 0) + counts.get(-gap, 0)
        spaced = np.zeros(gap * deals + 1)
        spaced[::gap] = np.diff(bdtr(np.arange(deals + 1), deals, 0.5), prepend=0)
        chances = np.convolve(chances, spaced[: smaller + 1])[: smaller + 1]
    return min(1.0, 2 * float(chances.sum()))


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that the chance of any false finding among them stays under the level used."""
    adjusted, floor = [0.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        floor = adjusted[index] = max(floor, min(1.0, (len(p_values) - rank) * p_values[index]))
    return adjusted


def name_the_better(rows: Sequence[dict[str, Any]]) -> None:
    """Gives each comparison, and its `cures`, a `p_adjusted` and the team that is `better`."""
    for measures in (rows, [row["cures"] for row in rows]):
        for row, each, p in zip(rows, measures, holm([m["p"] for m in measures]), strict=True):
            ahead = row["first" if each["difference"] > 0 else "second"]
            each |= {"p_adjusted": p, "better": ahead if p < ALPHA else None}
            agree_with_verdict(each)


def agree_with_verdict(measure: dict[str, Any]) -> None:
    """An interval leaves out 0 just if a team is `better`.

    Where its approximation and the test differ, its near end is the test's own (Miettinen's
    test-based limit), at the level that the correction has left to this comparison.
    """
    lead, p, adjusted = measure["difference"], measure["p"], measure["p_adjusted"]
    is_clear = bool(measure["better"])
    if is_clear == (measure["low"] > 0 or measure["high"] < 0):
        return
    limit = 0.0  # A sequential test has no such limit.
    if is_clear == (adjusted < ALPHA) and 0 < p < 1:
        limit = lead * max(-1.0, 1 - float(ndtri(ALPHA * p / adjusted / 2) / ndtri(p / 2)))
    measure["low" if lead > 0 else "high"] = limit


def _moments(counts: Mapping[int, int], size: int) -> tuple[float, float]:
    deals = sum(counts.values())
    mean = sum(wins * count for wins, count in counts.items()) / (size * deals)
    square = sum(wins * wins * count for wins, count in counts.items()) / (size * size * deals)
    return mean, max(0.0, square - mean * mean)
