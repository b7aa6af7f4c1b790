"""The engine's course of a turn: who decides next, and what happens while nobody does."""

from ...model.chance import (
    begin_epidemic,
    draw_player_cards,
    end_stage,
    finish_epidemic,
    has_cards_due,
    infections_remain,
    turn_cards_due,
    turn_infection_card,
)
from ...model.effects import play
from ...model.event_cards import playable_now
from ...model.infection_deck import show_top
from ...model.listing import add_free_actions, may_acquire
from ...model.moves import FORECAST, MUTATE, PASS, RETURN_SAMPLE, Moves, card_of, kind_of
from ...model.mutation import resolve_mutation
from ...model.queries import is_solo, lab_asks, must_discard
from ...model.state import ACTING, DRAWING, INTENSIFYING, NOBODY, PLAYING, State
from ...model.turns import start_next_turn
from ...native.bits import count, has, lowest
from ...native.jit import compiled
from ...tables import (
    ALL_CITIES,
    ALL_EVENT_CARDS,
    CDC,
    CONTINGENCY,
    FIELD_OPERATIVE,
    FORECAST_CARD,
    FORECAST_CARDS,
    LOW_SUPPLY,
    RESEARCHER,
)
from ..names import PHASES
from .game import Game

ACTIONS, BEFORE_DRAW, BEFORE_INTENSIFY, BETWEEN_EPIDEMICS, BEFORE_INFECTION, AFTER_CURE = range(6)
MUTATION_ORDER, CDC_TURN, DISCARDING, ARRANGING, BONUS, PLACING = (
    PHASES[name]
    for name in ("mutation_order", "cdc", "discard", "forecast", "lab_bonus", "sequence")
)


@compiled
def step_of(state: State) -> int:
    if state.stage == ACTING:
        acting = CDC_TURN if state.cdc_acts else ACTIONS
        return AFTER_CURE if state.just_cured else BEFORE_DRAW if state.actions_over else acting
    if state.stage == DRAWING:
        return BEFORE_DRAW  # and the game ended there
    if state.stage == INTENSIFYING:
        return BEFORE_INTENSIFY
    if count(state.mutations_due) > 1:
        return MUTATION_ORDER
    return BETWEEN_EPIDEMICS if state.epidemics_due or state.mutations_due else BEFORE_INFECTION


@compiled
def is_window(phase: int) -> bool:
    return BEFORE_DRAW <= phase <= AFTER_CURE


@compiled
def make_move(game: Game, move: int) -> None:
    """The deciding seat's legal move. `run_on` must follow."""
    state, kind = game.state, kind_of(move)
    if kind == PASS:
        if game.phase == ACTIONS:
            _end_actions(game)
        else:
            game.passed |= 1 << game.you
        return
    for seat in range(state.seats if kind == FORECAST else 0):
        if has(event_cards_of(state, seat), FORECAST_CARD):
            game.forecaster = seat
    stored = state.stored
    play(state, move)
    game.spent |= stored & ~state.stored
    if kind == FORECAST:
        game.shown = show_top(state, FORECAST_CARDS)
    if card_of(kind) or kind == RETURN_SAMPLE or kind == MUTATE:  # noqa: SIM109
        game.passed = 0


@compiled
def run_on(game: Game, moves: Moves) -> None:
    """Until somebody has a decision, or the game is over."""
    state = game.state
    if has_cards_due(state):
        turn_cards_due(state)
    while state.status == PLAYING:
        crowded, last = must_discard(state), state.seats - 1  # the CDC's seat is the only one
        if state.forecasting:
            game.phase, game.waiting = ARRANGING, 1 << game.forecaster
        elif lab_asks(state):
            game.phase = BONUS if state.lab.bonus else PLACING
            game.waiting = 1 << min(state.lab.asked, last)
        elif crowded != NOBODY:
            game.phase, game.waiting = DISCARDING, 1 << min(crowded, last)
        else:
            game.phase = step_of(state)
            game.waiting = _waits_for(game, moves)
        if game.waiting:
            game.you = lowest(game.waiting)
            return
        _go_on(game)
    game.waiting = 0


@compiled
def event_cards_of(state: State, seat: int) -> int:
    stored = state.stored if state.role[seat] == CONTINGENCY else 0
    return (state.hand[seat] | is_solo(state) * state.hand[CDC]) & ALL_EVENT_CARDS | stored


@compiled
def cards_on_offer(state: State, partner: int, cards: int) -> int:
    """Those of these cards that the active seat could take, if the partner held them."""
    if partner == state.active or state.city[partner] != state.city[state.active]:
        return 0
    if may_acquire(state):
        return cards & ALL_CITIES
    any_city = state.role[partner] == RESEARCHER
    allowed = ALL_CITIES if any_city else 1 << state.city[partner]
    return cards & allowed if state.actions_left else 0


@compiled
def may_return_samples(state: State) -> int:
    """The Field Operative, as a mask, if a window waits for him on account of a low supply."""
    seat = state.seat_of[FIELD_OPERATIVE]
    if seat != NOBODY and state.stage != INTENSIFYING and not state.just_cured:
        for color in range(state.colors):
            if state.samples[color] and state.supply[color] <= LOW_SUPPLY:
                return 1 << seat
    return 0


@compiled
def _waits_for(game: Game, moves: Moves) -> int:
    state = game.state
    if not is_window(game.phase):
        if state.actions_left or game.phase == MUTATION_ORDER:
            return 1 << state.active
        moves.length = 0
        add_free_actions(state, moves, 0)
        return (moves.length > 0) << state.active
    if game.phase == BEFORE_INFECTION and not infections_remain(state):
        return 0
    seats = may_return_samples(state)
    for seat in range(state.seats):
        seats |= (playable_now(state, event_cards_of(state, seat)) != 0) << seat
    return seats & ~(game.passed | game.passed_for_turn)


@compiled
def _end_actions(game: Game) -> None:
    game.state.actions_left, game.state.actions_over = 0, 1


@compiled
def _go_on(game: Game) -> None:
    state, step = game.state, game.phase
    game.passed *= step == BEFORE_DRAW and state.deck_size < 2
    if step == ACTIONS:
        _end_actions(game)
    elif step == AFTER_CURE:
        state.just_cured = 0
    elif step == BEFORE_INTENSIFY:
        finish_epidemic(state)
    elif step == CDC_TURN:
        end_stage(state)
        _count_turn(game)
    elif step != BEFORE_INFECTION:
        if step == BEFORE_DRAW:
            end_stage(state)
            draw_player_cards(state)
        _resolve_drawn_card(state)
    elif infections_remain(state):
        turn_infection_card(state)
    else:
        start_next_turn(state)
        if not state.cdc_acts:
            _count_turn(game)


@compiled
def _count_turn(game: Game) -> None:
    game.turn += 1
    game.passed_for_turn = 0


@compiled
def _resolve_drawn_card(state: State) -> None:
    """Of two Mutation events, the seat that drew them picks the first."""
    if count(state.mutations_due) == 1:
        resolve_mutation(state, lowest(state.mutations_due))
    elif state.epidemics_due and not state.mutations_due:
        begin_epidemic(state)
