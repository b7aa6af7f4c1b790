"""Working out a position's standing."""

from fourcures_sim.model.arrays import CITIES_OF, NEIGHBORS
from fourcures_sim.model.queries import cards_held, cards_to_cure, cities_with, is_solo, lacking
from fourcures_sim.model.state import NOBODY, State
from fourcures_sim.native.bits import count, has, members
from fourcures_sim.native.jit import compiled
from fourcures_sim.native.lanes import load, only, store, total
from fourcures_sim.tables import (
    AIRLIFT_CARD,
    ALL_CITIES,
    ALL_EVENT_CARDS,
    ARCHIVIST,
    CITIES,
    COLORS,
    CUBES_PER_COLOR,
    EPIDEMIOLOGIST,
    FIELD_OPERATIVE,
    GRANT_CARD,
    LIAISON,
    RESEARCHER,
    SAMPLES_PER_CURE,
)

from .challenges import assess_lab, assess_purple
from .scorer import Scorer, Weights
from .standing import ANYWHERE, MOST_MEETINGS, Standing


@compiled
def assess(scorer: Scorer, state: State, standing: Standing) -> None:
    standing.sets = standing.wanted = standing.spare = standing.meeting_count = 0
    held = cards_held(state)
    points = _assets(scorer, state, held) - _note_risk(scorer, state, standing)
    for color in range(COLORS):
        points -= _cubes_out(scorer.weights, state, color)
        if has(state.cured, color):
            points += scorer.weights.cure
        else:
            points += _progress(scorer, state, standing, color, held & CITIES_OF[color])
    standing.points = points
    if state.colors > COLORS:
        standing.points += assess_purple(scorer, state, standing)
    if state.has_lab:
        standing.points += assess_lab(scorer, state, standing)
    if is_solo(state):
        weights = scorer.weights
        standing.points += weights.cdc_draw * state.cdc_draws + weights.role[state.role[0]]


@compiled
def _progress(scorer: Scorer, state: State, standing: Standing, color: int, held: int) -> float:
    """How near the team is to curing the color."""
    weights, suit = scorer.weights, CITIES_OF[color]
    fewest, takers = 5, 0
    for seat in range(state.seats if state.has_lab else state.hands):
        missing = lacking(state, seat, color)
        takers = takers * (missing >= fewest) | (missing <= fewest) << seat
        fewest = min(fewest, missing)
    if state.private:
        own = lacking(state, state.active, color)
        standing.wanted |= suit * (0 < own <= 2)
        standing.spare |= suit * (own > 1) & state.hand[state.active]
    points = weights.useful_card * count(held) * scorer.future
    if state.seat_of[FIELD_OPERATIVE] != NOBODY:
        points += weights.sample * min(SAMPLES_PER_CURE, state.samples[color])
    if fewest > 3:
        return points + (weights.best_hand[4] if fewest == 4 else 0.0)
    points += weights.best_hand[fewest]
    if fewest == 0:
        standing.sets |= takers & 1 << state.active or takers & -takers
        return points
    most_to_spare = -1
    for seat in members(takers):
        discarded = state.player_discard & suit if state.role[seat] == ARCHIVIST else 0
        to_spare = count(held | discarded | state.deck & suit) - cards_to_cure(state, seat, color)
        most_to_spare = max(most_to_spare, to_spare)
        if to_spare >= 0 and seat < state.seats:
            _note_meetings(scorer, state, standing, seat, color, discarded)
    if most_to_spare < 0:
        return points - weights.unreachable_cure
    return points - weights.scarce_cards / (1 + most_to_spare)


@compiled
def _note_meetings(
    scorer: Scorer, state: State, standing: Standing, taker: int, color: int, discarded: int
) -> None:
    weights, urgency = scorer.weights, scorer.urgency[lacking(state, taker, color)]
    for giver in members((1 << state.seats) - 1 ^ 1 << taker):
        cards = state.hand[giver] & CITIES_OF[color]
        if cards and (
            state.role[giver] == RESEARCHER
            or state.role[taker] == EPIDEMIOLOGIST
            or state.role[giver] == LIAISON
        ):
            _note(standing, color, taker, giver, ANYWHERE, weights.from_researcher * urgency)
            continue
        for card in members(cards):
            _note(standing, color, taker, giver, card, weights.hand_over * urgency)
    for card in members(discarded):
        _note(standing, color, taker, NOBODY, card, weights.retrieval * urgency)


@compiled
def _note(standing: Standing, color: int, taker: int, giver: int, city: int, worth: float) -> None:
    if standing.meeting_count < MOST_MEETINGS:
        meeting = standing.meetings[standing.meeting_count]
        meeting.color, meeting.taker, meeting.giver = color, taker, giver
        meeting.city, meeting.worth = city, worth
        standing.meeting_count += 1


@compiled
def _note_risk(scorer: Scorer, state: State, standing: Standing) -> float:
    """That in each city's cubes. Returns that of outbreaks in chains."""
    weights, full = scorer.weights, cities_with(state, 3)
    risk = only(load(scorer.risk, 0, CITIES), cities_with(state, 1))
    risk += only(load(scorer.risk, 1, CITIES), cities_with(state, 2))
    risk += only(load(scorer.risk, 2, CITIES), full)
    if state.strain != NOBODY:
        risk += only(risk, CITIES_OF[state.strain]) * weights.strain
    store(standing.risk, 0, risk)
    chains = 0.0
    for city in members(full):
        chains += scorer.risk[2, city] * count(NEIGHBORS[city] & full)
    return weights.full_neighbor * chains


@compiled
def _cubes_out(weights: Weights, state: State, color: int) -> float:
    if has(state.eradicated, color):
        return -weights.eradication
    supply = state.supply[color]
    shortage = max(0, 9 - supply)
    return weights.cube * (CUBES_PER_COLOR - supply) + weights.short_supply * shortage * shortage


@compiled
def _assets(scorer: Scorer, state: State, held: int) -> float:
    """What will be of use in later turns: cards, event cards and stations."""
    weights = scorer.weights
    points = weights.any_card * count(held & ALL_CITIES)
    points += weights.airlift * has(held, AIRLIFT_CARD) + weights.grant * has(held, GRANT_CARD)
    points += weights.other_event_card * count(held & ALL_EVENT_CARDS & ~state.stored)
    points += weights.stored_event_card * (state.stored != 0)
    points -= weights.coverage * total(load(state.to_station, 0, CITIES)) * (1 / CITIES)
    return points * scorer.future
