"""The deciding seat's observation, which `from_view` gives for the engine's games."""

from typing import Any

import numpy as np

from ...model.arrays import LASTING_CARDS
from ...model.heaps import cubes_of
from ...model.moves import PASS
from ...model.queries import is_solo, must_discard, rate_in_force
from ...model.state import LOST, NO_TURN, NOBODY, PLAYING, WON, State
from ...model.to_command import KINDS
from ...native.bits import count, has, members
from ...native.bytes import add_where
from ...native.jit import compiled
from ...native.records import Row, erase
from ...tables import ALL_MUTATIONS, CDC, CITIES, COLORS, DISEASES, DISHES, LINES, LOSING_OUTBREAK
from ..layout import FIELDS, PILES
from ..names import POWERS
from .flow import ACTIONS, BONUS, CDC_TURN, DISCARDING, cards_on_offer, step_of
from .game import Game
from .series import place_of

_POWERS: Row[int] = np.array([KINDS.get(power, PASS) for power in POWERS])
_MOST_EPIDEMICS, _MOST_CARDS = FIELDS["epidemics_drawn"][1], FIELDS["player_deck_size"][1]


@compiled
def observe(game: Game, seen: Any) -> None:
    erase(seen)
    _options(game, seen)
    _turn(game, seen)
    _seats(game, seen)
    _board(game.state, seen)
    _decks(game, seen)
    if game.rule_sets:
        _brink(game, seen)
    if game.state.has_lab:
        _lab(game.state, seen)
    if is_solo(game.state):
        _cdc(game, seen)


@compiled
def _places(game: Game, seats: int) -> int:
    """A set of seats, counted on from the deciding seat."""
    number = game.state.seats
    return (seats | seats << number) >> game.you & (1 << number) - 1


@compiled
def _options(game: Game, seen: Any) -> None:
    deal = game.deal
    seen.seats, seen.you = deal.seats, game.you
    seen.epidemics, seen.event_count = deal.epidemics, deal.event_count
    add_where(seen.rule_sets, 0, game.rule_sets, 1)
    add_where(seen.event_pool, 0, deal.event_cards >> CITIES, 1)


@compiled
def _turn(game: Game, seen: Any) -> None:
    state = game.state
    seen.won, seen.lost = state.status == WON, state.status == LOST
    seen.turn, seen.actions_left = game.turn, state.actions_left
    seen.active[place_of(game, state.active)] = 1
    seen.step[step_of(state)] = 1
    seen.phase[game.phase] = state.status == PLAYING
    add_where(seen.waiting_for, 0, _places(game, game.waiting), 1)
    add_where(seen.passed, 0, _places(game, game.passed), 1)
    add_where(seen.passed_for_turn, 0, _places(game, game.passed_for_turn), 1)
    for place in range(len(_POWERS) if state.used else 0):
        seen.used[place] = has(state.used, _POWERS[place])
    for place in range(game.chosen.length):
        seen.chosen[game.chosen.items[place]] = place + 1


@compiled
def _seats(game: Game, seen: Any) -> None:
    state = game.state
    is_acting = game.phase == ACTIONS and state.status == PLAYING
    for seat in range(state.seats):
        place, hand = place_of(game, seat), state.hand[seat]
        seen.roles[place, state.role[seat]] = 1
        seen.pawns[place, state.city[seat]] = 1
        seen.hand_sizes[place] = count(hand)
        seen.hand_open[place] = not has(state.private, seat)
        if place and has(state.private, seat):
            hand = hand & state.known | (cards_on_offer(state, seat, hand) if is_acting else 0)
        add_where(seen.hands, place, hand, 1)
    add_where(seen.known, 0, state.known, 1)
    add_where(seen.stored, 0, state.stored >> CITIES, 1)


@compiled
def _board(state: State, seen: Any) -> None:
    for color in range(state.colors):
        for level in range(3):
            add_where(seen.cubes, color, state.cubes[color, level], 1)
        seen.supply[color] = max(0, state.supply[color])
    add_where(seen.stations, 0, state.stations, 1)
    add_where(seen.cured, 0, state.cured, 1)
    add_where(seen.eradicated, 0, state.eradicated, 1)
    seen.outbreaks = min(state.outbreaks, LOSING_OUTBREAK)


