"""Whole games inside the compiled model, and the lessons that they give the network."""

from fourcures_bots.planner.atlas import ALL_EVENTS, CONTINGENCY
from fourcures_bots.planner.beam import carry_out
from fourcures_bots.planner.beliefs import foresee
from fourcures_bots.planner.chance import end_stage, run_to_decision, set_up
from fourcures_bots.planner.features import describe_game, describe_position
from fourcures_bots.planner.habits import finish_forecast
from fourcures_bots.planner.inputs import Inputs
from fourcures_bots.planner.listing import givable
from fourcures_bots.planner.lookahead import decide
from fourcures_bots.planner.mind import Judge, Mind, Plan
from fourcures_bots.planner.moves import PASS
from fourcures_bots.planner.native.bits import count, lowest
from fourcures_bots.planner.native.jit import compiled, entry_point
from fourcures_bots.planner.native.records import Record, Row, copy
from fourcures_bots.planner.network import chance_of, first_layer, log_odds
from fourcures_bots.planner.search import propose
from fourcures_bots.planner.state import (
    ACTING,
    DRAWING,
    INFECTING,
    NOBODY,
    PLAYING,
    WON,
    State,
    over_limit,
    turns_left,
)
from fourcures_bots.planner.training.luck import draw_and_measure

MAX_LESSONS_A_GAME = 56


class Match(Record):
    """A game to play, and how it went."""

    seats: int
    epidemics: int
    events: int
    private: int
    luck: int
    last_turn: int  # stop at the start of the turn with so many left; 0 plays to the end
    won: int
    cures: int
    state: State
    seen: State  # as the deciding seat sees it


class Lesson(Record):
    inputs: Inputs
    chance: float
    luck: float  # of the draw that came next


@entry_point
def play_matches(mind: Mind, matches: Row[Match], lessons: Row[Lesson], decay: float) -> int:
    """Play each match, write its lessons with TD(`decay`) targets, and return their number."""
    written = 0
    for index in range(len(matches)):
        match = matches[index]
        state = match.state
        set_up(state, match.seats, match.epidemics, match.events, match.luck)
        state.private = (1 << match.seats) - 1 if match.private else 0
        first = written
        while state.status == PLAYING and not _is_adjourned(match):
            _play_stage(mind, match)
            settled = state.stage in (DRAWING, INFECTING) and state.status == PLAYING
            if settled and turns_left(state) and mind.judge.use_network:
                _write_lesson(mind.judge, state, lessons[written])
                lessons[written].luck = draw_and_measure(mind, state)
                written += 1
            elif state.status == PLAYING:
                run_to_decision(state)
        match.won, match.cures = state.status == WON, count(state.cured)
        target = 1.0 * match.won
        for place in range(written - 1, first - 1, -1):
            estimate = lessons[place].chance
            target -= lessons[place].luck
            lessons[place].chance = target
            target = decay * target + (1 - decay) * estimate
    return written


@entry_point
def mean_best_chance(mind: Mind, matches: Row[Match]) -> float:
    """How good the network finds the best plan that the search proposes in adjourned games."""
    summed = 0.0
    for index in range(len(matches)):
        propose(mind, matches[index].state, mind.breadth, mind.plans)
        summed += mind.plans.items[0].chance
    return summed / max(1, len(matches))


@compiled
def _is_adjourned(match: Match) -> bool:
    return match.state.stage == ACTING and 0 < turns_left(match.state) <= match.last_turn


@compiled
def _play_stage(mind: Mind, match: Match) -> None:
    """Ask for decisions until everybody who has one passes."""
    state = match.state
    passed = 0
    while state.status == PLAYING:
        waiting = _deciders(state, match.private) & ~passed
        if not waiting:
            end_stage(state)
            return
        seat = lowest(waiting)
        copy(match.seen, state)
        if match.private:
            _hide_hands(match.seen, seat)
        plan = mind.plans.items[decide(mind, match.seen)]
        passed |= _follow_plan(match, plan) << seat


@compiled
def _deciders(state: State, private: int) -> int:
    """With open hands every seat would decide alike, so one is asked for all."""
    if state.stage == ACTING:
        return 1 << state.active
    holders = 1 << state.seat_of[CONTINGENCY] if state.stored else 0
    for seat in range(state.seats):
        holders |= (state.hand[seat] & ALL_EVENTS != 0) << seat
    if over_limit(state) != NOBODY:
        return 1 << over_limit(state)
    return holders if private else holders & -holders


@compiled
def _hide_hands(state: State, viewer: int) -> None:
    for seat in range(state.seats):
        if seat != viewer:
            hidden = state.hand[seat] & ~_on_offer(state, seat)
            state.hand[seat] ^= hidden
            state.deck |= hidden
            state.unseen[seat] = count(hidden)
            if viewer != state.active or state.city[seat] != state.city[viewer]:
                state.hinted |= 1 << state.city[seat]


@compiled
def _on_offer(state: State, seat: int) -> int:
    """The seat's cards that the active player could take now, and so gets to see."""
    together = state.city[seat] == state.city[state.active]
    return givable(state, seat) if together and state.stage == ACTING else 0


@compiled
def _follow_plan(match: Match, plan: Plan) -> bool:
    """Play the plan, or as much as comes before news. Returns whether the seat is done."""
    state = match.state
    for place in range(plan.length):
        carry_out(state, plan.moves[place])
        if state.forecasting:
            finish_forecast(state)
        for seat in range(state.seats):
            if state.actions_left and _on_offer(state, seat) & match.seen.deck:
                return False
    return state.stage == ACTING or plan.moves[0] == PASS


@compiled
def _write_lesson(judge: Judge, state: State, lesson: Lesson) -> None:
    foresee(state, judge.beliefs)
    lesson.inputs.length = 0
    describe_game(state, judge.beliefs, lesson.inputs)
    describe_position(state, judge.beliefs, lesson.inputs)
    summed = first_layer(judge.network, lesson.inputs)
    lesson.chance = chance_of(log_odds(judge.network, summed, judge.activity))
