"""Fitting the network to samples: back-propagation of the cross-entropy, and Adam."""

import math

import numpy as np

from fourcures_sim.native.jit import compiled, entry_point
from fourcures_sim.native.lanes import load, square_root, store, total, where_positive
from fourcures_sim.native.records import Record, Row, array, floats

from ..compiling import CACHE
from ..value.inputs import UNIT, Inputs
from ..value.network import NARROW, WIDE, Activity, Network, chance_of, first_layer, log_odds
from .samples import GROUP, Sample

BATCH = 512
_MOMENTUM = 0.9
_MEMORY = 0.999
_WEIGHT_DECAY = 0.01
_COMMON_SHARE = 0.1  # how much of the error that a group's samples share counts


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
def learn(learner: Learner, samples: Row[Sample], chosen: Row[int], rate: float) -> None:
    """Take a step for each full batch of the chosen samples.

    Samples of a view come in groups. The hidden hands move a whole group's chances alike, which is
    noise to one who cannot see them, so it is mostly the differences that are learned.
    """
    network = learner.network
    for start in range(0, len(chosen) // BATCH * BATCH, GROUP):
        common = 0.0
        for place in range(GROUP):
            sample = samples[chosen[start + place]]
            odds = log_odds(network, first_layer(network, sample.inputs), learner.activities[place])
            learner.errors[place] = chance_of(odds) - sample.chance
            common += sample.of_view * learner.errors[place] * (1 - _COMMON_SHARE) / GROUP
        for place in range(GROUP):
            inputs, error = samples[chosen[start + place]].inputs, learner.errors[place] - common
            _add_gradient(learner, inputs, learner.activities[place], error)
        if (start + GROUP) % BATCH == 0:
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
