"""A move with its reason. The sentences are in `messages/`."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from fourcures_engine.core.commands import Command
from fourcures_engine.core.view import View
from fourcures_engine.messages.reasons import Reason


class Move(NamedTuple):
    command: Command
    why: Reason


def first_legal(view: View, moves: Iterable[Move]) -> Move | None:
    return next((move for move in moves if move.command in view.legal), None)


def because(key: str, **params: Any) -> Reason:
    return Reason(f"heuristic.{key}", params)


def tells_of_cards(why: Reason) -> bool:
    """Those under `board.` are about what everybody sees."""
    return not why.key.startswith("heuristic.board.")
