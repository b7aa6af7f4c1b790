"""Turns as planners play it, each from what its own seat can see."""

from fourcures_sim.model.chance import end_stage, has_cards_due, run_to_decision, turn_cards_due
from fourcures_sim.model.listing import givable, may_acquire
from fourcures_sim.model.moves import PASS
from fourcures_sim.model.queries import lab_asks, over_limit, turns_left
from fourcures_sim.model.state import ACTING, INTENSIFYING, NOBODY, PLAYING, WON, State
from fourcures_sim.model.terrorist import search
from fourcures_sim.model.turns import start_turn
from fourcures_sim.native.bits import count, lowest
from fourcures_sim.native.jit import compiled
from fourcures_sim.native.records import copy
from fourcures_sim.tables import ALL_CITIES, ALL_EVENT_CARDS, CONTINGENCY, TROUBLESHOOTER

from ..value.network import chance_of
from .beam import is_cdc_done, make_move
from .default_policy import finish_forecast
from .evaluation import evaluate, prepare_evaluator
from .plans import propose
from .workspace import Plan, Plans, Workspace


@compiled
def play_turns(workspace: Workspace, state: State, turns: int) -> float:
    """The chance of winning after so many more turns' actions, quickly played."""
    plans = workspace.later_plans
    if state.stage == ACTING:
        finish_stage(workspace, state, 0, plans)
    while turns and state.status == PLAYING:
        if state.forecasting:
            finish_forecast(state)
        run_to_decision(state)
        turns -= state.stage == ACTING
        finish_stage(workspace, state, 0, plans)
    return turns_worth(workspace, state, plans)


@compiled
def finish_stage(workspace: Workspace, state: State, passed: int, plans: Plans) -> None:
    """Ask for quick decisions until everybody who has one has passed, as some seats have."""
    one_view = workspace.evaluator.one_view
    while state.status == PLAYING:
        if state.stage == ACTING and has_cards_due(state):
            _learn_news(state)
            continue
        waiting = deciders(state, one_view) & ~passed
        if not waiting:
            end_stage(state)
            break
        look(workspace.seen, state, lowest(waiting), one_view)
        propose(workspace, workspace.seen, workspace.lookahead.breadth, plans)
        passed |= follow_plan(state, workspace.seen, plans.items[0]) << lowest(waiting)


@compiled
def turns_worth(workspace: Workspace, state: State, plans: Plans) -> float:
    """The chance of winning when a turn's actions are over; the best of `plans` came last."""
    if state.status != PLAYING or not turns_left(state):
        return 1.0 if state.status == WON else 0.0
    if not workspace.evaluator.one_view:
        return plans.items[0].chance
    prepare_evaluator(workspace.critic, state)
    return chance_of(evaluate(workspace.critic, state, 1))


@compiled
def deciders(state: State, one_view: int) -> int:
    """With open hands every seat would decide alike, so one is asked for all."""
    if lab_asks(state):
        return 1 << state.lab.asked
    if over_limit(state) != NOBODY and state.stage != ACTING:
        return 1 << over_limit(state)
    if state.stage == ACTING:
        return 1 << state.active
    holders = 1 << state.seat_of[CONTINGENCY] if state.stored else 0
    for seat in range(state.hands):
        holders |= (state.hand[seat] & ALL_EVENT_CARDS != 0) << seat
    return holders if one_view else holders & -holders


@compiled
def look(seen: State, state: State, viewer: int, one_view: int) -> None:
    """Set `seen` to what the seat knows of the state: all of it, unless it has but `one_view`."""
    copy(seen, state)
    seen.viewer = viewer
    for seat in range(state.seats if one_view else 0):
        if seat != viewer:
            shown = _on_offer(state, seat) if viewer == state.active else 0
            hidden = state.hand[seat] & ~shown & ~state.known
            seen.hand[seat] ^= hidden
            seen.deck |= hidden
            seen.unseen[seat] = count(hidden)
            if viewer != state.active or state.city[seat] != state.city[viewer]:
                seen.hinted |= 1 << state.city[seat]


@compiled
def _on_offer(state: State, seat: int) -> int:
    """The seat's cards that the active player could take now, and so gets to see."""
    if state.stage != ACTING or state.city[seat] != state.city[state.active]:
        return 0
    if may_acquire(state):
        return state.hand[seat] & ALL_CITIES
    return givable(state, seat) if state.actions_left else 0


@compiled
def has_news_due(state: State) -> bool:
    """Whether a plan went on past a move whose result it could not foresee."""
    return has_cards_due(state) or state.terrorist.searched != 0


@compiled
def _learn_news(state: State) -> bool:
    """Whether there was any that calls for a new plan."""
    if state.terrorist.searched and search(state):
        return True
    if has_cards_due(state):
        turn_cards_due(state)
        if state.stage == INTENSIFYING and state.cdc_acts:
            end_stage(state)
        return True
    if is_cdc_done(state):
        start_turn(state, 0)
        return state.role[0] == TROUBLESHOOTER
    return False


@compiled
def follow_plan(state: State, seen: State, plan: Plan) -> bool:
    """Play the plan, or as much as comes before news. Returns whether the seat is done."""
    has_secrets = seen.deck != state.deck
    for place in range(plan.length):
        make_move(state, plan.moves[place])
        if state.status == PLAYING and _learn_news(state):
            return False
        if state.forecasting:
            finish_forecast(state)
        for seat in range(state.seats if has_secrets else 0):
            if _on_offer(state, seat) & seen.deck:
                return False
    came_in_vain = has_secrets and state.actions_left > 0
    return plan.moves[0] == PASS or (state.stage == ACTING and not came_in_vain)
