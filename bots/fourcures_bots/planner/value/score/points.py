"""A position's score, from its standing and the places of the pawns."""

from fourcures_sim.model.arrays import NEIGHBORS
from fourcures_sim.model.queries import (
    cubes_in,
    distance,
    distances,
    seat_after,
    steps_to_offer,
)
from fourcures_sim.model.state import NOBODY, WON, State
from fourcures_sim.native.bits import count, has, members
from fourcures_sim.native.jit import compiled, inlined
from fourcures_sim.native.lanes import greatest, highest, least, load, only, total
from fourcures_sim.tables import (
    ALL_COLORS,
    CITIES,
    COLORS,
    DISPATCHER,
    EPIDEMIOLOGIST,
    MEDIC,
    PILOT,
    PURPLE,
    QUARANTINE,
    RESEARCHER,
)

from .challenges import lab_promise
from .scorer import FARTHEST_MEETING, Scorer, Weights
from .standing import ANYWHERE, Meeting, Standing

_WINNING_SCORE = 1e4
_STEPS_IN_TIME = 3  # to leave an action for the hand-over


@inlined
def score(scorer: Scorer, state: State, standing: Standing) -> float:
    if state.status == WON:
        return _WINNING_SCORE
    points = standing.points - _threat(scorer.weights, state, standing)
    points += _meetings(scorer, state, standing) + _posts(scorer, state, standing)
    if state.private:
        points += _unseen_help(scorer, state, standing) * scorer.future
    if state.has_lab:
        steps = min(4, state.to_station[state.city[state.active]])
        points -= scorer.weights.lab_from_station * min(2, standing.lab_work) * steps
    return points + _purple(scorer.weights, state) if state.colors > COLORS else points


@compiled
def promise(scorer: Scorer, state: State, standing: Standing) -> float:
    """What the actions left may yet bring, so that the beam keeps a pawn that is on its way."""
    weights, seat, actions = scorer.weights, state.active, state.actions_left
    role, here = state.role[seat], state.city[seat]
    spare = greatest(distances(state, here) * (-0.4 if role == PILOT else -1.0) + actions, 0.0)
    treated = least(spare * (1.0 if role == MEDIC else weights.per_treatment), 1.0)
    gains = treated * load(standing.risk, 0, CITIES)
    points = weights.best_treatment * highest(gains) + weights.any_treatment * total(gains)
    if has(standing.sets, seat) and state.to_station[here] < actions:
        points += weights.cure_in_reach
    if state.has_lab:
        points += lab_promise(scorer, state, standing)
    best = 0.0
    for index in range(standing.meeting_count):
        meeting = standing.meetings[index]
        if meeting.taker == seat or meeting.giver == seat:
            takers, givers = _steps(state, meeting)
            is_awaited = (givers if meeting.taker == seat else takers) == 0
            can_meet = is_awaited or meeting.city == ANYWHERE or role == DISPATCHER
            best = max(best, meeting.worth * (can_meet and takers + givers < actions))
    return points + weights.card_in_reach * best


@inlined
def _threat(weights: Weights, state: State, standing: Standing) -> float:
    """The risk in each city's cubes grows with the distance from help."""
    nearest = distances(state, state.city[seat_after(state, 1)])
    neglect = nearest * weights.from_next_player + 1
    for turns in range(2, state.seats + 1):
        steps = distances(state, state.city[seat_after(state, turns)])
        nearest = least(nearest, steps + weights.per_turn_waited * (turns - 1))
        neglect += steps * weights.from_others
    neglect += least(nearest, weights.out_of_reach) * weights.from_nearest
    if state.seat_of[MEDIC] != NOBODY:
        neglect += distances(state, state.city[state.seat_of[MEDIC]]) * weights.from_medic
    if state.seat_of[QUARANTINE] != NOBODY:
        post = state.city[state.seat_of[QUARANTINE]]
        neglect += only(neglect, 1 << post | NEIGHBORS[post]) * (1 / (1 + weights.quarantined) - 1)
    return total(load(standing.risk, 0, CITIES) * neglect)


@inlined
def _meetings(scorer: Scorer, state: State, standing: Standing) -> float:
    """For each color, how near its likeliest meeting is."""
    points, best, color = 0.0, 0.0, 0
    for index in range(standing.meeting_count):
        meeting = standing.meetings[index]
        is_next_color, color = meeting.color != color, meeting.color
        points, best = points + best * is_next_color, best * (not is_next_color)
        takers, givers = _steps(state, meeting)
        is_awaited = min(takers, givers) == 0 and takers + givers <= _STEPS_IN_TIME
        nearness = scorer.nearness[takers + givers] + scorer.weights.awaited * is_awaited
        best = max(best, meeting.worth * nearness)
    return points + best


@inlined
def _steps(state: State, meeting: Meeting) -> tuple[int, int]:
    """The taker's and the giver's."""
    start = state.city[meeting.taker]
    if meeting.city == ANYWHERE:
        return distance(state, start, state.city[meeting.giver]), 0
    givers = 0 if meeting.giver == NOBODY else steps_to_offer(state, meeting.giver, meeting.city)
    return distance(state, start, meeting.city), givers


@inlined
def _posts(scorer: Scorer, state: State, standing: Standing) -> float:
    """How well each pawn can get away from where it stands."""
    weights, points, sets = scorer.weights, 0.0, 0
    for seat in range(state.seats):
        city = state.city[seat]
        points += weights.per_road * count(NEIGHBORS[city])
        points += weights.charter * has(state.hand[seat], city)
        points -= weights.pawn_from_station * state.to_station[city]
        sets += has(standing.sets, seat) * state.to_station[city]
    return points * scorer.future - weights.set_from_station * sets


@compiled
def _purple(weights: Weights, state: State) -> float:
    """Its cubes weigh more with each cure, since in the end they alone stand before the win."""
    burden = 0.0
    for city in members(state.cubes[PURPLE, 0]):
        steps = FARTHEST_MEETING
        for seat in range(state.seats):
            steps = min(steps, distance(state, state.city[seat], city))
        burden += cubes_in(state, city, PURPLE) + weights.purple_per_step * steps
    if has(state.cured, PURPLE):
        return weights.purple_cure - weights.purple_cube * burden
    cures = count(state.cured & ALL_COLORS)
    return -weights.purple_cube * burden * (1 + weights.purple_per_cure * cures * cures)


@compiled
def _unseen_help(scorer: Scorer, state: State, standing: Standing) -> float:
    """With private hands it pays to meet a teammate just to learn what can be handed over."""
    weights, own = scorer.weights, state.active
    here, points = state.city[own], 0.0
    for card in members(standing.spare if has(state.private, own) else 0):
        points = max(points, weights.offer * scorer.nearness[distance(state, here, card)])
    for seat in range(state.seats):
        if state.unseen[seat]:
            nearness = scorer.nearness[distance(state, here, state.city[seat])]
            is_free = state.role[seat] == RESEARCHER or state.role[own] == RESEARCHER
            if is_free or state.role[own] == EPIDEMIOLOGIST:
                points += weights.unseen_researcher * nearness
            elif has(state.hinted & state.deck & standing.wanted, state.city[seat]):
                points += weights.hint * nearness
    return points
