"""The one loop that asks bots and plays their answers, wherever a game is kept."""

from typing import NamedTuple

from fourcures_engine.core.commands import Command
from fourcures_engine.messages.reasons import Reason


class Answer(NamedTuple):
    """A bot's next command, or the rest of its turn."""

    commands: tuple[Command, ...]
    reason: Reason | str | None = None
    """For the whole table."""
