"""The baseline."""

from random import Random

from fourcures_engine.commands import Command
from fourcures_engine.view import View

from .bot import Bot


class RandomBot(Bot):
    """Gives every legal command the same chance."""

    def choose(self, view: View, rng: Random) -> Command:
        return rng.choice(view.legal)
