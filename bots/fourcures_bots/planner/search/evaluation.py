"""The value of the position that a plan leads to, in log-odds of winning."""

from fourcures_sim.model.chance import end_stage
from fourcures_sim.model.queries import turns_left, unseen_cards
from fourcures_sim.model.shuffling import set_spread_luck
from fourcures_sim.model.state import DRAWING, INTENSIFYING, LOST, NOBODY, WON, State
from fourcures_sim.native.bits import count, mix
from fourcures_sim.native.jit import compiled
from fourcures_sim.native.lanes import load, store
from fourcures_sim.native.powers import logarithm
from fourcures_sim.native.records import copy
from fourcures_sim.tables import TRAVEL_BANNED

from ..value.beliefs import estimate_beliefs
from ..value.features import describe_game, describe_position
from ..value.guessing import deal_unseen, trust
from ..value.network import WIDE, chance_of, first_layer, log_odds
from ..value.score.assessing import assess
from ..value.score.points import score
from ..value.score.scorer import prepare_scorer
from .default_policy import discard_to_limit, finish_forecast, hopes, take_what_helps
from .workspace import Evaluator

CERTAIN = 1e5


@compiled
def prepare_evaluator(evaluator: Evaluator, state: State) -> None:
    """Prepare for positions that differ from this one by actions only."""
    evaluator.prepared = setting_of(state)
    estimate_beliefs(state, evaluator.beliefs)
    prepare_scorer(evaluator.scorer, state, evaluator.beliefs)
    evaluator.inputs.length = 0
    describe_game(state, evaluator.beliefs, evaluator.inputs)
    store(evaluator.game_sum, 0, first_layer(evaluator.network, evaluator.inputs))


@compiled
def evaluate(evaluator: Evaluator, state: State, guesses: int) -> float:
    """The mean over guesses at what is unknown; every plan of a turn meets the same guesses."""
    if state.status == WON:
        return CERTAIN
    if turns_left(state) == 0:
        return points_of(evaluator, state) - CERTAIN
    guess = evaluator.guess
    hidden = unseen_cards(state)
    if evaluator.one_view and hidden:
        hidden = hopes(state)
        if count(hidden) == 1 and not state.forecasting:
            return _with_or_without(evaluator, state, hidden)
    tries = guesses if hidden or state.forecasting else 1
    odds = chance = 0.0
    for attempt in range(tries):
        copy(guess, state)
        if hidden or state.forecasting:
            set_spread_luck(guess, mix(turn_seed(state), -1), attempt)
        if hidden:
            deal_unseen(guess)
            take_what_helps(guess, state.deck)
        if hidden and evaluator.one_view:
            _hide_again(guess, state.deck)
        settle(guess)
        is_new = state.stage > DRAWING and (attempt == 0 or state.forecasting)
        if is_new or evaluator.prepared != setting_of(guess):
            prepare_evaluator(evaluator, guess)
        odds = -CERTAIN if guess.status == LOST else _odds(evaluator, guess)
        chance += chance_of(odds) if tries > 1 else 0.0
    if tries == 1:
        return odds
    return _log_odds_of(chance / tries)


@compiled
def points_of(evaluator: Evaluator, state: State) -> float:
    assess(evaluator.scorer, state, evaluator.standing)
    return score(evaluator.scorer, state, evaluator.standing)


@compiled
def _log_odds_of(chance: float) -> float:
    return logarithm((chance + 1e-12) / (1 - chance + 1e-12))


@compiled
def _with_or_without(evaluator: Evaluator, state: State, card: int) -> float:
    """The plan ends at a teammate who may be waiting with this card."""
    guess, chance, giver = evaluator.guess, 0.0, _waiting_teammate(state)
    held = trust(state, giver, state.viewer)
    for is_held in range(2):
        copy(guess, state)
        if is_held:
            guess.deck ^= card
            guess.hand[giver] |= card
            guess.unseen[giver] -= 1
            take_what_helps(guess, card)
        settle(guess)
        if evaluator.prepared != setting_of(guess):
            prepare_evaluator(evaluator, guess)
        chance += (held if is_held else 1 - held) * chance_of(_odds(evaluator, guess))
    return _log_odds_of(chance)


@compiled
def _waiting_teammate(state: State) -> int:
    for seat in range(state.seats):
        if state.unseen[seat] and state.city[seat] == state.city[state.active]:
            return seat
    return NOBODY


@compiled
def _hide_again(state: State, guessed: int) -> None:
    for seat in range(state.seats):
        cards = state.hand[seat] & guessed if seat != state.viewer else 0
        state.hand[seat] ^= cards
        state.deck |= cards
        state.unseen[seat] = count(cards)


@compiled
def setting_of(state: State) -> int:
    """What a turn's moves can change of all that the evaluator is prepared for."""
    setting = state.lasting[TRAVEL_BANNED] << 2 | state.cdc_draws << 1 | state.quiet_night
    for seat in range(state.seats):
        setting = setting << 5 | state.role[seat]
    return setting


@compiled
def turn_seed(state: State) -> int:
    """A seed that holds through a turn's actions, so that each of them faces the same samples."""
    return mix(mix(state.deck_size, state.active), state.layer[0])


@compiled
def settle(state: State) -> None:
    if state.stage == INTENSIFYING:
        state.cdc_acts = 0  # the network knows only the ends of turns, and this is much like one
        end_stage(state)
    discard_to_limit(state)
    if state.forecasting:
        finish_forecast(state)


@compiled
def _odds(evaluator: Evaluator, state: State) -> float:
    evaluator.inputs.length = 0
    describe_position(
        state, evaluator.beliefs, evaluator.scorer.survey, evaluator.inputs, evaluator.one_view
    )
    summed = first_layer(evaluator.network, evaluator.inputs) + load(evaluator.game_sum, 0, WIDE)
    return log_odds(evaluator.network, summed, evaluator.activity)
