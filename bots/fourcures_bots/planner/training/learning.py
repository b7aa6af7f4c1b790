"""Fitting the network to samples: back-propagation of the cross-entropy, and Adam."""

import math

import numpy as np

from fourcures_sim.native.jit import compiled, entry_point
from fourcures_sim.native.lanes import load, square_root, store, total, where_positive
from fourcures_sim.native.records import Record, Row, array, floats

from ..compiling import CACHE
from ..value.inputs import UNIT, Inputs
from ..value.network import NARROW, WIDE, Activity, Network, chance_of, first_layer, log_odds
from .samples import GROUP, Group

BATCH = 256  # groups
_MOMENTUM = 0.9
_MEMORY = 0.999
_WEIGHT_DECAY = 0.01
_COMMON_SHARE = 0.2  # how much of the error that a group's samples share counts


class Learner(Record):
    network: Network
    gradient: Network
    mean: Network  # Adam's running means of the gradient, and of its square
    square: Network
    activities: Row[Activity] = array(Activity, GROUP)
    errors: Row[float] = array(float, GROUP)
    wide_error: Row[float] = array(np.float32, WIDE)
    steps: int


@entry_point(CACHE)
def learn(learner: Learner, groups: Row[Group], chosen: Row[int], rate: float) -> None:
    """Take a step for each batch of the chosen groups.

    Luck moves a whole group's chances alike, so it is mostly the differences that are learned.
    """
    network = learner.network
    for index in range(len(chosen)):
        group, common = groups[chosen[index]], 0.0
        for place in range(group.size):
            summed = first_layer(network, group.inputs[place])
            chance = chance_of(log_odds(network, summed, learner.activities[place]))
            learner.errors[place] = chance - group.chance[place]
            common += learner.errors[place] * (1 - _COMMON_SHARE) / group.size
        for place in range(group.size):
            error = learner.errors[place] - common
            _add_gradient(learner, group.inputs[place], learner.activities[place], error)
        if (index + 1) % BATCH == 0 or index + 1 == len(chosen):
            _take_step(learner, rate)


@compiled
def _add_gradient(learner: Learner, inputs: Inputs, activity: Activity, error: float) -> None:
    network, gradient = learner.network, learner.gradient
    narrow = load(activity.narrow, 0, NARROW)
    store(gradient.output, 0, load(gradient.output, 0, NARROW) + narrow * error)
    narrow_error = where_positive(load(network.output, 0, NARROW) * error, narrow)
    store(gradient.second_bias, 0, load(gradient.second_bias, 0, NARROW) + narrow_error)
    for neuron in range(WIDE):
        change = narrow_error * activity.wide[neuron]
        store(gradient.second, neuron, load(gradient.second, neuron, NARROW) + change)
        learner.wide_error[neuron] = total(narrow_error * load(network.second, neuron, NARROW))
    wide_error = where_positive(load(learner.wide_error, 0, WIDE), load(activity.wide, 0, WIDE))
    wide_error = wide_error * (1 / UNIT)
    for place in range(inputs.length):
        row = inputs.index[place]
        store(
            gradient.first, row, load(gradient.first, row, WIDE) + wide_error * inputs.amount[place]
        )


@compiled
def _take_step(learner: Learner, rate: float) -> None:
    learner.steps += 1
    rate *= math.sqrt(1 - _MEMORY**learner.steps)
    weights, gradients = floats(learner.network), floats(learner.gradient)
    means, squares = floats(learner.mean), floats(learner.square)
    for row in range(len(weights) // NARROW):
        # The tiny term keeps the means of unused inputs from decaying into slow subnormals.
        gradient = load(gradients, row, NARROW) + 1e-12
        mean = load(means, row, NARROW) * _MOMENTUM + gradient * (1 - _MOMENTUM)
        square = load(squares, row, NARROW) * _MEMORY + gradient * gradient * (1 - _MEMORY)
        step = mean * -rate / (square_root(square) + 1e-3)
        store(weights, row, load(weights, row, NARROW) * (1 - rate * _WEIGHT_DECAY) + step)
        store(means, row, mean)
        store(squares, row, square)
        store(gradients, row, gradient * 0)
