"""Figures as people read them, the same in the terminal, the verdict and the report."""

from collections.abc import Mapping, Sequence
from typing import Any


def percent(share: float) -> str:
    return f"{100 * share:.1f}%"


def points(share: float) -> str:
    return _signed(100 * share, 1)


def _signed(number: float, decimals: int) -> str:
    """With more decimals where fewer would hide on which side of 0 it lies."""
    number = round(number, 6) + 0
    while number and not round(number, decimals):
        decimals += 1
    return f"{number:+.{decimals}f}"


def rate_interval(row: Mapping[str, Any]) -> str:
    return f"{100 * row['low']:.1f} to {percent(row['high'])}"


def points_interval(row: Mapping[str, Any]) -> str:
    return f"{points(row['low'])} to {points(row['high'])}"


def cures(difference: float) -> str:
    return _signed(difference, 2)


def cures_interval(row: Mapping[str, Any]) -> str:
    return f"{cures(row['low'])} to {cures(row['high'])}"


def cures_verdict(comparison: Mapping[str, Any]) -> str:
    better = comparison["cures"]["better"]
    return "too close" if not better else "more" if better == comparison["first"] else "fewer"


def growth(sizes: Sequence[Mapping[str, Any]]) -> str:
    earlier = (
        f"{counted(len(s['teams']), 'team')} on {counted(s['games'], 'deal')}" for s in sizes
    )
    return (
        f"This tournament grew from {', then '.join(earlier)}, after those results were known. "
        "That is a second look, which makes a false verdict likelier than the stated 5%."
    )


def p_value(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


def milliseconds(value: float | None) -> str:
    if value is None:
        return "n/a"
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 1 else f"{value:.3f}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
