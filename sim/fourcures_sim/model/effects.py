"""What each move does. The event cards, the lab and the CDC have files of their own."""

from ..native.bits import has, lowest
from ..native.jit import compiled
from ..tables import (
    ALL_COLORS,
    MEDIC,
    OPERATIONS,
    PURPLE,
    SAMPLES_PER_CURE,
    SANITIZED,
    TROUBLESHOOTER,
    VACCINE_CARD,
)
from .arrays import COLOR_OF
from .board import (
    arrive,
    build,
    clear_cured_cubes,
    discard,
    note_eradication,
    receive,
    remove_cubes,
    return_samples,
)
from .cdc import play_for_cdc
from .event_cards import play_event_card
from .infection_deck import arrange
from .lab import finish_research, play_in_lab, send_sample
from .lasting import end_lasting
from .moves import (
    ACQUIRE,
    ARRANGE,
    BUILD,
    CAPTURE,
    CURE,
    DIRECT,
    DISCARD,
    DRIVE,
    ESCORT,
    FLY,
    GIVE,
    MUTATE,
    OPERATIONS_FLIGHT,
    REMOVE_CUBE,
    REST,
    RETRIEVE,
    SEND,
    SKIP,
    STORE,
    TAKE,
    TAKE_SAMPLE,
    TREAT,
    unpack,
)
from .mutation import resolve_mutation
from .queries import cards_held, colors_in, is_resistant, payer
from .state import NO_TURN, PLAYING, WON, State
from .terrorist import capture

_ONCE_A_TURN = sum(
    1 << kind for kind in (OPERATIONS_FLIGHT, TAKE_SAMPLE, SEND, RETRIEVE, ACQUIRE, ESCORT)
)


@compiled
def play(state: State, move: int) -> None:
    """Carry out a legal move other than PASS. `chance.turn_cards_due` must follow."""
    kind, seat, city, detail = unpack(move)
    if kind <= OPERATIONS_FLIGHT:
        _travel(state, kind, seat, city, detail)
    elif kind <= CAPTURE or ACQUIRE <= kind <= REST:
        _act(state, kind, seat, city, detail)
    elif kind < CURE:
        play_for_cdc(state, kind, city, detail)
    elif kind == CURE:
        _cure(state, city, detail, seat)
    elif kind <= SKIP:
        play_in_lab(state, kind, seat, city, detail)
    elif kind == DISCARD:
        discard(state, seat, 1 << detail)
    elif kind == ARRANGE:
        arrange(state, detail, city)
    elif kind == MUTATE:
        resolve_mutation(state, detail)
    else:
        play_event_card(state, kind, seat, city, detail)
    state.actions_left -= kind <= CURE
    state.used |= _ONCE_A_TURN & 1 << kind
    if kind != CURE:
        state.just_cured = 0
    if state.cured & ALL_COLORS == ALL_COLORS:
        _note_win(state)


@compiled
def _travel(state: State, kind: int, pawn: int, city: int, detail: int) -> None:
    seat = payer(state)  # the CDC has no pawn, and no role's power
    if kind == DIRECT and state.role[seat] == TROUBLESHOOTER:
        receive(state, seat, detail)
    elif kind >= DIRECT:
        discard(state, seat, 1 << detail)
    elif kind == FLY:
        arrive(state, seat, city)
    arrive(state, pawn, city)
    if state.hospital and kind == DRIVE and pawn == seat and colors_in(state, city):
        _treat(state, city, detail - 1 if detail else lowest(colors_in(state, city)), 1)


@compiled
def _treat(state: State, city: int, color: int, cubes: int) -> None:
    remove_cubes(state, city, color, cubes)
    state.treated |= (color == state.strain) << city


@compiled
def _act(state: State, kind: int, partner: int, city: int, detail: int) -> None:
    seat = state.active
    if kind == TREAT:
        thorough = state.role[seat] == MEDIC or has(state.cured, detail)
        cubes = 3 if thorough else 1 + (state.lasting[SANITIZED] != 0)
        state.actions_left -= is_resistant(state, detail)
        _treat(state, city - 1 if city else state.city[seat], detail, cubes)
        if partner:
            send_sample(state, partner - 1, detail)
    elif kind == GIVE or kind == SEND:  # noqa: SIM109
        state.hand[seat] ^= 1 << detail
        receive(state, partner, detail)
    elif kind == TAKE or kind == ACQUIRE:  # noqa: SIM109, a tuple would compile to a loop
        state.hand[partner] ^= 1 << detail
        receive(state, seat, detail)
    elif kind == BUILD:
        if state.role[seat] != OPERATIONS:
            discard(state, seat, 1 << city)
        build(state, seat, city, detail)
    elif kind == STORE:
        state.stored = 1 << detail
        state.player_discard &= ~state.stored
    elif kind == RETRIEVE:
        receive(state, seat, detail)
    elif kind == TAKE_SAMPLE:
        remove_cubes(state, state.city[seat], detail, 1)
        return_samples(state, detail, -1)
    elif kind == REMOVE_CUBE:
        discard(state, seat, 1 << detail)
        remove_cubes(state, city, COLOR_OF[detail], 1)
    elif kind == CAPTURE:
        capture(state)
    elif kind == ESCORT:
        arrive(state, partner, city)
    elif kind == REST:
        state.actions_left = 0
    else:
        return_samples(state, detail, 1)


@compiled
def _cure(state: State, color: int, cards: int, with_samples: int) -> None:
    return_samples(state, color, SAMPLES_PER_CURE * with_samples)
    discard(state, payer(state), cards)
    end_lasting(state, NO_TURN)
    if state.has_lab:
        finish_research(state, color)
    state.cured |= 1 << color
    clear_cured_cubes(state)
    note_eradication(state, color)
    may_vaccinate = has(cards_held(state), VACCINE_CARD) and state.cubes[color, 0] != 0
    state.just_cured = 1 + color if may_vaccinate else 0


@compiled
def _note_win(state: State) -> None:
    """With the four cures found, purple need only be cured or off the board."""
    if state.status == PLAYING and (has(state.cured, PURPLE) or not state.cubes[PURPLE, 0]):
        state.status, state.just_cured = WON, 0
