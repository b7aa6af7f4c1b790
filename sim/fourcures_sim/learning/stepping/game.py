"""A game of a batch: the model's state, and what the model leaves to its user."""

import numpy as np

from ...model.dealing import Deal
from ...model.moves import Moves
from ...model.state import State
from ...native.records import Record, Row, array
from ..actions import ACTIONS, LONGEST_SERIES

MASK_WORDS = -(-len(ACTIONS) // 8)


class Series(Record):
    length: int
    items: Row[int] = array(np.int16, LONGEST_SERIES)


class Mask(Record):
    """Padded to whole words, so that it can be counted eight actions at a time."""

    items: Row[int] = array(np.uint8, 8 * MASK_WORDS)


class Game(Record):
    state: State
    deal: Deal
    rule_sets: int
    turn: int
    spent: int  # the event cards that have left storage
    # Sets of seats:
    waiting: int
    passed: int
    passed_for_turn: int

    phase: int
    you: int  # the seat that decides, or that decided last
    forecaster: int
    shown: int  # how many cards Forecast shows
    chosen: Series  # the start of the command that is begun
    legal: Mask


class Scratch(Record):
    moves: Moves
    series: Series
    origin: Game  # what new games start from
