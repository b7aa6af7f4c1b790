"""What hidden hands may hold. Planners tend to wait in the city of a card that they can give."""

import numpy as np

from fourcures_sim.model import shuffling
from fourcures_sim.model.arrays import CITIES_OF, COLOR_OF
from fourcures_sim.model.dealing import in_the_game, move_to_hand
from fourcures_sim.model.queries import unseen_cards
from fourcures_sim.model.state import State
from fourcures_sim.native.bits import count, fraction, has, members, mix
from fourcures_sim.native.jit import compiled
from fourcures_sim.native.records import Row
from fourcures_sim.tables import ALL_COLORS, ROLE_NAMES

# What multiplies the odds that a planner holds the card of its city, fitted to silent games.
_ROLES_APART = {
    "researcher": 1.3,
    "scientist": 1.8,
    "epidemiologist": 2.7,
    "containment_specialist": 3.0,
    "quarantine_specialist": 3.0,
    "medic": 3.2,
    "operations_expert": 5.8,
    "archivist": 6.2,
}
_BY_ROLE: Row[float] = np.array([_ROLES_APART.get(role, 4.6) for role in ROLE_NAMES])
_BY_DECK = (1.4, 2.0, 1.5, 1.1, 0.85, 0.6, 0.45)  # for each eight cards left
_BY_STEPS_TO_A_STATION = (1.0, 0.8, 0.6, 0.42)
_NEVER_INFECTED = 3.0  # so it did not come to treat
_IN_COMPANY = 0.42  # of a third pawn, which would have taken a card that it wanted
_CURED = 0.46
_COLLECTING = 0.56  # it is known to hold cards of the color

_START_OF_A_SET = 2
_ONE_MORE_OF_A_KIND = 0.7


@compiled
def trust(state: State, giver: int, taker: int) -> float:
    """The chance, to the taker's mind, that the giver holds the unseen card of its city."""
    city, hidden, unseen, odds = state.city[giver], state.unseen[giver], state.deck, 1.0
    for seat in members((1 << state.seats) - 1 ^ 1 << taker):
        secrets = state.hand[seat] & ~state.known if has(state.private, seat) else 0
        unseen |= secrets
        hidden += count(secrets) * (seat == giver)
        odds *= _IN_COMPANY if seat != giver and state.city[seat] == city else 1.0
    odds *= _BY_ROLE[state.role[giver]] * _BY_DECK[min(state.deck_size // 8, len(_BY_DECK) - 1)]
    odds *= _BY_STEPS_TO_A_STATION[min(state.to_station[city], len(_BY_STEPS_TO_A_STATION) - 1)]
    odds *= _NEVER_INFECTED if has(state.layer[0], city) else 1.0
    odds *= _CURED if has(state.cured, COLOR_OF[city]) else 1.0
    odds *= _COLLECTING if state.hand[giver] & state.known & CITIES_OF[COLOR_OF[city]] else 1.0
    return odds * hidden / (odds * hidden + count(unseen) - hidden) if hidden else 0.0


@compiled
def deal_unseen(state: State) -> None:
    """Fill the private hands with a guess."""
    if not unseen_cards(state):
        return
    key, holders = mix(state.luck, shuffling.HIDDEN_HANDS), 0
    for seat in range(state.seats):
        if has(state.hinted & state.deck, state.city[seat]) and state.unseen[seat]:
            holders |= (fraction(mix(key, -1 - seat)) < trust(state, seat, state.viewer)) << seat
    for seat in members(holders):
        _deal(state, seat, state.deck & 1 << state.city[seat], key)
    for seat in range(state.seats):
        _deal_collected(state, seat, key)
    cards = in_the_game(state)
    for seat in range(state.seats):
        # It lacks the card of its city, or would have it by now; unless no other is left.
        others = cards & ~(1 << state.city[seat])
        for _ in range(state.unseen[seat]):
            _deal(state, seat, others & state.deck or cards & state.deck, key)
        state.unseen[seat] = 0


@compiled
def _deal_collected(state: State, seat: int, key: int) -> None:
    """One who says that it collects a color has a start on it, as has one who was given it."""
    for color in members(ALL_COLORS if state.unseen[seat] else 0):
        suit = CITIES_OF[color] & ~(1 << state.city[seat])
        held = count(state.hand[seat] & CITIES_OF[color])
        more = _START_OF_A_SET - held if state.collected[seat] & suit else 0
        if state.hand[seat] & state.known & CITIES_OF[color] and not has(state.cured, color):
            more = max(more, int(fraction(mix(key, 8 * seat + color)) < _ONE_MORE_OF_A_KIND))
        for _ in range(more):
            _deal(state, seat, state.deck & suit, key)


@compiled
def _deal(state: State, seat: int, cards: int, key: int) -> None:
    """One of these cards, if there is one and the seat has room for a guess."""
    if cards and state.unseen[seat]:
        move_to_hand(state, seat, 1 << shuffling.pick(cards, key))
        state.unseen[seat] -= 1
