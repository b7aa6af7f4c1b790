"""The hand-made score: quick enough for every node of the beam, whose steering is its job."""

import numpy as np

from fourcures_sim.model.arrays import CITIES_OF, COLOR_OF, NEIGHBORS
from fourcures_sim.model.queries import (
    cards_held,
    cards_to_cure,
    cities_with,
    cubes_in,
    distance,
    distances,
    lacking,
    seat_after,
    steps_to_offer,
    turns_left,
)
from fourcures_sim.model.state import NOBODY, WON, State
from fourcures_sim.native.bits import count, has, members
from fourcures_sim.native.jit import compiled
from fourcures_sim.native.lanes import least, load, only, store, total
from fourcures_sim.native.records import Grid, Record, Row, array
from fourcures_sim.tables import (
    AIRLIFT_CARD,
    ALL_CITIES,
    ALL_COLORS,
    ALL_EVENT_CARDS,
    ARCHIVIST,
    CITIES,
    COLORS,
    CUBES_PER_COLOR,
    EPIDEMIOLOGIST,
    FIELD_OPERATIVE,
    GRANT_CARD,
    MEDIC,
    PURPLE,
    QUARANTINE,
    RESEARCHER,
    SAMPLES_PER_CURE,
)

from .beliefs import LATER, NEXT, Beliefs

_WINNING_SCORE = 1e4
_FARTHEST_MEETING = 20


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


class Scorer(Record):
    """The weights, and what they come to in this turn."""

    weights: Weights
    risk: Grid[float] = array(np.float32, 3, CITIES)  # [n]: what a city's cube n + 1 adds
    nearness: Row[float] = array(float, _FARTHEST_MEETING)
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
    for steps in range(1, _FARTHEST_MEETING):
        scorer.nearness[steps] = scorer.nearness[steps - 1] * weights.per_step_apart
    for cards in range(2, 6):
        scorer.urgency[cards] = scorer.urgency[cards - 1] * weights.per_card_lacking
    scorer.future = min(1.0, turns_left(state) / 5)


@compiled
def score(scorer: Scorer, state: State) -> float:
    if state.status == WON:
        return _WINNING_SCORE
    points = _assets(scorer, state) - _threat(scorer, state)
    for color in range(COLORS):
        points -= _cubes_out(scorer.weights, state, color)
        if has(state.cured, color):
            points += scorer.weights.cure
        else:
            points += _progress(scorer, state, color)
    return points + _purple(scorer.weights, state) if state.colors > COLORS else points


@compiled
def _progress(scorer: Scorer, state: State, color: int) -> float:
    """How near the team is to curing the color."""
    weights = scorer.weights
    held = cards_held(state) & CITIES_OF[color]
    fewest = 5
    for seat in range(state.seats):
        fewest = min(fewest, lacking(state, seat, color))
    points = weights.useful_card * count(held)
    if state.seat_of[FIELD_OPERATIVE] != NOBODY:
        points += weights.sample * min(SAMPLES_PER_CURE, state.samples[color])
    if fewest > 3:
        return points + (weights.best_hand[4] if fewest == 4 else 0.0)
    prospect = -_WINNING_SCORE
    for seat in range(state.seats):
        if lacking(state, seat, color) == fewest:
            prospect = max(prospect, _prospect(scorer, state, seat, color, held))
    return points + weights.best_hand[fewest] + prospect


@compiled
def _prospect(scorer: Scorer, state: State, seat: int, color: int, held: int) -> float:
    """How well a best hand is placed to be cured with, or to be added to."""
    weights = scorer.weights
    missing = lacking(state, seat, color)
    city = state.city[seat]
    if missing == 0:
        return -weights.set_from_station * state.to_station[city]
    retrievable = state.player_discard & CITIES_OF[color] if state.role[seat] == ARCHIVIST else 0
    if count(held | retrievable | state.deck & CITIES_OF[color]) < cards_to_cure(
        state, seat, color
    ):
        return -weights.unreachable_cure
    best = 0.0
    for card in members(retrievable):
        best = max(best, weights.retrieval * scorer.nearness[distance(state, city, card)])
    for giver in range(state.seats):
        cards = state.hand[giver] & held if giver != seat else 0
        if cards and (state.role[giver] == RESEARCHER or state.role[seat] == EPIDEMIOLOGIST):
            steps = distance(state, city, state.city[giver])
            best = max(best, weights.from_researcher * scorer.nearness[steps])
        for card in members(cards):
            steps = distance(state, city, card) + steps_to_offer(state, giver, card)
            best = max(best, weights.hand_over * scorer.nearness[steps])
    return best * scorer.urgency[missing]


