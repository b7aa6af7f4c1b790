"""The sequential test of two teams.

Two generalized probability ratio tests run side by side (the Sobel-Wald procedure). One weighs
"the first team wins more by the margin" against "no difference", the other the same for the second
team. Neither assumes how often the teams differ on a deal: that is fitted under each hypothesis.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import log
from typing import Literal

FALSE_ALARMS = 0.05
"""The chance of naming a better team when there is none, both directions together."""
MISSES = 0.05
"""The chance of missing a difference as large as the margin."""
# Wald's bounds alone err up to 5.8 times in 100 when few deals differ, because that rate is fitted.
_ALLOWANCE = 0.15
ACCEPT = log((1 - MISSES) / (FALSE_ALARMS / 2)) + _ALLOWANCE
REJECT = log(MISSES / (1 - FALSE_ALARMS / 2)) - _ALLOWANCE

Answer = Literal["first", "second", "neither"]


@dataclass
class Sprt:
    ratios: list[float] = field(default_factory=lambda: [0.0, 0.0])
    """The log-likelihood ratio for each team's being better. One that has crossed stays put."""

    def update(self, differences: Mapping[float, int], margin: float) -> None:
        """Takes how many deals so far had each difference in wins, from -1 to 1."""
        equal = _log_likelihood(differences, 0)
        for side, mean in enumerate((margin, -margin)):
            if REJECT < self.ratios[side] < ACCEPT:
                self.ratios[side] = _log_likelihood(differences, mean) - equal

    @property
    def answer(self) -> Answer | None:
        first, second = self.ratios
        if max(first, second) >= ACCEPT:
            return "first" if first > second else "second"
        return "neither" if max(first, second) <= REJECT else None


def _log_likelihood(counts: Mapping[float, int], mean: float) -> float:
    """Of the likeliest distribution on [-1, 1] with this mean, less a constant.

    It weighs each value by 1 / (1 + tilt * gap). The tilt that gives the mean is where `slope`
    is zero, or else at an end of its range, where weight goes to a value not yet seen.
    """
    gaps = [(value - mean, count) for value, count in counts.items() if count]
    low, tilt, high = -1 / (1 - mean), 0.0, 1 / (1 + mean)
    while True:
        slope = bend = 0.0
        for gap, count in gaps:
            pull = gap / (1 + tilt * gap)
            slope, bend = slope + count * pull, bend + count * pull * pull
        low, high = (tilt, high) if slope > 0 else (low, tilt)
        step = slope / bend if bend else 0
        if abs(step) < 1e-9 or high - low < 1e-9:
            return -sum(count * log(1 + tilt * gap) for gap, count in gaps)
        # Newton's method, or halving where that would leave the range.
        tilt = tilt + step if low < tilt + step < high else (low + high) / 2
