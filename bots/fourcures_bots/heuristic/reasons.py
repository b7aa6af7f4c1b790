"""A move with its reason. The sentences are in the engine's `messages/heuristic`."""

from typing import Any, NamedTuple

from fourcures_engine.core.commands import Command
from fourcures_engine.messages.reasons import Reason


class Move(NamedTuple):
    command: Command
    why: Reason
    unheeded: Reason | None = None
    """Why it does not do what a teammate has asked."""


def because(key: str, **params: Any) -> Reason:
    return Reason(f"heuristic.{key}", params)


def tells_of_cards(why: Reason) -> bool:
    """Those under `board.` are about what everybody sees."""
    return not why.key.startswith("heuristic.board.")
