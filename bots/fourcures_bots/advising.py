"""Advice from the strongest bot that can play the game."""

from functools import cache
from random import Random

from fourcures_engine.core.view import View

from .bot import Advice, without_says
from .running.catalog import able_to_play, load_named

_loaded = cache(load_named)


def advise(view: View) -> Advice:
    """A `command` for the view's seat, its `reason`, and `win_chance` if the bot has an estimate.

    Raises `ValueError` unless the game is waiting for that seat.
    """
    if view.you not in view.waiting_for:
        whom = "a spectator" if view.you is None else f"seat {view.you}"
        raise ValueError(f"the game is not waiting for {whom}, so there is nothing to advise")
    return _loaded(able_to_play(view.options)[0]).explain(without_says(view), Random(0))
