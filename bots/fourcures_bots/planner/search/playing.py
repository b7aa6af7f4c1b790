"""A stage of a turn as planners play it, each from what its own seat can see."""

from fourcures_sim.model.listing import givable, may_acquire
from fourcures_sim.model.moves import PASS
from fourcures_sim.model.queries import over_limit
from fourcures_sim.model.state import ACTING, NOBODY, State
from fourcures_sim.native.bits import count
from fourcures_sim.native.jit import compiled
from fourcures_sim.native.records import copy
from fourcures_sim.tables import ALL_CITIES, ALL_EVENT_CARDS, CONTINGENCY

from .beam import carry_out
from .default_policy import finish_forecast
from .workspace import Plan


@compiled
def deciders(state: State) -> int:
    """With open hands every seat would decide alike, so one is asked for all."""
    if over_limit(state) != NOBODY and state.stage != ACTING:
        return 1 << over_limit(state)
    if state.stage == ACTING:
        return 1 << state.active
    holders = 1 << state.seat_of[CONTINGENCY] if state.stored else 0
    for seat in range(state.seats):
        holders |= (state.hand[seat] & ALL_EVENT_CARDS != 0) << seat
    return holders if state.private else holders & -holders


@compiled
def look(seen: State, state: State, viewer: int) -> None:
    """Set `seen` to what the seat knows of the state."""
    copy(seen, state)
    seen.viewer = viewer
    for seat in range(state.seats if state.private else 0):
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
def follow_plan(state: State, seen: State, plan: Plan) -> bool:
    """Play the plan, or as much as comes before news. Returns whether the seat is done."""
    for place in range(plan.length):
        carry_out(state, plan.moves[place])
        if state.forecasting:
            finish_forecast(state)
        for seat in range(state.seats if state.private else 0):
            if _on_offer(state, seat) & seen.deck:
                return False
    came_in_vain = state.private != 0 and state.actions_left > 0
    return plan.moves[0] == PASS or (state.stage == ACTING and not came_in_vain)
