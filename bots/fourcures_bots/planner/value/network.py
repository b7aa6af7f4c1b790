"""The value network: sparse inputs, two hidden layers, and the log-odds of winning."""

import numpy as np

from fourcures_sim.native.jit import compiled, inlined
from fourcures_sim.native.lanes import Lanes, greatest, load, store, total
from fourcures_sim.native.powers import exponential
from fourcures_sim.native.records import Grid, Record, Row, array

from .inputs import INPUTS, UNIT, Inputs

WIDE = 96
NARROW = 32


class Network(Record):
    """The first layer needs no bias: some inputs are always on."""

    first: Grid[float] = array(np.float32, INPUTS, WIDE)
    second: Grid[float] = array(np.float32, WIDE, NARROW)
    second_bias: Row[float] = array(np.float32, NARROW)
    output: Row[float] = array(np.float32, NARROW)


class Activity(Record):
    """The hidden layers' values in the latest call of `log_odds`."""

    wide: Row[float] = array(np.float32, WIDE)
    narrow: Row[float] = array(np.float32, NARROW)


@inlined
def first_layer(network: Network, inputs: Inputs) -> Lanes:
    """The layer is a sum, so that of inputs common to many positions can be kept and added."""
    summed = load(network.first, 0, WIDE) * 0
    for place in range(inputs.length):
        summed += load(network.first, inputs.index[place], WIDE) * inputs.amount[place]
    return summed * (1 / UNIT)


@compiled
def log_odds(network: Network, summed: Lanes, activity: Activity) -> float:
    store(activity.wide, 0, greatest(summed, 0.0))
    narrow = load(network.second_bias, 0, NARROW)
    for neuron in range(WIDE):
        narrow += load(network.second, neuron, NARROW) * activity.wide[neuron]
    narrow = greatest(narrow, 0.0)
    store(activity.narrow, 0, narrow)
    return total(narrow * load(network.output, 0, NARROW))


@compiled
def chance_of(odds: float) -> float:
    """Log-odds as a probability."""
    return 1 / (1 + exponential(-odds))
