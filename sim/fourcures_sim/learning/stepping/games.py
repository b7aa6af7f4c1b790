"""An array of games, and what Python can have done to all of them."""

import functools
import sys
import threading
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...model.state import LOST, PLAYING
from ..actions import ACTIONS, why_illegal
from ..layout import OBSERVATION
from . import entry
from .game import Game, Scratch

Games = NDArray[Any]
Observations = NDArray[np.uint8]

_NO_NUMBERS = np.zeros(0, np.int64)
_NO_OBSERVATIONS = np.zeros(0, OBSERVATION)
_NO_SUMMARY = np.zeros((0, 0), np.int64)


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.scratches = Scratch.zeros(1)
        self.origins = self.scratches["origin"]


_OWN = _PerThread()


def dealt(origin: Game, count: int, luck: int) -> Games:
    games, _OWN.origins[0] = np.empty(count, Game.dtype), origin
    _run(entry.DEAL, games, luck)
    return games


def deal_next(games: Games, which: NDArray[np.bool_], origin: Game) -> Observations:
    """Deals these games anew, each from its own luck, and gives the observations of all."""
    observations, _OWN.origins[0] = blank_observations(len(games)), origin
    _run(entry.DEAL_NEXT, games, 0, which.astype(np.int64), _records(observations))
    return observations


def forfeit_illegal(games: Games, actions: ArrayLike) -> NDArray[np.bool_]:
    """Ends as lost the games whose action the mask rules out, and tells which."""
    given, legal, status = (
        _checked(games, actions),
        games["legal"]["items"],
        games["state"]["status"],
    )
    is_legal = legal[np.arange(len(games)), given % len(ACTIONS)] != 0
    which = (status == PLAYING) & ~is_legal
    if ((given < 0) | (given >= len(ACTIONS)))[status == PLAYING].any():
        raise ValueError(f"an action is a number from 0 to {len(ACTIONS) - 1}")
    status[which], legal[which] = LOST, 0
    return np.asarray(which)


def sampled(origin: Game, count: int, luck: int) -> Games:
    games, _OWN.origins[0] = np.empty(count, Game.dtype), origin
    if _run(entry.SAMPLE, games, luck) != entry.NO_FAULT:
        raise ValueError("no game fits this view")
    return games


def step(games: Games, actions: ArrayLike) -> None:
    _step(entry.STEP, games, actions, 0)


def try_out(games: Games, actions: ArrayLike, luck: int) -> None:
    """Stops before chance, which leaves the games fit only to be judged."""
    _step(entry.TRY_OUT, games, actions, luck)


def step_or_deal(
    games: Games, actions: ArrayLike, origin: Game, endings: Observations
) -> tuple[Observations, NDArray[np.int64]]:
    """Games that end are dealt anew. Gives the observations and the summary of `entry.run`."""
    observations, summary = blank_observations(len(games)), np.zeros((4, len(games)), np.int64)
    _OWN.origins[0] = origin
    _step(entry.STEP_OR_DEAL, games, actions, 0, _records(observations), _records(endings), summary)
    return observations, summary


def play_out(games: Games, turns: int, luck: int) -> None:
    _run(entry.PLAY_OUT, games, luck, np.full(len(games), turns, np.int64))


def observations_of(games: Games) -> Observations:
    observations = blank_observations(len(games))
    _run(entry.OBSERVE, games, 0, _NO_NUMBERS, _records(observations))
    return observations


def masks_of(games: Games) -> NDArray[np.bool_]:
    masks: NDArray[np.bool_] = games["legal"]["items"][:, : len(ACTIONS)].copy().view(np.bool_)
    return masks


def cures_of(games: Games) -> NDArray[np.int64]:
    cures: NDArray[np.int64] = np.bitwise_count(games["state"]["cured"]).astype(np.int64)
    return cures


def blank_observations(count: int) -> Observations:
    return np.empty((count, OBSERVATION.itemsize), np.uint8)


def _records(observations: Observations) -> NDArray[Any]:
    return np.frombuffer(observations, OBSERVATION)


@functools.cache
def _announce_compiling() -> None:
    if not any(entry.CACHE.folder.rglob("*.nbc")):
        notice = "Compiling the model's games. This takes about half a minute and happens once."
        print(notice, file=sys.stderr, flush=True)


def _checked(games: Games, actions: ArrayLike) -> NDArray[np.int64]:
    given = np.asarray(actions)
    if given.shape != games.shape or given.dtype.kind not in "iu":
        wanted = f"a whole number for each of {len(games)} games"
        raise ValueError(f"actions are {wanted}; got {given.dtype} of shape {given.shape}")
    # A copy, since another kind of array would be compiled for anew.
    return given.astype(np.int64)


def _step(task: int, games: Games, actions: ArrayLike, luck: int, *outputs: NDArray[Any]) -> None:
    game = _run(task, games, luck, given := _checked(games, actions), *outputs)
    if game != entry.NO_FAULT:
        legal = np.flatnonzero(games[game]["legal"]["items"]).tolist()
        raise ValueError(f"game {game}: {why_illegal(int(given[game]), legal)}")


def _run(
    task: int,
    games: Games,
    luck: int,
    numbers: NDArray[np.int64] = _NO_NUMBERS,
    observations: NDArray[Any] = _NO_OBSERVATIONS,
    endings: NDArray[Any] = _NO_OBSERVATIONS,
    summary: NDArray[np.int64] = _NO_SUMMARY,
) -> int:
    _announce_compiling()
    return entry.run(task, games, _OWN.scratches, luck, numbers, observations, endings, summary)
