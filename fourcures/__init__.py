"""Four Cures: everything that a bot or a client needs is imported from here."""

from importlib import import_module
from typing import TYPE_CHECKING

from fourcures_bots.advising import advise
from fourcures_bots.bot import Bot
from fourcures_bots.playing import play
from fourcures_bots.running.loading import load_bot
from fourcures_bots.traits import Parameter
from fourcures_engine import commands
from fourcures_engine.core.board import BOARD
from fourcures_engine.core.commands import Command
from fourcures_engine.core.refusals import Malformed, Refusal
from fourcures_engine.core.view import View
from fourcures_engine.game import Game

from .client import ApiError, Client
from .environments import env, vector_env

if TYPE_CHECKING:
    from fourcures_bots.learning.batch import Batch
    from fourcures_sim.learning.encoding import Encoding

__all__ = [
    "BOARD",
    "ApiError",
    "Batch",
    "Bot",
    "Client",
    "Command",
    "Encoding",
    "Game",
    "Malformed",
    "Parameter",
    "Refusal",
    "View",
    "advise",
    "commands",
    "env",
    "load_bot",
    "play",
    "vector_env",
]

# These load NumPy, and `Batch` numba too, which most programs can do without.
_ON_DEMAND = {
    "Batch": "fourcures_bots.learning.batch",
    "Encoding": "fourcures_sim.learning.encoding",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _ON_DEMAND:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_ON_DEMAND[name]), name)
