"""Plays the compiled model and the engine side by side. `test_model` runs it with bounds checks."""

import json
from collections import Counter
from random import Random

import numpy as np

from fourcures_engine.core import commands as cmd
from fourcures_engine.core import events as ev
from fourcures_engine.core.board import CITIES
from fourcures_engine.game import Game, make_move
from fourcures_sim.cache import CodeCache
from fourcures_sim.model import chance, effects, infection, listing, moves
from fourcures_sim.model import state as states
from fourcures_sim.model.from_view import state_from
from fourcures_sim.model.to_command import command_for
from fourcures_sim.native.jit import entry_point
from fourcures_sim.tables import ALL_EVENT_CARDS, CARD_NUMBERS, mask_of
from tests.sim.positions import random_game, random_position

BOARD_FIELDS = ("city", "stations", "to_station", "cubes", "supply", "cured", "eradicated")
BOARD_FIELDS += ("outbreaks", "infection_discard", "layers")
CARD_FIELDS = ("hand", "stored", "player_discard")
TURN_FIELDS = ("active", "actions_left", "operations_flight_used", "quiet_night")
LIST, PLAY, INFECT, INTENSIFY, END_TURN, SET_UP = range(6)


@entry_point(CodeCache("model"))
def drive(state, listed, task, first, second):
    """One entry point for all, since each costs seconds to compile."""
    if task == LIST:
        listing.list_legal(state, listed)
    elif task == PLAY:
        effects.play(state, first)
    elif task == INFECT:
        infection.infect(state, first, second)
    elif task == INTENSIFY:
        infection.intensify(state)
    elif task == SET_UP:
        chance.set_up(state, first, second, ALL_EVENT_CARDS, 1)
    else:
        active = state.active
        while state.active == active and state.status == states.PLAYING:
            chance.end_stage(state)
            chance.run_to_decision(state)


LISTED = moves.Moves.blank()


def run(state, task, first=0, second=0):
    drive(state, LISTED, task, first, second)


def assert_same(state, game, fields):
    status = {"playing": states.PLAYING, "won": states.WON, "lost": states.LOST}[game.status]
    assert state.status == status, (state.status, game.status, game.loss)
    if game.status == "lost":
        return  # the engine stops in the middle of a chain, the model at its end
    expected = state_from(game.view(0))
    for name in fields:
        assert np.array_equal(state[name], expected[name]), (name, state[name], expected[name])
    assert list(state.layer[: state.layers]) == list(expected.layer[: state.layers])


def listed_moves(state, view):
    """The model's legal moves by command; they must be the engine's."""
    run(state, LIST)
    found = {command_for(int(move), view): int(move) for move in LISTED.items[: LISTED.length]}
    assert len(found) == LISTED.length
    if cmd.Pass("turn_end") in found:
        found[cmd.Pass()] = found.pop(cmd.Pass("turn_end"))
    assert set(found) == set(view.legal), set(found) ^ set(view.legal)
    return found


def replay_chance(state, events, seen):
    for event in events:
        if isinstance(event, ev.CardsDrawn):
            state.hand[event.seat] |= mask_of(c for c in event.cards if c != "epidemic")
        elif isinstance(event, ev.EpidemicStruck | ev.InfectionCardDrawn) and event.city:
            run(state, INFECT, CARD_NUMBERS[event.city], _cubes(event))
        elif isinstance(event, ev.Intensified):
            run(state, INTENSIFY)
        elif isinstance(event, ev.GameLost) and event.loss == "cards":
            state.status = states.LOST
        seen[event.type] += 1


def _cubes(event):
    return 3 if isinstance(event, ev.EpidemicStruck) else 1


def compare_move(game, rng, seen):
    seat = rng.choice(game.waiting_for)
    view = game.view(seat)
    state = state_from(view)
    if view.phase == "forecast":
        order = rng.sample(view.forecast, len(view.forecast))
        packed = sum(CARD_NUMBERS[city] << 6 * place for place, city in enumerate(order))
        move = moves.pack(moves.ARRANGE, 0, len(order), packed)
        command = command_for(move, view)
    elif view.step in ("before_intensify", "between_epidemics"):
        command, move = cmd.Pass(), moves.PASS  # the model has no hand limit to wait for here
    else:
        found = listed_moves(state, view)
        kind = rng.choice(sorted({command.type for command in found}))
        command = rng.choice([command for command in view.legal if command.type == kind])
        move = found[command]
    if move != moves.PASS:
        run(state, PLAY, move)
    events = make_move(game, seat, command)
    seen[command.type] += 1
    replay_chance(state, events, seen)
    if command.type == "forecast" or len(view.infection_layers) >= states.MAX_LAYERS - 6:
        state.layers, state.layer = (fresh := state_from(game.view(0))).layers, fresh.layer
    same_turn = not any(isinstance(event, ev.ActionsEnded | ev.TurnStarted) for event in events)
    assert_same(state, game, BOARD_FIELDS + CARD_FIELDS + (TURN_FIELDS if same_turn else ()))


def compare_end_of_turn(rng, seen):
    """With every card's place known, the model's own draws must be the engine's."""
    position = random_position(rng)
    spare = position["player_discard"][:2]
    deck = rng.sample([*spare, "epidemic"], rng.choice([1, 2, 2, 2]))
    position |= {"player_deck": deck, "player_pile_sizes": [1] * len(deck), "player_discard": []}
    position |= {"infection_deck": rng.sample(list(position["cubes"]), 3)}
    position |= {"infection_layer_sizes": [1, 1, 1], "infection_discard": []}
    for seat in position["seats"]:
        seat["hand"] = [card for card in seat["hand"] if card in CITIES or "quiet" in card][:5]
    game = Game(position=position, consent="auto", seed=1)
    seat = position["active"]
    for command in game.legal(seat):
        if command.type == "one_quiet_night":
            game.play(seat, command)
    state = state_from(game.view(0))
    state.epidemic_luck = rng.random()
    run(state, END_TURN)
    game.play(seat, cmd.EndActions())
    while game.status == "playing" and game.view(0).active == seat:
        game.play(game.waiting_for[0], cmd.Pass())
    assert_same(state, game, (*BOARD_FIELDS, *TURN_FIELDS, "deck_size", "epidemics_drawn"))
    seen["whole_turn"] += 1


def compare_set_up(seats, epidemics):
    state = states.State.blank()
    run(state, SET_UP, seats, epidemics)
    expected = state_from(Game(seats=seats, epidemics=epidemics, hands="open").view(0))
    for name in ("pile_size", "pile_epidemics", "deck_size", "city", "to_station"):
        assert np.array_equal(state[name], expected[name]), name
    for name in ("hand", "infection_discard", "deck"):
        assert np.array_equal(np.bitwise_count(state[name]), np.bitwise_count(expected[name]))
    assert list(np.bitwise_count(state.cubes).sum(axis=0)) == [9, 6, 3]


def bounds_are_checked():
    try:
        run(states.State.blank(), INFECT, 60, 1)
    except IndexError:
        return True
    return False


def main(games):
    seen = Counter(bounds_checked=bounds_are_checked())
    for number in range(games):
        rng = Random(number)
        options = {"consent": "auto", "hands": "open"}
        fresh = Game(seats=2 + number % 3, epidemics=6, seed=number, **options)
        game = random_game(rng, **options) if number % 10 else fresh
        while game.status == "playing":
            compare_move(game, rng, seen)
        compare_end_of_turn(rng, seen)
    for seats in (2, 3, 4):
        for epidemics in (4, 5, 6):
            compare_set_up(seats, epidemics)
    print(json.dumps(seen))
