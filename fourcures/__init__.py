"""Four Cures: everything that a bot or a client needs is imported from here."""

from fourcures_bots.advising import advise
from fourcures_bots.bot import Bot
from fourcures_bots.loading import load_bot
from fourcures_bots.playing import play
from fourcures_bots.traits import Parameter
from fourcures_engine import commands
from fourcures_engine.core.board import BOARD
from fourcures_engine.core.commands import Command
from fourcures_engine.core.refusals import Malformed, Refusal
from fourcures_engine.core.view import View
from fourcures_engine.game import Game

from .client import ApiError, Client

__all__ = [
    "BOARD",
    "ApiError",
    "Bot",
    "Client",
    "Command",
    "Game",
    "Malformed",
    "Parameter",
    "Refusal",
    "View",
    "advise",
    "commands",
    "load_bot",
    "play",
]
