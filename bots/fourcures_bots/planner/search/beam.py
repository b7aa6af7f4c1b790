"""A beam search over one turn's actions, steered by the hand-made score."""

from fourcures_sim.model.board import eventful_arrivals
from fourcures_sim.model.effects import play
from fourcures_sim.model.lab import free_kinds
from fourcures_sim.model.lab_roles import escortable
from fourcures_sim.model.listing import may_acquire
from fourcures_sim.model.moves import (
    ACQUIRE,
    AIRLIFT,
    ASSIGNMENT,
    BORROWED_TIME,
    CDC_DRAW,
    CURE,
    DISCARD,
    DISPATCH,
    EXCHANGE,
    FLY,
    GIVE,
    HOSPITAL,
    OPERATIONS_FLIGHT,
    ORDERS,
    PASS,
    REASSIGN,
    REEXAMINED,
    REST,
    RETRIEVE,
    SANITATION,
    SEND,
    TAKE,
    add,
    kind_of,
    pack,
    unpack,
)
from fourcures_sim.model.queries import event_cards_at_hand, lab_asks, over_limit
from fourcures_sim.model.state import ACTING, NOBODY, PLAYING, Lab, State
from fourcures_sim.model.turns import start_turn_blind
from fourcures_sim.native.bits import has, mix
from fourcures_sim.native.jit import compiled, inlined
from fourcures_sim.native.records import copy, word
from fourcures_sim.tables import DISEASES, MAX_SEATS

from ..value.score.assessing import assess
from ..value.score.points import promise, score
from ..value.score.scorer import Scorer
from .default_policy import discard_to_limit
from .pruning import list_actions, list_free_moves, list_lab_answers, list_ways_to_make_room
from .shortlist import clear, offer
from .wishes import steering
from .works import NO_END, add_end, has_room, work_for
from .workspace import (
    A_CARD,
    A_POWER,
    AN_EVENT_CARD,
    MAX_NODES,
    MAX_PLAN_LENGTH,
    NOTHING,
    SEEN_SLOTS,
    SPENDINGS,
    Beam,
    Breadth,
)

_NO_MOVE, _DISCARDS, _FREE_MOVES, _ACTIONS = range(4)
_SPEND_NOTHING = 1 << CURE | 1 << DISCARD | 1 << PASS
_NO_TRIP = -1
_WIDE = 16
_LAB_WORDS = Lab.dtype.itemsize // 8
_POWERS = 1 << BORROWED_TIME | 1 << HOSPITAL | 1 << ASSIGNMENT | 1 << ORDERS | 1 << SANITATION
_MAY_CROWD_A_HAND = sum(
    1 << kind for kind in (GIVE, TAKE, RETRIEVE, ACQUIRE, ASSIGNMENT, REEXAMINED, SEND, REASSIGN)
)
_STIR, _OTHER_STIR = 0x2545F4914F6CDD1D, 0x1C69B3F74AC4AE35


@compiled
def start_beam(beam: Beam, state: State) -> None:
    """Start a beam whose only node is this state."""
    copy(beam.nodes[0].state, state)
    beam.nodes[0].spent = NOTHING
    beam.length = 1
    beam.searches += 1


@compiled
def search_turn(beam: Beam, scorer: Scorer, breadth: Breadth) -> None:
    """Fill `beam.works` with ways to end the turn, which may be at any node."""
    root = beam.nodes[0].state
    beam.works.length = beam.works.end_count = 0
    # A narrow search keeps to a part of the table, which then stays in the processor's cache.
    beam.seen_mask = (SEEN_SLOTS >> (4 if breadth.beam[NOTHING] < _WIDE else 0)) - 1
    crowded = over_limit(root) != NOBODY and not lab_asks(root)
    if not crowded and _may_end(root):
        beam.moves.length = 0
        add(beam.moves, PASS, 0, 0, 0)
        _try_moves(beam, scorer, 0, _NO_MOVE)
    # Free moves and actions alternate; the nodes that a free move makes join those it came from.
    start = 0
    for step in range(-1 if crowded else 0, MAX_PLAN_LENGTH - 1):
        kind = _DISCARDS if step < 0 else _ACTIONS if step % 2 else _FREE_MOVES
        end = beam.length
        for spent in range(SPENDINGS):
            clear(beam.survivors[spent], breadth.beam[spent])
        for node in range(start, end):
            _list_moves(beam, beam.nodes[node].state, kind, step == 2 * root.cdc_acts)
            _try_moves(beam, scorer, node, kind)
        _keep_survivors(beam)
        if kind != _FREE_MOVES:
            start = end
        if start == beam.length:
            break


@compiled
def follow(beam: Beam, node: int, move: int, state: State) -> None:
    """Set `state` to where a move from a node leads."""
    copy(state, beam.nodes[node].state)
    carry_out(state, move)


@compiled
def carry_out(state: State, move: int) -> None:
    """As `make_move`, and on into the seat's turn after the CDC's, which one plan spans."""
    make_move(state, move)
    if is_cdc_done(state):
        start_turn_blind(state, 0)


@compiled
def is_cdc_done(state: State) -> bool:
    if not state.cdc_acts or state.stage != ACTING:
        return False
    return not (state.actions_left or state.just_cured or lab_asks(state))


@compiled
def _may_end(state: State) -> bool:
    return state.status != PLAYING or not (state.cdc_acts or lab_asks(state))


@compiled
def make_move(state: State, move: int) -> None:
    """Play a move of a plan, and the discard that it may force."""
    kind = kind_of(move)
    if kind != PASS:
        play(state, move)
    if has(_MAY_CROWD_A_HAND, kind):
        discard_to_limit(state)


