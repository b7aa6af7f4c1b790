"""The heuristic bot."""

from random import Random

from fourcures_engine import commands as cmd
from fourcures_engine.view import View

from ..bot import Bot
from ..decision import safe_move


class Heuristic(Bot):
    def choose(self, view: View, rng: Random) -> cmd.Command:
        for kind in (cmd.Cure, cmd.Treat, cmd.Drive):
            if options := [command for command in view.legal if isinstance(command, kind)]:
                return rng.choice(options)
        return safe_move(view)
