"""Whole games inside the compiled model, and the samples that they give the network."""

from fourcures_sim.model.chance import end_stage, run_to_decision
from fourcures_sim.model.dealing import Deal, set_up
from fourcures_sim.model.listing import givable, may_acquire
from fourcures_sim.model.moves import PASS
from fourcures_sim.model.queries import over_limit, turns_left
from fourcures_sim.model.state import ACTING, DRAWING, INFECTING, NOBODY, PLAYING, WON, State
from fourcures_sim.native.bits import count, lowest
from fourcures_sim.native.jit import compiled, entry_point
from fourcures_sim.native.records import Record, Row, copy
from fourcures_sim.tables import ALL_CITIES, ALL_EVENT_CARDS, CONTINGENCY

from ..compiling import CACHE
from ..search.beam import carry_out
from ..search.default_policy import finish_forecast
from ..search.lookahead import decide
from ..search.plans import propose
from ..search.workspace import Evaluator, Plan, Workspace
from ..value.beliefs import estimate_beliefs
from ..value.features import describe_game, describe_position
from ..value.inputs import Inputs
from ..value.network import chance_of, first_layer, log_odds
from .luck import draw_and_measure

MAX_SAMPLES_A_GAME = 64


class Match(Record):
    """A game to play, and how it went."""

    deal: Deal
    luck: int
    last_turn: int  # stop at the start of the turn with so many left; 0 plays to the end
    won: int
    cures: int
    state: State
    seen: State  # as the deciding seat sees it


class Sample(Record):
    inputs: Inputs
    chance: float
    luck: float  # of the draw that came next


@entry_point(CACHE)
def play_matches(
    workspace: Workspace, matches: Row[Match], samples: Row[Sample], decay: float
) -> int:
    """Play each match, write its samples with TD(`decay`) targets, and return their number."""
    written = 0
    for index in range(len(matches)):
        match = matches[index]
        state = match.state
        set_up(state, match.deal, match.luck)
        first = written
        while state.status == PLAYING and not _is_stopped(match):
            _play_stage(workspace, match)
            settled = state.stage in (DRAWING, INFECTING) and state.status == PLAYING
            if settled and turns_left(state) and workspace.evaluator.use_network:
                _write_sample(workspace.evaluator, state, samples[written])
                samples[written].luck = draw_and_measure(workspace, state)
                written += 1
            elif state.status == PLAYING:
                run_to_decision(state)
        match.won, match.cures = state.status == WON, count(state.cured)
        target = 1.0 * match.won
        for place in range(written - 1, first - 1, -1):
            estimate = samples[place].chance
            target -= samples[place].luck
            samples[place].chance = target
            target = decay * target + (1 - decay) * estimate
    return written


@entry_point(CACHE)
def mean_best_chance(workspace: Workspace, matches: Row[Match]) -> float:
    """How good the network finds the best plan that the search proposes in stopped games."""
    summed = 0.0
    for index in range(len(matches)):
        propose(workspace, matches[index].state, workspace.breadth, workspace.plans)
        summed += workspace.plans.items[0].chance
    return summed / max(1, len(matches))


@compiled
def _is_stopped(match: Match) -> bool:
    return match.state.stage == ACTING and 0 < turns_left(match.state) <= match.last_turn


@compiled
def _play_stage(workspace: Workspace, match: Match) -> None:
    """Ask for decisions until everybody who has one passes."""
    state = match.state
    passed = 0
    while state.status == PLAYING:
        waiting = _deciders(state) & ~passed
        if not waiting:
            end_stage(state)
            return
        seat = lowest(waiting)
        copy(match.seen, state)
        if state.private:
            _hide_hands(match.seen, seat)
        plan = workspace.plans.items[decide(workspace, match.seen)]
        passed |= _follow_plan(match, plan) << seat


@compiled
def _deciders(state: State) -> int:
    """With open hands every seat would decide alike, so one is asked for all."""
    if state.stage == ACTING:
        return 1 << state.active
    holders = 1 << state.seat_of[CONTINGENCY] if state.stored else 0
    for seat in range(state.seats):
        holders |= (state.hand[seat] & ALL_EVENT_CARDS != 0) << seat
    if over_limit(state) != NOBODY:
        return 1 << over_limit(state)
    return holders if state.private else holders & -holders


@compiled
def _hide_hands(state: State, viewer: int) -> None:
    for seat in range(state.seats):
        if seat != viewer:
            hidden = state.hand[seat] & ~_on_offer(state, seat) & ~state.known
            state.hand[seat] ^= hidden
            state.deck |= hidden
            state.unseen[seat] = count(hidden)
            if viewer != state.active or state.city[seat] != state.city[viewer]:
                state.hinted |= 1 << state.city[seat]


@compiled
def _on_offer(state: State, seat: int) -> int:
    """The seat's cards that the active player could take now, and so gets to see."""
    if state.stage != ACTING or state.city[seat] != state.city[state.active]:
        return 0
    if may_acquire(state):
        return state.hand[seat] & ALL_CITIES
    return givable(state, seat) if state.actions_left else 0


@compiled
def _follow_plan(match: Match, plan: Plan) -> bool:
    """Play the plan, or as much as comes before news. Returns whether the seat is done."""
    state = match.state
    for place in range(plan.length):
        carry_out(state, plan.moves[place])
        if state.forecasting:
            finish_forecast(state)
        for seat in range(state.seats):
            if _on_offer(state, seat) & match.seen.deck:
                return False
    return state.stage == ACTING or plan.moves[0] == PASS


@compiled
def _write_sample(evaluator: Evaluator, state: State, sample: Sample) -> None:
    estimate_beliefs(state, evaluator.beliefs)
    sample.inputs.length = 0
    describe_game(state, evaluator.beliefs, sample.inputs)
    describe_position(state, evaluator.beliefs, sample.inputs)
    summed = first_layer(evaluator.network, sample.inputs)
    sample.chance = chance_of(log_odds(evaluator.network, summed, evaluator.activity))
