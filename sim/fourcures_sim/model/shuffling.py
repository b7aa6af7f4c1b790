"""Simulated shuffles.

A card's place in a shuffle is a hash of the card and the state's luck. Two plans tried with the
same luck therefore meet the same cards, and their difference is not drowned in noise.
"""

from ..native.bits import fraction, members, mix
from ..native.jit import compiled
from .state import State

# Labels that keep the shuffles apart; the infection deck's is the number of epidemics so far.
VIRULENT, STRAIN, EVENTS, PLAYER_DECK, ROLES, BOTTOM, EPIDEMICS, HIDDEN_HANDS = range(-8, 0)
_GOLDEN_RATIO = 0.6180339887498949


@compiled
def pick(cards: int, key: int) -> int:
    """The top card of the shuffle that `key` stands for."""
    first = (1 << 63) - 1
    for card in members(cards):
        first = min(first, mix(key, card) & ~63 | card)
    return first & 63


@compiled
def set_luck(state: State, seed: int, sample: int) -> None:
    """Give the state one of a series of futures, spread evenly over the epidemic's timing."""
    state.luck = mix(seed, sample)
    state.epidemic_luck = (fraction(seed) + sample * _GOLDEN_RATIO) % 1