@compiled
def _decks(game: Game, seen: Any) -> None:
    state = game.state
    seen.player_deck_size = min(state.deck_size, _MOST_CARDS)
    for place in range(min(state.piles, PILES)):
        pile = state.piles - 1 - place
        seen.pile_sizes[place] = min(state.pile_size[pile], _MOST_CARDS)
        seen.pile_epidemics[place] = min(state.pile_epidemics[pile], _MOST_EPIDEMICS)
    add_where(seen.player_discard, 0, state.player_discard, 1)
    spent = game.spent
    for event in members(state.lasting_stored):
        spent &= ~(1 << LASTING_CARDS[event])  # only once it ends
    add_where(seen.spent_events, 0, spent >> CITIES, 1)
    seen.epidemics_drawn = min(state.epidemics_drawn, _MOST_EPIDEMICS)
    seen.epidemics_pending = state.epidemics_due
    depth = 1
    for index in range(state.layers - 1, -1, -1):
        layer = state.layer[index]
        add_where(seen.infection_depth, 0, layer, depth)
        add_where(seen.infection_layer_size, 0, layer, count(layer))
        depth += count(layer)
    add_where(seen.infection_discard, 0, state.infection_discard, 1)
    seen.infection_rate, seen.infections_drawn = rate_in_force(state), state.infections_done
    seen.quiet_night = state.quiet_night


@compiled
def _brink(game: Game, seen: Any) -> None:
    state = game.state
    for color in range(DISEASES):
        seen.samples[color] = state.samples[color]
    seen.was_generalist, seen.mobile_hospital = state.was_generalist, state.hospital
    add_where(seen.special_orders, 0, _places(game, state.orders), 1)
    if state.just_cured:
        seen.just_cured[state.just_cured - 1] = 1
    for event in range(len(LASTING_CARDS)):
        if state.lasting[event]:
            seen.lasting_events[event] = 1 + has(state.lasting_stored, event)
            add_where(seen.lasting_until, event, _places(game, state.lasting[event] & ~NO_TURN), 1)
    if state.strain >= 0:
        seen.strain[state.strain] = 1
        add_where(seen.virulent_cards, 0, state.in_force, 1)
        add_where(seen.virulent_cards, 0, state.virulent_due, 2)
        add_where(seen.strain_treated, 0, state.treated, 1)
        seen.strain_cubes_removed, seen.rate_triggered = state.boxed, state.rate_triggered
    if state.colors > COLORS:
        resolved = ALL_MUTATIONS & ~state.mutations & ~state.mutations_due
        add_where(seen.mutations_pending, 0, state.mutations_due, 1)
        add_where(seen.mutations_resolved, 0, resolved, 1)


@compiled
def _lab(state: State, seen: Any) -> None:
    lab = state.lab
    for dish in range(DISHES):
        for color in range(DISEASES):
            seen.dishes[dish, color] = cubes_of(lab.dishes[dish], color)
    seen.sequence_deck_size = count(lab.deck)
    add_where(seen.sequence_discard, 0, lab.discard, 1)
    add_where(seen.sequence_shown, 0, 1 << lab.shown >> 1, 1)
    add_where(seen.colors_seen, 0, lab.colors_seen, 1)
    for number in range(LINES):
        line = lab.lines[number]
        if line.card != NOBODY:
            seen.line_sequences[number, line.card] = 1
        if line.color != NOBODY:
            seen.line_colors[number, line.color] = 1
            seen.line_cards[line.characterized_by] = 1 + number
        if line.tested_by != NOBODY:
            seen.line_tested[number] = 1
            seen.line_cards[line.tested_by] = 1 + number
        for color in range(DISEASES):
            seen.line_cubes[number, color] = cubes_of(line.cubes, color)
            seen.line_empty_spots[number, color] = cubes_of(line.empty, color)


@compiled
def _cdc(game: Game, seen: Any) -> None:
    state = game.state
    add_where(seen.cdc_hand, 0, state.hand[CDC], 1)
    add_where(seen.retired_roles, 0, state.retired, 1)
    seen.cdc_acts = state.cdc_acts
    hand = (
        must_discard(state) if game.phase == DISCARDING else state.lab.asked * (game.phase == BONUS)
    )
    seen.cdc_decides = state.status == PLAYING and (game.phase == CDC_TURN or hand == CDC)
