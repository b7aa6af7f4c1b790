"""A position as the network sees it: alike in every color, with seats in their order of play."""

from fourcures_sim.model.queries import is_solo
from fourcures_sim.model.state import NOBODY, State
from fourcures_sim.native.bits import has
from fourcures_sim.native.jit import compiled
from fourcures_sim.tables import COLORS, PILOT, PURPLE

from ..beliefs import Beliefs
from ..inputs import Inputs
from ..research import Survey
from .challenges import describe_purple, describe_strain
from .cures import describe_cures
from .game import describe_game
from .lab import describe_lab
from .powers import describe_lab_roles, describe_lasting, describe_powers
from .purple import describe_spread, describe_terrorist
from .secrets import describe_secrets
from .silence import describe_silence
from .solo import describe_cdc
from .team import describe_assets, describe_pawns
from .threats import describe_cubes, describe_exposure, describe_hot_spots

__all__ = ["describe_game", "describe_position"]


@compiled
def describe_position(
    state: State, beliefs: Beliefs, survey: Survey, inputs: Inputs, one_view: int
) -> None:
    """Add what this turn's plans differ in."""
    if one_view:
        describe_secrets(state, inputs)
    elif state.private:
        describe_silence(state, inputs)
    describe_cures(state, inputs)
    describe_pawns(state, beliefs, inputs)
    describe_assets(state, inputs)
    describe_cubes(state, beliefs, inputs)
    describe_exposure(state, beliefs, inputs)
    describe_hot_spots(state, beliefs, inputs)
    describe_powers(state, inputs)
    if state.strain != NOBODY:
        describe_strain(state, beliefs, inputs)
    if state.colors > COLORS:
        describe_purple(state, beliefs, inputs)
    if has(state.role_pool, PILOT):
        describe_lab_roles(state, inputs)
        describe_lasting(state, inputs)
    if state.colors > COLORS and not has(state.eradicated, PURPLE):
        describe_spread(state, beliefs, inputs)
        if state.terrorist.plays:
            describe_terrorist(state, inputs)
    if state.has_lab:
        describe_lab(state, survey, inputs)
    if is_solo(state):
        describe_cdc(state, inputs)
