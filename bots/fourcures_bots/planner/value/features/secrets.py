"""Inputs for a position as one seat sees it, with the other hands hidden."""

from fourcures_sim.model.arrays import CITIES_OF, COLOR_OF
from fourcures_sim.model.queries import cubes_in, distance, lacking, turns_before, turns_left
from fourcures_sim.model.state import State
from fourcures_sim.native.bits import count, has, members
from fourcures_sim.native.jit import compiled
from fourcures_sim.tables import ALL_COLORS, EPIDEMIOLOGIST, RESEARCHER, ROLES

from ..guessing import trust
from ..inputs import SECRETS, Inputs, Layout, mark, weigh
from .game import SLOTS, slot_of
from .powers import steps_to

_block = Layout(*SECRETS).block
_CURED = 6  # in place of the number of cards lacking

# Each comment gives the block's dimensions. "Lacking" is what the viewer lacks of a color.
_VIEWER = _block(SLOTS)
_UNSEEN = _block(8, SLOTS)  # a teammate's hidden cards, slot
_UNSEEN_CURES = _block(8, 4, 2)  # its hidden cards, cures, near a station
_UNSEEN_COLOR = _block(6, 12, 3)  # lacking, the color's unseen cards, seats
_LIKELY_HELD = _block(6, 8, 4)  # lacking, twice the most that a teammate may expect, turns left
_TO_OFFER = _block(4, 4, 5)  # lacking from 2; steps to a card's city; a teammate's steps
_KNOWN = _block(6, 2, 4)  # a teammate's known cards: lacking, it stands at one, its hidden cards
_KNOWN_ROLE = _block(2, ROLES)  # how many of a color, role
_REGION = _block(7, 2)  # lacking of its city's color, holding the card
_THEIR_REGION = _block(7, 5)  # lacking of the color where a teammate stands, steps
_HINT = _block(6, 5)  # a teammate stands at an unseen card: lacking, steps
_FALSE_HINT = _block(5, 2, 2)  # so does the viewer: a teammate's steps, cubes, station
# The viewer waits in the city of a card that it holds:
_WAITING = _block(6, 6, 2)  # lacking, the nearest teammate's steps, everybody knows of the card
_WAITING_COLOR = _block(12, 5)  # the color's unseen cards, turns left
_WAITING_CITY = _block(2, 2)  # cubes, station
_WAITING_SLOT = _block(5, SLOTS)  # a teammate's steps, its slot
_WAITING_ROLE = _block(5, ROLES)
_WAITING_HAND = _block(5, 8, 3)  # its steps, its hidden cards, its known ones of the color
# Any card can change hands:
_TO_RESEARCH = _block(4, 5, 4)  # to the viewer: the least lacking, steps, the giver's hidden cards
_FROM_RESEARCH = _block(5, SLOTS)  # from it: steps, the taker's slot: the cards it can spare
# Weighed by the trust in a pawn that stands at an unseen card:
_HINT_TRUSTED = _block(5, 5)  # a teammate's: lacking, steps
_WAITING_TRUSTED = _block(2, 5, 4)  # the viewer's: it holds the card, a teammate's steps, its wait
_WAITING_WANTED = _block(10, 5)  # twice the cards that the teammate may be expected to lack, steps


