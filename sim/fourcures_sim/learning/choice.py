"""A seat's choice of one command, made action by action."""

import operator
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourcures_engine.core.commands import Command
from fourcures_engine.core.view import View

from .actions import ACTIONS, series_of, why_illegal


class Choice:
    """Once a command is begun, an action that has no alternative is taken unasked."""

    def __init__(self, view: View) -> None:
        if view.you is None or view.you not in view.waiting_for:
            whose = "a spectator's" if view.you is None else f"that of seat {view.you}"
            raise ValueError(f"the view is {whose}, and the game does not wait for it")
        you, seats = view.you, len(view.seats)
        self.chosen: tuple[int, ...] = ()
        self.command: Command | None = None
        self._open = {series_of(command, you, seats): command for command in _commands(view)}

    def legal(self) -> set[int]:
        place = len(self.chosen)
        return {series[place] for series in self._open}

    def mask(self) -> NDArray[np.bool_]:
        mask = np.zeros(len(ACTIONS), np.bool_)
        mask[list(self.legal())] = True
        return mask

    def take(self, action: Any) -> None:
        """Sets `command` if the action settles it. Raises `ValueError`, changing nothing."""
        number, place = _whole_number(action), len(self.chosen)
        left = {series: c for series, c in self._open.items() if series[place] == number}
        if not left:
            raise ValueError(why_illegal(number, sorted(self.legal())))
        if len(left) == 1:
            (self.command,) = left.values()
            return
        self._open, self.chosen = left, (*self.chosen, number)
        if len(following := self.legal()) == 1:
            self.take(*following)


def _commands(view: View) -> tuple[Command, ...]:
    """`legal` lists one order of a Forecast's cards, and allows all."""
    if view.phase != "forecast":
        return view.legal
    listed: Any = view.legal[0]
    return tuple(map(type(listed), permutations(listed.order)))


def _whole_number(action: Any) -> int:
    try:
        if not isinstance(action, bool):
            return operator.index(action)
    except TypeError:
        pass
    raise ValueError(f"an action is a whole number, not {action!r}")
