"""Exponentials and logarithms from plain arithmetic, which every processor rounds alike.

The C library's differ in the last bit from one system to the next, and would now and then tip a
close choice. These are good to nine digits.
"""

import math

from .jit import compiled

_HALVINGS = 8


@compiled
def exponential(power: float) -> float:
    """For powers from -50 to 50; others count as the nearer of those."""
    small = max(-50.0, min(power, 50.0)) / (1 << _HALVINGS)
    result = 1.0
    for term in range(8, 0, -1):
        result = 1 + result * small * (1 / term)
    for _ in range(_HALVINGS):
        result *= result
    return result


@compiled
def logarithm(number: float) -> float:
    """For numbers from 1e-22 to 1e22."""
    for _ in range(_HALVINGS):
        number = math.sqrt(number)
    ratio, series = (number - 1) / (number + 1), 0.0
    for term in range(11, 0, -2):
        series = 1 / term + series * ratio * ratio
    return (2 << _HALVINGS) * ratio * series