@compiled
def describe_secrets(state: State, inputs: Inputs) -> None:
    me = state.viewer
    here, mates = state.city[me], (1 << state.seats) - 1 ^ 1 << me
    mark(inputs, _VIEWER, slot_of(state, me), 0, 0)
    least, spare = _CURED, 0
    for color in members(ALL_COLORS & ~state.cured):
        missing = lacking(state, me, color)
        least = min(least, missing or _CURED)
        spare += count(state.hand[me] & CITIES_OF[color]) if missing > 2 else 0
        _describe_color(state, inputs, color, mates)
    for mate in members(mates):
        steps = distance(state, here, state.city[mate])
        _describe_teammate(state, inputs, mate, steps)
        if state.role[mate] == RESEARCHER or state.role[me] == EPIDEMIOLOGIST:
            mark(inputs, _TO_RESEARCH, least - 1, steps, state.unseen[mate] // 2)
        if state.role[me] == RESEARCHER or state.role[mate] == EPIDEMIOLOGIST:
            weigh(inputs, min(4, spare) / 3, _FROM_RESEARCH, steps, slot_of(state, mate), 0)
    missing, holds = _lacking_in(state, here), has(state.hand[me], here)
    mark(inputs, _REGION, missing, int(holds), 0)
    if missing != _CURED and (holds or has(state.deck, here)):
        _describe_waiting(state, inputs, mates, holds)


@compiled
def _lacking_in(state: State, city: int) -> int:
    color = COLOR_OF[city]
    return _CURED if has(state.cured, color) else min(5, lacking(state, state.viewer, color))


@compiled
def _expected(state: State, mate: int, color: int) -> float:
    """The color's cards among those that the teammate hides."""
    return count(state.deck & CITIES_OF[color]) * state.unseen[mate] / max(1, count(state.deck))


@compiled
def _describe_color(state: State, inputs: Inputs, color: int, mates: int) -> None:
    me, suit = state.viewer, CITIES_OF[color]
    missing, unseen = lacking(state, me, color), count(state.deck & suit)
    likely, theirs = 0.0, 99
    for mate in members(mates):
        likely = max(likely, _expected(state, mate, color) + count(state.hand[mate] & suit))
        known = state.hand[mate] & suit
        if known:
            is_there = int(has(known, state.city[mate]))
            mark(inputs, _KNOWN, missing, is_there, state.unseen[mate] // 2)
            mark(inputs, _KNOWN_ROLE, count(known) - 1, state.role[mate], 0)
        theirs = min(theirs, steps_to(state, mate, state.hand[me] & suit))
    mark(inputs, _UNSEEN_COLOR, missing, unseen, state.seats - 2)
    mark(inputs, _LIKELY_HELD, missing, int(2 * likely), turns_left(state) // 6)
    if missing >= 2 and state.hand[me] & suit:
        mark(inputs, _TO_OFFER, missing - 2, steps_to(state, me, state.hand[me] & suit), theirs)


@compiled
def _describe_teammate(state: State, inputs: Inputs, mate: int, steps: int) -> None:
    city, hidden = state.city[mate], state.unseen[mate]
    missing = _lacking_in(state, city)
    mark(inputs, _UNSEEN, hidden, slot_of(state, mate), 0)
    mark(inputs, _UNSEEN_CURES, hidden, count(state.cured), int(state.to_station[city] <= 1))
    mark(inputs, _THEIR_REGION, missing, steps, 0)
    if missing != _CURED and has(state.deck, city):
        mark(inputs, _HINT, missing, steps, 0)
        weigh(
            inputs,
            2 * trust(state, mate, state.viewer),
            _HINT_TRUSTED,
            missing - 1 if missing else 4,
            steps,
            0,
        )


@compiled
def _describe_waiting(state: State, inputs: Inputs, mates: int, holds: bool) -> None:
    here = state.city[state.viewer]
    color, nearest = COLOR_OF[here], 99
    for mate in members(mates):
        steps = distance(state, here, state.city[mate])
        nearest = min(nearest, steps)
        trusted = 2 * trust(state, state.viewer, mate)
        weigh(inputs, trusted, _WAITING_TRUSTED, int(holds), steps, turns_before(state, mate))
        if holds:
            known = count(state.hand[mate] & CITIES_OF[color])
            lacks = lacking(state, mate, color) - _expected(state, mate, color)
            weigh(inputs, trusted, _WAITING_WANTED, max(0, int(2 * lacks)), steps, 0)
            mark(inputs, _WAITING_SLOT, steps, slot_of(state, mate), 0)
            mark(inputs, _WAITING_ROLE, steps, state.role[mate], 0)
            mark(inputs, _WAITING_HAND, steps, state.unseen[mate], known)
    cubes, station = int(cubes_in(state, here, color) > 0), int(has(state.stations, here))
    if holds:
        unseen = count(state.deck & CITIES_OF[color])
        mark(inputs, _WAITING, _lacking_in(state, here), nearest, int(has(state.known, here)))
        mark(inputs, _WAITING_COLOR, unseen, turns_left(state) // 5, 0)
        mark(inputs, _WAITING_CITY, cubes, station, 0)
    else:
        mark(inputs, _FALSE_HINT, nearest, cubes, station)
