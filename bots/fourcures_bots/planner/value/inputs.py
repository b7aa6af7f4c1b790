"""The network's sparse inputs: blocks of up to three dimensions, of which a few are set."""

import math

import numpy as np

from fourcures_sim.native.jit import inlined
from fourcures_sim.native.records import Record, Row, array

INPUTS = 12000
SECRETS = 6900, 8600  # only the networks for private hands have a use for these
MAX_ACTIVE = 256
UNIT = 512  # amounts are kept in fixed point, which halves the memory that training needs

Block = tuple[int, int, int, int]  # the first input, then the size of each dimension


class Inputs(Record):
    length: int
    index: Row[int] = array(np.uint16, MAX_ACTIVE)
    amount: Row[int] = array(np.int16, MAX_ACTIVE)


class Layout:
    """Hands out blocks from a range of inputs. Changing one makes trained weights meaningless."""

    def __init__(self, start: int, end: int) -> None:
        self._next, self._end = start, end

    def block(self, first: int, second: int = 1, third: int = 1) -> Block:
        start = self._next
        self._next += math.prod((first, second, third))
        if self._next > self._end:
            raise ValueError(f"the blocks need inputs up to {self._next}, past {self._end}")
        return start, first, second, third


@inlined
def weigh(inputs: Inputs, amount: float, block: Block, first: int, second: int, third: int) -> None:
    """Add an amount to one input. A place past the end of a dimension counts as its last."""
    start, firsts, seconds, thirds = block
    place = (min(first, firsts - 1) * seconds + min(second, seconds - 1)) * thirds
    length = inputs.length
    if length < MAX_ACTIVE:
        units = int(amount * UNIT)
        inputs.index[length] = start + place + min(third, thirds - 1)
        inputs.amount[length] = units
        inputs.length = length + (units != 0)


@inlined
def mark(inputs: Inputs, block: Block, first: int, second: int, third: int) -> None:
    weigh(inputs, 1.0, block, first, second, third)
