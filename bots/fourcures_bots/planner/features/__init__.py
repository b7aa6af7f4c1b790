"""A position as the network sees it: alike in every color, with seats in their order of play."""

from fourcures_bots.planner.beliefs import Beliefs
from fourcures_bots.planner.features.cures import describe_cures
from fourcures_bots.planner.features.game import describe_game
from fourcures_bots.planner.features.team import describe_assets, describe_pawns
from fourcures_bots.planner.features.threats import (
    describe_cubes,
    describe_exposure,
    describe_hot_spots,
)
from fourcures_bots.planner.inputs import Inputs
from fourcures_bots.planner.native.jit import compiled
from fourcures_bots.planner.state import State

__all__ = ["describe_game", "describe_position"]


@compiled
def describe_position(state: State, beliefs: Beliefs, inputs: Inputs) -> None:
    """Add what this turn's plans differ in."""
    describe_cures(state, inputs)
    describe_pawns(state, beliefs, inputs)
    describe_assets(state, inputs)
    describe_cubes(state, beliefs, inputs)
    describe_exposure(state, beliefs, inputs)
    describe_hot_spots(state, beliefs, inputs)