@inlined
def key_without_pawns(state: State) -> int:
    """Two short chains of products, which a processor works on side by side."""
    cards = state.stations + state.stored + (state.quiet_night << 60) + (state.stage << 56)
    for seat in range(MAX_SEATS):
        cards = (cards ^ cards >> 29) * _STIR + state.hand[seat] + 1000003 * state.role[seat]
    board = state.infection_discard + (state.cured << 50) + (state.orders << 55)
    for color in range(DISEASES):
        cubes = state.cubes[color, 0] + 5 * state.cubes[color, 1] + 29 * state.cubes[color, 2]
        board = (board ^ board >> 29) * _OTHER_STIR + cubes + (state.samples[color] << 55)
    if state.has_lab:
        for index in range(_LAB_WORDS):
            board = (board ^ board >> 29) * _OTHER_STIR + word(state.lab, index)
    him = state.terrorist
    cards += (him.suspects + 3 * him.ambushed) * _STIR + (state.cdc_draws << 52)
    return mix(cards + (state.cdc_acts << 53), board)


@inlined
def _key_of_pawns(state: State) -> int:
    pawns = 0
    for seat in range(MAX_SEATS):
        pawns |= state.city[seat] << 6 * seat
    return mix(0, pawns)


@compiled
def position_key(state: State) -> int:
    """Tells apart the positions that one decision can lead to."""
    return key_without_pawns(state) ^ _key_of_pawns(state)


@inlined
def _is_new(beam: Beam, key: int) -> bool:
    """A position met before was reached with no more actions than now."""
    slot, salted = key & beam.seen_mask, key + beam.searches
    is_new = beam.seen[slot] != salted
    beam.seen[slot] = salted
    return is_new


@compiled
def _list_moves(beam: Beam, state: State, kind: int, opening: bool) -> None:
    beam.moves.length = 0
    if state.status != PLAYING:
        return
    if lab_asks(state):
        list_lab_answers(state, beam.moves)
    elif kind == _ACTIONS and state.cdc_acts:
        if state.actions_left:
            list_actions(state, beam.moves)
        add(beam.moves, REST, 0, 0, 0)
    elif kind == _ACTIONS:
        is_there = beam.wishes.weight and has(beam.wishes.last_stops, state.city[state.active])
        if state.actions_left and not is_there:
            list_actions(state, beam.moves)
    elif kind == _DISCARDS:
        list_ways_to_make_room(state, beam.moves)
    elif _has_free_moves(state):
        list_free_moves(state, beam.moves, opening)


@compiled
def _has_free_moves(state: State) -> bool:
    if state.cdc_acts:
        return state.just_cured != 0
    has_power = may_acquire(state) or escortable(state) or (state.has_lab and free_kinds(state))
    return event_cards_at_hand(state) != 0 or has_power != 0


@compiled
def _try_moves(beam: Beam, scorer: Scorer, node: int, kind: int) -> None:
    parent, child = beam.nodes[node], beam.child
    last_trip, key, spent = _NO_TRIP, 0, NOTHING
    for index in range(beam.moves.length):
        move = beam.moves.items[index]
        trip = _trip_of(parent.state, move)
        if trip == last_trip != _NO_TRIP:
            _, pawn, city, _ = unpack(move)
            child.city[pawn] = city
        else:
            follow(beam, node, move, child)
            key = key_without_pawns(child)
            spent = max(parent.spent, _spending(parent.state, move, child))
        last_trip = trip
        if not (_is_new(beam, key ^ _key_of_pawns(child)) and has_room(beam.works)):
            continue
        work = work_for(beam.works, key, spent)
        standing = work.standing
        if work.latest == NO_END:
            assess(scorer, child, standing)
        points = score(scorer, child, standing)
        if beam.wishes.weight:
            points += steering(beam.wishes, beam.nodes[0].state, child)
        may_end = _may_end(child)
        if may_end:
            add_end(beam.works, work, points, node, move)
        if kind != _NO_MOVE and (child.actions_left or not may_end):
            offer(beam.survivors[spent], points + promise(scorer, child, standing), node, move)
        elif kind != _NO_MOVE and kind != _FREE_MOVES and _has_free_moves(child):
            offer(beam.survivors[spent], points, node, move)


@inlined
def _trip_of(state: State, move: int) -> int:
    """The same for moves whose results differ only in where one pawn stands."""
    kind, pawn, city, detail = unpack(move)
    if (kind > OPERATIONS_FLIGHT and kind != AIRLIFT) or has(eventful_arrivals(state, pawn), city):
        return _NO_TRIP
    if kind == FLY and pawn != state.active:
        return _NO_TRIP
    return pack(max(kind, DISPATCH), pawn, 0, detail)


@compiled
def _spending(before: State, move: int, after: State) -> int:
    kind = kind_of(move)
    if has(_SPEND_NOTHING, kind):
        return NOTHING
    if kind >= AIRLIFT:
        return A_POWER if has(_POWERS, kind) else AN_EVENT_CARD
    if kind == REASSIGN or kind == CDC_DRAW:  # noqa: SIM109
        return A_POWER if kind == REASSIGN else AN_EVENT_CARD
    return A_CARD if kind == EXCHANGE or after.player_discard & ~before.player_discard else NOTHING


@compiled
def _keep_survivors(beam: Beam) -> None:
    for spent in range(SPENDINGS):
        survivors = beam.survivors[spent]
        for place in range(min(survivors.length, MAX_NODES - beam.length)):
            node = beam.nodes[beam.length]
            survivor = survivors.items[place]
            node.parent, node.move, node.spent = survivor.node, survivor.move, spent
            follow(beam, node.parent, node.move, node.state)
            beam.length += 1
