"""Four Cures: everything that a bot or a client needs is imported from here."""

from fourcures_bots.bot import Bot
from fourcures_bots.playing import play
from fourcures_engine import commands
from fourcures_engine.board import BOARD
from fourcures_engine.commands import Command
from fourcures_engine.game import Game
from fourcures_engine.refusals import Malformed, Refusal
from fourcures_engine.view import View

from .client import ApiError, Client

__all__ = [
    "BOARD",
    "ApiError",
    "Bot",
    "Client",
    "Command",
    "Game",
    "Malformed",
    "Refusal",
    "View",
    "commands",
    "play",
]
