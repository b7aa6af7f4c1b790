"""Python's one way into the compiled stepping: each further one would compile it all again."""

from pathlib import Path
from typing import Any

from ...cache import CodeCache
from ...model.state import PLAYING
from ...native.bits import count, mix
from ...native.jit import compiled, entry_point
from ...native.records import Grid, Row
from ..actions import ACTIONS
from .choosing import random_action, take, try_out
from .game import Game, Scratch
from .observing import observe
from .starting import deal, sample

CACHE = CodeCache("learning", Path(__file__).parents[1])
OBSERVE, DEAL, DEAL_NEXT, SAMPLE, STEP, STEP_OR_DEAL, TRY_OUT, PLAY_OUT = range(8)
# The summary's rows. Gathered in Python, they would keep other threads waiting.
STATUS, LAST_CURES, SEAT, CURES = range(4)
NO_FAULT = -1
_ACTIONS = len(ACTIONS)
_NEXT_DEAL = -100


@entry_point(CACHE)
def run(
    task: int,
    games: Row[Game],
    scratches: Row[Scratch],
    seed: int,
    numbers: Row[int],
    observations: Any,
    endings: Any,
    summary: Grid[int],
) -> int:
    """Does the task in every game, and then observes it if there is room to.

    `numbers` holds each game's action, its turns to play out, or whether its next one is dealt.
    STEP_OR_DEAL fills `summary`, and from its start `endings`, with the last observations of the
    games that end. Returns the first game that stood in the way, or NO_FAULT; an illegal action
    changes no game.
    """
    scratch = scratches[0]  # Python passes an array far more quickly than a record.
    has_actions, ended = STEP <= task <= TRY_OUT, 0
    for index in range(len(games) if has_actions else 0):
        if games[index].state.status == PLAYING and not _is_legal(games[index], numbers[index]):
            return index
    for index in range(len(games)):
        game = games[index]
        state = game.state
        if task == SAMPLE and not sample(game, scratch, seed, index):
            return index
        if has_actions and state.status == PLAYING:
            if task == TRY_OUT:
                try_out(game, scratch, numbers[index], mix(seed, index))
            else:
                take(game, scratch, numbers[index])
        if task == PLAY_OUT:
            _play_out(game, scratch, mix(seed, index), numbers[index])
        has_ended = task == STEP_OR_DEAL and state.status != PLAYING
        if has_ended:
            summary[STATUS, index], summary[LAST_CURES, index] = state.status, count(state.cured)
            observe(game, endings[ended])
            ended += 1
        is_next = has_ended or (task == DEAL_NEXT and numbers[index] != 0)
        if is_next or task == DEAL:
            deal(game, scratch, mix(state.luck, _NEXT_DEAL) if is_next else mix(seed, index))
        if task == STEP_OR_DEAL:
            summary[SEAT, index], summary[CURES, index] = game.you, count(state.cured)
        if len(observations):
            observe(game, observations[index])
    return NO_FAULT


@compiled
def _is_legal(game: Game, action: int) -> bool:
    return 0 <= action < _ACTIONS and game.legal.items[action] != 0


@compiled
def _play_out(game: Game, scratch: Scratch, dice: int, turns: int) -> None:
    last = game.turn + turns
    while game.state.status == PLAYING and (game.turn < last or game.chosen.length):
        dice = mix(dice, 1)
        take(game, scratch, random_action(game, dice))
