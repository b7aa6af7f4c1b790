"""Chance's part of a turn: the engine's steps one by one, and a quick way through them all."""

from ..native.bits import fraction, has, lowest, mix
from ..native.jit import compiled
from ..tables import ALL_COLORS, CDC, CHRONIC, CITIES, CUBES_PER_MUTATION_CARD, MAX_SEATS, PURPLE
from .arrays import COLOR_OF
from .dealing import draw
from .infection import infect
from .infection_deck import put_on_deck, top_infection_card, turn_bottom_city, turn_over
from .lab import turn_sequences
from .mutation import infect_from_bottom, resolve_mutation
from .queries import afflicts, cards_due
from .shuffling import EPIDEMICS
from .state import (
    ACTING,
    DRAWING,
    INFECTING,
    INTENSIFYING,
    LOST,
    NOBODY,
    PLAYING,
    RESPONDING,
    WON,
    State,
)
from .turns import start_next_turn, start_turn
from .virulent import resolve_virulent_card, show_virulent_card


@compiled
def end_stage(state: State) -> None:
    """The team has nothing more to play at this point of the turn."""
    state.withheld = 0
    for seat in range(MAX_SEATS):
        state.refused[seat] = 0
    state.lab.bonus = 0
    if state.stage == ACTING and state.cdc_acts:
        state.just_cured = 0
        start_turn(state, 0)
    elif state.stage == ACTING:
        state.actions_left = state.actions_over = state.just_cured = 0
        state.stage = DRAWING
    elif state.stage == INTENSIFYING:
        finish_epidemic(state)
    elif not (state.epidemics_due or state.mutations_due):
        state.stage = INFECTING


@compiled
def run_to_decision(state: State) -> None:
    """Let chance have its turn, with no window between two drawn cards or infection cards."""
    if state.stage == DRAWING:
        draw_player_cards(state)
    while state.mutations_due and state.status == PLAYING:
        resolve_mutation(state, lowest(state.mutations_due))
    if state.stage == RESPONDING and state.epidemics_due and state.status == PLAYING:
        begin_epidemic(state)
    if state.stage == INFECTING:
        while infections_remain(state) and state.status == PLAYING:
            turn_infection_card(state)
        start_next_turn(state)


@compiled
def draw_player_cards(state: State) -> None:
    if state.cdc_draws:  # at the end of a plan, which went on without it
        state.cdc_draws = 0
        _draw_into(state, CDC)
    if state.deck_size < 2:
        state.status = WON if state.has_lab and _has_mercy(state) else LOST
        return
    for _ in range(2):
        _draw_into(state, state.active)
    state.stage = RESPONDING


@compiled
def _has_mercy(state: State) -> bool:
    """With the Lab, a color that was never on the board counts as cured."""
    uncured = state.lab.colors_seen & ~state.cured
    return not (uncured & ALL_COLORS or (has(uncured, PURPLE) and state.cubes[PURPLE, 0]))


@compiled
def has_cards_due(state: State) -> bool:
    return state.cdc_draws | state.lab.to_show | state.lab.to_reopen != 0


@compiled
def turn_cards_due(state: State) -> None:
    """Those that the latest moves have called for. An epidemic stops before Intensify."""
    turn_sequences(state)
    if state.cdc_draws:
        state.cdc_draws = 0
        _draw_into(state, CDC)
        if state.mutations_due:
            resolve_mutation(state, lowest(state.mutations_due))
        elif state.epidemics_due:
            begin_epidemic(state)


@compiled
def _draw_into(state: State, hand: int) -> None:
    if _turn_up_epidemic(state):
        state.epidemics_due += 1
    else:
        draw(state, hand)


@compiled
def _turn_up_epidemic(state: State) -> bool:
    """Take a card off the top pile. One number places its epidemic, so samples can be spread."""
    top = state.piles - 1
    size, epidemics = state.pile_size[top], state.pile_epidemics[top]
    place = state.epidemic_luck * size
    is_epidemic = place < epidemics
    if is_epidemic:
        state.pile_epidemics[top] -= 1
        state.epidemic_luck = fraction(mix(mix(state.luck, EPIDEMICS), state.deck_size))
    else:
        state.epidemic_luck = min((place - epidemics) / (size - epidemics), 1 - 1e-9)
    state.deck_size -= 1
    state.pile_size[top] -= 1
    state.piles -= size == 1
    return is_epidemic


@compiled
def begin_epidemic(state: State) -> None:
    """Increase and Infect."""
    state.epidemics_due -= 1
    state.epidemics_drawn += 1
    state.stage = INTENSIFYING
    city = turn_bottom_city(state)
    if city != NOBODY:
        infect(state, city, COLOR_OF[city], 3)
    if state.virulent:
        show_virulent_card(state)


@compiled
def finish_epidemic(state: State) -> None:
    if state.virulent_due:
        resolve_virulent_card(state)
    put_on_deck(state, state.infection_discard)
    state.infection_discard = 0
    state.stage = ACTING if state.cdc_acts else RESPONDING


@compiled
def infections_remain(state: State) -> bool:
    is_quiet = state.quiet_night != 0 and state.infections_done == 0
    return not is_quiet and state.infections_done < cards_due(state)


@compiled
def turn_infection_card(state: State) -> None:
    state.infections_done += 1
    if not state.layers:
        return
    card = top_infection_card(state)
    turn_over(state, card)
    if card >= CITIES:
        infect_from_bottom(state, CUBES_PER_MUTATION_CARD[state.panic])
        state.rate_triggered |= state.strain == PURPLE
        return
    color = COLOR_OF[card]
    is_doubled = afflicts(state, CHRONIC, color) and not has(state.cubes[color, 0], card)
    infect(state, card, color, 1 + is_doubled)
    state.rate_triggered |= color == state.strain
    if has(state.cubes[PURPLE, 0], card):
        infect(state, card, PURPLE, 1)
