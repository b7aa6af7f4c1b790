"""Figures as people read them, the same in the terminal, the verdict and the report."""

from collections.abc import Mapping
from typing import Any


def percent(share: float) -> str:
    return f"{100 * share:.1f}%"


def points(share: float) -> str:
    return f"{round(100 * share, 1) + 0:+.1f}"


def rate_interval(row: Mapping[str, Any]) -> str:
    return f"{100 * row['low']:.1f} to {percent(row['high'])}"


def points_interval(row: Mapping[str, Any]) -> str:
    return f"{points(row['low'])} to {points(row['high'])}"


def p_value(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


def milliseconds(value: float | None) -> str:
    if value is None:
        return "n/a"
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 1 else f"{value:.3f}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
