"""The value of the position that a plan leads to, in log-odds of winning."""

import math

from fourcures_bots.planner.beliefs import foresee
from fourcures_bots.planner.chance import deal_unseen, end_stage
from fourcures_bots.planner.features import describe_game, describe_position
from fourcures_bots.planner.habits import discard_to_limit, finish_forecast, take_what_helps
from fourcures_bots.planner.mind import Judge
from fourcures_bots.planner.native.bits import mix
from fourcures_bots.planner.native.jit import compiled
from fourcures_bots.planner.native.lanes import load, store
from fourcures_bots.planner.native.records import copy
from fourcures_bots.planner.network import WIDE, chance_of, first_layer, log_odds
from fourcures_bots.planner.score import prepare_scorer, score
from fourcures_bots.planner.state import DRAWING, INTENSIFYING, WON, State, turns_left

CERTAIN = 1e5


@compiled
def take_stock(judge: Judge, state: State) -> None:
    """Prepare for positions that differ from this one by actions only."""
    foresee(state, judge.beliefs)
    prepare_scorer(judge.scorer, state, judge.beliefs)
    if judge.use_network:
        judge.inputs.length = 0
        describe_game(state, judge.beliefs, judge.inputs)
        store(judge.game_sum, 0, first_layer(judge.network, judge.inputs))


@compiled
def appraise(judge: Judge, state: State, guesses: int) -> float:
    """The mean over guesses at what is unknown; every plan of a turn meets the same guesses."""
    if state.status == WON:
        return CERTAIN
    if turns_left(state) == 0:
        return score(judge.scorer, state) - CERTAIN
    guess = judge.guess
    hidden = state.unseen[0] + state.unseen[1] + state.unseen[2] + state.unseen[3]
    tries = guesses if hidden or state.forecasting else 1
    odds = chance = 0.0
    for attempt in range(tries):
        copy(guess, state)
        guess.luck = mix(turn_seed(state), -1 - attempt)
        deal_unseen(guess, guess.luck)
        if hidden:
            take_what_helps(guess, state.deck)
        _settle(guess)
        if state.stage > DRAWING and (attempt == 0 or state.forecasting):
            take_stock(judge, guess)
        odds = _odds(judge, guess)
        chance += chance_of(odds) if tries > 1 else 0.0
    if tries == 1:
        return odds
    return math.log((chance + 1e-12) / (tries - chance + 1e-12))


@compiled
def turn_seed(state: State) -> int:
    """A seed that holds through a turn's actions, so that each of them faces the same samples."""
    return mix(mix(state.deck_size, state.active), state.layer[0])


@compiled
def _settle(state: State) -> None:
    if state.stage == INTENSIFYING:
        end_stage(state)
    discard_to_limit(state)
    if state.forecasting:
        finish_forecast(state)


@compiled
def _odds(judge: Judge, state: State) -> float:
    odds = 0.0
    if judge.score_share:
        # Cures are counted from halfway, to keep the odds in a range where they differ.
        odds = judge.score_share * (score(judge.scorer, state) - 80)
    if judge.use_network:
        judge.inputs.length = 0
        describe_position(state, judge.beliefs, judge.inputs)
        summed = first_layer(judge.network, judge.inputs) + load(judge.game_sum, 0, WIDE)
        odds += log_odds(judge.network, summed, judge.activity)
    return odds
