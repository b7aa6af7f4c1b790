"""Inputs for the race to the cures: best hands, hand-overs and the time left."""

from fourcures_sim.model.arrays import CITIES_OF
from fourcures_sim.model.queries import (
    cards_held,
    cards_to_cure,
    distance,
    is_solo,
    lacking,
    seat_after,
    steps_to_offer,
    turns_before,
    turns_left,
)
from fourcures_sim.model.state import DRAWING, NOBODY, State
from fourcures_sim.native.bits import count, has, members
from fourcures_sim.native.jit import compiled
from fourcures_sim.tables import (
    ALL_COLORS,
    ARCHIVIST,
    CDC,
    COLORS,
    DISPATCHER,
    EPIDEMIOLOGIST,
    REEXAMINED_CARD,
    RESEARCHER,
    ROLES,
)

from ..inputs import Inputs, Layout, mark
from .game import SLOTS, slot_of

_CURED = 6  # in place of the number of cards lacking
_block = Layout(1100, 3800).block

# Each comment gives the block's dimensions.
_ALL_LACKING = _block(210)  # the four colors' cards lacking, sorted
_PACE = _block(18, 14)  # cards lacking in all, turns left
_CURES = _block(5, 20)  # cures, turns left
_BEST_SLOT = _block(6, SLOTS)  # cards that the best hand lacks (so also below), slot
_BEST_ROLE = _block(6, ROLES)
_BEST_ROOM = _block(5, 6)  # lacking, its holder's other cards
_SPARE = _block(6, 8)  # lacking, cards of the color that can yet be wasted
_HELPERS = _block(6, 5, 4)  # lacking, cards with teammates, most of them in one hand
_DRAWS = _block(6, 10)  # lacking, cards of the color that the holder can expect to draw
_IN_TIME = _block(4, 5, 4)  # lacking, the holder's turns left, steps to a station
_SET_SLOT = _block(7, SLOTS)  # a full set's steps to a station, slot
_SET_ROLE = _block(7, ROLES)
_MEETING = _block(6, 6, 6)  # lacking and who moves first, the taker's steps, the giver's
_MEETING_SLOT = _block(3, 7, SLOTS)  # lacking, steps in all, the taker's slot
_MEETING_WAIT = _block(4, 4, 6)  # the taker's wait, the giver's wait, the farther one's steps
_MEETING_DISPATCHED = _block(3, 5, 4)  # lacking, the nearer one's steps, the Dispatcher's wait
_SECOND_MEETING = _block(3, 8)  # lacking, steps in all
_RESEARCH = _block(8, 6, 3)  # lacking and who moves first, steps apart, her cards of the color
_ACQUISITION = _block(4, 6, 3)  # lacking, steps apart, the giver's cards of the color


