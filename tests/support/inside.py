"""What a `Game` keeps to itself."""

from fourcures_engine.core.chance import bot_seed
from fourcures_engine.rules.draft import Draft


def state_of(game):
    return Draft(game._state).freeze()


def next_bot_seed(game, seat):
    """The seed of the `rng` that a bot in this seat gets for the next move."""
    return bot_seed(game._state.seed, seat, len(game._moves) - game._state.says)
