"""Simulated shuffles.

A card's place in a shuffle is a hash of the card and the state's luck. Two plans tried with the
same luck therefore meet the same cards, and their difference is not drowned in noise.
"""

from ..native.bits import fraction, members, mix
from ..native.jit import compiled
from .state import State

# Labels that keep the shuffles apart; the infection deck's is the number of epidemics so far.
VIRULENT, STRAIN, EVENTS, PLAYER_DECK, ROLES, BOTTOM, EPIDEMICS, HIDDEN_HANDS = range(-8, 0)
TERRORIST, MUTATIONS, SEQUENCES, FIRST_CARDS = range(-12, -8)
CARD_FIELD = 63
_GOLDEN_RATIO = 0.6180339887498949
_LARGEST = (1 << 63) - 1
_NEXT_CUT = int((2**0.5 - 1) * 2**63)


@compiled
def pick(cards: int, key: int) -> int:
    """The top card of the shuffle that `key` stands for."""
    return pick_after_cut(cards, key, 0)


@compiled
def pick_after_cut(cards: int, key: int, cut: int) -> int:
    return top_place(cards, key, cut) & CARD_FIELD


@compiled
def top_place(cards: int, key: int, cut: int) -> int:
    """How deep the top card lies, to compare with other cards'. Its `CARD_FIELD` says which."""
    first = _LARGEST
    for card in members(cards):
        first = min(first, mix(key, card) + cut & _LARGEST & ~CARD_FIELD | card)
    return first


@compiled
def set_luck(state: State, seed: int, sample: int) -> None:
    """Give the state one of a series of futures, spread evenly over the epidemic's timing."""
    state.luck = mix(seed, sample)
    state.series = state.cut = 0
    state.epidemic_luck = (fraction(seed) + sample * _GOLDEN_RATIO) % 1


@compiled
def set_spread_luck(state: State, seed: int, sample: int) -> None:
    """As `set_luck`, and the futures take turns at the top infection cards, so few cover all."""
    set_luck(state, seed, sample)
    state.series, state.cut = seed, sample * _NEXT_CUT