@compiled
def describe_cures(state: State, inputs: Inputs) -> None:
    tally = 0  # four bits for each number of cards lacking: how many colors lack so many
    in_all = 0
    for color in range(COLORS):
        missing = _CURED
        if not has(state.cured, color):
            seat = best_hand(state, color)
            missing = min(_CURED - 1, lacking(state, seat, color))
            _describe_best_hand(state, inputs, seat, color)
            if 0 < missing <= 4:
                _describe_meetings(state, inputs, seat, color)
            if is_solo(state) and not state.has_lab:
                missing = min(missing, lacking(state, CDC, color))
            in_all += missing
        tally += 1 << 4 * missing
    mark(inputs, _ALL_LACKING, _rank_of_tally(tally), 0, 0)
    mark(inputs, _PACE, in_all, turns_left(state) // 2, 0)
    mark(inputs, _CURES, count(state.cured & ALL_COLORS), turns_left(state), 0)


@compiled
def _rank_of_tally(tally: int) -> int:
    """Number the sorted fours of 0 to 6, by the combinatorial number system."""
    rank = 0
    for place in range(1, COLORS + 1):
        value = count((tally & -tally) - 1) // 4
        tally -= 1 << 4 * value
        ways = 1
        for step in range(place):
            ways *= value + step
        rank += ways // (1, 1, 2, 6, 24)[place]
    return rank


@compiled
def best_hand(state: State, color: int) -> int:
    """The seat nearest to the cure. Of equals, not the Researcher, who can give; then the next."""
    best, least_lacking = 0, 99
    for turns in range(1, state.seats + 1):
        seat = seat_after(state, turns)
        missing = lacking(state, seat, color)
        missing = 2 * missing + (missing > 0 and state.role[seat] == RESEARCHER)
        if missing < least_lacking:
            best, least_lacking = seat, missing
    return best


@compiled
def _describe_best_hand(state: State, inputs: Inputs, seat: int, color: int) -> None:
    suit = CITIES_OF[color]
    missing = lacking(state, seat, color)
    slot, role = slot_of(state, seat), state.role[seat]
    steps = state.to_station[state.city[seat]]
    turns = (turns_left(state) - turns_before(state, seat) + state.seats - 1) // state.seats
    if missing <= 3 and turns <= 4:
        mark(inputs, _IN_TIME, missing, turns, steps)
    if missing == 0:
        mark(inputs, _SET_SLOT, steps, slot, 0)
        mark(inputs, _SET_ROLE, steps, role, 0)
        return
    with_others = cards_held(state) & suit & ~state.hand[seat]
    most = 0
    for other in range(state.seats):
        most = max(most, count(state.hand[other] & with_others))
    to_draw = count(state.deck & suit)
    spare = count((cards_held(state) | state.deck) & suit) - cards_to_cure(state, seat, color)
    if state.seat_of[ARCHIVIST] != NOBODY or has(cards_held(state), REEXAMINED_CARD):
        spare += min(1 + (role == ARCHIVIST), count(state.player_discard & suit))
    draws = max(0, turns - 1 + (seat == state.active and state.stage <= DRAWING))
    mark(inputs, _BEST_SLOT, missing, slot, 0)
    mark(inputs, _BEST_ROLE, missing, role, 0)
    mark(inputs, _BEST_ROOM, missing, count(state.hand[seat] & ~suit), 0)
    mark(inputs, _SPARE, missing, max(0, spare + 1), 0)
    mark(inputs, _HELPERS, missing, count(with_others), most)
    mark(inputs, _DRAWS, missing, int(5.0 * draws * to_draw / max(1, state.deck_size)), 0)


@compiled
def _describe_meetings(state: State, inputs: Inputs, taker: int, color: int) -> None:
    """The two nearest hand-overs that would add to the best hand, and the Researcher's help."""
    missing = lacking(state, taker, color) - 1
    nearest = second = 99
    giver = city = 0
    for seat in members((1 << state.seats) - 1 ^ 1 << taker):
        cards = state.hand[seat] & CITIES_OF[color]
        if cards and state.role[taker] == EPIDEMIOLOGIST:
            apart = distance(state, state.city[taker], state.city[seat])
            mark(inputs, _ACQUISITION, missing, apart, count(cards) - 1)
            continue
        if cards and state.role[seat] == RESEARCHER:
            order = 2 * missing + (turns_before(state, taker) < turns_before(state, seat))
            apart = distance(state, state.city[taker], state.city[seat])
            mark(inputs, _RESEARCH, order, apart, count(cards) - 1)
            continue
        for card in members(cards if missing < 3 else 0):
            steps = distance(state, state.city[taker], card)
            steps += steps_to_offer(state, seat, card)
            second = min(second, max(nearest, steps))
            if steps < nearest:
                nearest, giver, city = steps, seat, card
    if second < 99:
        mark(inputs, _SECOND_MEETING, missing, second, 0)
    if nearest < 99:
        _describe_meeting(state, inputs, missing, taker, giver, city)


@compiled
def _describe_meeting(
    state: State, inputs: Inputs, missing: int, taker: int, giver: int, city: int
) -> None:
    takers = distance(state, state.city[taker], city)
    givers = steps_to_offer(state, giver, city)
    takers_wait, givers_wait = turns_before(state, taker), turns_before(state, giver)
    mark(inputs, _MEETING, 2 * missing + (takers_wait < givers_wait), takers, givers)
    mark(inputs, _MEETING_SLOT, missing, takers + givers, slot_of(state, taker))
    if missing == 0:
        mark(inputs, _MEETING_WAIT, takers_wait, givers_wait, max(takers, givers))
    if state.seat_of[DISPATCHER] != NOBODY:
        wait = turns_before(state, state.seat_of[DISPATCHER])
        mark(inputs, _MEETING_DISPATCHED, missing, min(takers, givers), wait)
