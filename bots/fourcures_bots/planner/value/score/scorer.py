"""The score's weights, and what they come to in one turn."""

import numpy as np

from fourcures_sim.model.queries import (
    turns_left,
)
from fourcures_sim.model.state import State
from fourcures_sim.native.jit import compiled
from fourcures_sim.native.lanes import load, store
from fourcures_sim.native.records import Grid, Record, Row, array
from fourcures_sim.tables import (
    CITIES,
    ROLES,
)

from ..beliefs import LATER, NEXT, Beliefs
from ..research import Survey

FARTHEST_MEETING = 20


class Weights(Record):
    """All positive, so that they can be tuned in log space; the code gives the signs."""

    cure: float
    eradication: float
    best_hand: Row[float] = array(float, 5)  # of an uncured color, by the cards it lacks
    useful_card: float
    any_card: float
    unreachable_cure: float
    set_from_station: float
    hand_over: float
    from_researcher: float
    per_step_apart: float
    per_card_lacking: float
    full_next: float
    full_later: float
    full_always: float
    full_neighbor: float
    two_next: float
    two_later: float
    two_always: float
    one_later: float
    one_always: float
    from_nearest: float
    from_medic: float
    from_next_player: float
    quarantined: float
    per_outbreak: float
    late_threat: float
    cube: float
    short_supply: float
    airlift: float
    grant: float
    other_event_card: float
    coverage: float
    pawn_from_station: float
    retrieval: float
    sample: float
    strain: float
    purple_cube: float
    purple_per_cure: float
    purple_per_step: float
    purple_cure: float
    scarce_cards: float
    stored_event_card: float
    per_turn_waited: float
    from_others: float
    out_of_reach: float
    per_road: float
    charter: float
    offer: float
    unseen_researcher: float
    hint: float
    awaited: float
    # Of the actions left:
    per_treatment: float
    best_treatment: float
    any_treatment: float
    cure_in_reach: float
    card_in_reach: float
    # With purple:
    purple_risk: float
    purple_full: float
    purple_shortage: float
    purple_hand: float
    capture: float
    # The Lab:
    line: float
    second_line: float
    per_step: float
    per_sample: float
    per_line_card: float
    per_card_short: float
    stock: float
    sequence_due: float
    lab_from_station: float
    lab_in_reach: float
    sample_in_reach: float
    # Solo:
    cdc_draw: float
    role: Row[float] = array(float, ROLES)


class Scorer(Record):
    """The weights, and what they come to in this turn."""

    weights: Weights
    survey: Survey
    risk: Grid[float] = array(np.float32, 3, CITIES)  # [n]: what a city's cube n + 1 adds
    nearness: Row[float] = array(float, FARTHEST_MEETING)
    urgency: Row[float] = array(float, 6)  # of a hand-over, by the cards lacking
    future: float  # fades from 1 to 0 over the last turns


@compiled
def prepare_scorer(scorer: Scorer, state: State, beliefs: Beliefs) -> None:
    weights = scorer.weights
    now, later = load(beliefs.drawn, NEXT, CITIES), load(beliefs.drawn, LATER, CITIES)
    scale = (turns_left(state) + weights.late_threat) / 40
    scale *= 1 + weights.per_outbreak * state.outbreaks
    one = later * weights.one_later + weights.one_always
    two = now * weights.two_next + later * weights.two_later + weights.two_always
    full = now * weights.full_next + later * weights.full_later + weights.full_always
    store(scorer.risk, 0, one * scale)
    store(scorer.risk, 1, two * scale)
    store(scorer.risk, 2, full * scale)
    scorer.nearness[0] = scorer.urgency[1] = 1.0
    for steps in range(1, FARTHEST_MEETING):
        scorer.nearness[steps] = scorer.nearness[steps - 1] * weights.per_step_apart
    for cards in range(2, 6):
        scorer.urgency[cards] = scorer.urgency[cards - 1] * weights.per_card_lacking
    scorer.future = min(1.0, turns_left(state) / 5)