@compiled
def _threat(scorer: Scorer, state: State) -> float:
    """The risk in each city's cubes, which grows with the distance from help."""
    weights = scorer.weights
    full = cities_with(state, 3)
    risk = only(load(scorer.risk, 0, CITIES), cities_with(state, 1))
    risk += only(load(scorer.risk, 1, CITIES), cities_with(state, 2))
    risk += only(load(scorer.risk, 2, CITIES), full)
    if state.strain != NOBODY:
        risk += only(risk, CITIES_OF[state.strain]) * weights.strain
    nearest = distances(state, state.city[seat_after(state, 1)])
    neglect = nearest * weights.from_next_player + 1
    for turns in range(2, state.seats + 1):
        nearest = least(nearest, distances(state, state.city[seat_after(state, turns)]))
    neglect += nearest * weights.from_nearest
    if state.seat_of[MEDIC] != NOBODY:
        neglect += distances(state, state.city[state.seat_of[MEDIC]]) * weights.from_medic
    if state.seat_of[QUARANTINE] != NOBODY:
        post = state.city[state.seat_of[QUARANTINE]]
        neglect += only(neglect, 1 << post | NEIGHBORS[post]) * (1 / (1 + weights.quarantined) - 1)
    chains = 0.0
    for city in members(full):
        chains += scorer.risk[2, city] * count(NEIGHBORS[city] & full)
    return total(risk * neglect) + weights.full_neighbor * chains


@compiled
def _cubes_out(weights: Weights, state: State, color: int) -> float:
    if has(state.eradicated, color):
        return -weights.eradication
    supply = state.supply[color]
    shortage = max(0, 9 - supply)
    return weights.cube * (CUBES_PER_COLOR - supply) + weights.short_supply * shortage * shortage


@compiled
def _purple(weights: Weights, state: State) -> float:
    """Its cubes weigh more with each cure, since in the end they alone stand before the win."""
    burden = 0.0
    for city in members(state.cubes[PURPLE, 0]):
        steps = _FARTHEST_MEETING
        for seat in range(state.seats):
            steps = min(steps, distance(state, state.city[seat], city))
        burden += cubes_in(state, city, PURPLE) + weights.purple_per_step * steps
    if has(state.cured, PURPLE):
        return weights.purple_cure - weights.purple_cube * burden
    cures = count(state.cured & ALL_COLORS)
    return -weights.purple_cube * burden * (1 + weights.purple_per_cure * cures * cures)


@compiled
def _assets(scorer: Scorer, state: State) -> float:
    """What will be of use in later turns: cards, event cards, stations and pawns near them."""
    weights = scorer.weights
    held = cards_held(state)
    points = weights.any_card * count(held & ALL_CITIES)
    points += weights.airlift * has(held, AIRLIFT_CARD) + weights.grant * has(held, GRANT_CARD)
    points += weights.other_event_card * count(held & ALL_EVENT_CARDS)
    points -= weights.coverage * total(load(state.to_station, 0, CITIES)) / CITIES
    for seat in range(state.seats):
        points -= weights.pawn_from_station * state.to_station[state.city[seat]]
    return (points + _unseen_help(scorer, state)) * scorer.future


@compiled
def _unseen_help(scorer: Scorer, state: State) -> float:
    """With private hands it pays to meet a teammate just to learn what can be handed over."""
    own = state.active
    points = 0.0
    if has(state.private, own):
        spare = 0
        for color in members(ALL_COLORS & ~state.cured):
            spare |= state.hand[own] & CITIES_OF[color] if lacking(state, own, color) > 1 else 0
        for card in members(spare):
            nearness = scorer.nearness[distance(state, state.city[own], card)]
            points = max(points, scorer.weights.hand_over * nearness / 3)
    for seat in range(state.seats):
        if state.unseen[seat]:
            nearness = scorer.nearness[distance(state, state.city[own], state.city[seat])]
            if (
                RESEARCHER in (state.role[own], state.role[seat])
                or own == state.seat_of[EPIDEMIOLOGIST]
            ):
                points += scorer.weights.from_researcher * nearness / 2
            elif has(state.hinted & state.deck, state.city[seat]):
                color = COLOR_OF[state.city[seat]]
                wanted = not has(state.cured, color) and 0 < lacking(state, own, color) <= 2
                points += wanted * scorer.weights.hand_over * nearness / 2
    return points
