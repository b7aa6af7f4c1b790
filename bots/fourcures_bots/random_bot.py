"""The baseline."""

from random import Random

from fourcures_engine.core.commands import Command
from fourcures_engine.core.view import View

from .bot import Bot


class RandomBot(Bot):
    """Gives every legal command the same chance."""

    def choose(self, view: View, rng: Random) -> Command:
        return rng.choice(view.legal)
