"""Plays the compiled model and the engine side by side. `test_model` runs it with bounds checks."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import CITIES, COLOR_OF
from fourcures_engine.core.refusals import Malformed
from fourcures_engine.game import Game, make_move
from fourcures_sim import tables
from fourcures_sim.cache import CodeCache
from fourcures_sim.model import chance, dealing, effects, listing, moves, mutation, seating, turns
from fourcures_sim.model import state as states
from fourcures_sim.model.from_command import move_for
from fourcures_sim.model.from_options import deal_of
from fourcures_sim.model.from_view import state_from
from fourcures_sim.model.to_command import command_for
from fourcures_sim.native.jit import entry_point
from fourcures_sim.tables import ALL_CITIES, INFECTION_NUMBERS, MUTATION_NAMES, mask_of
from tests.sim.positions import LAB_VARIANTS, VARIANTS, random_game, random_position, seat_counts
from tests.support import variants

BOARD_FIELDS = ("city", "role", "seat_of", "stations", "to_station", "cubes", "supply", "samples")
BOARD_FIELDS += ("cured", "eradicated", "outbreaks", "infection_discard", "layers")
BOARD_FIELDS += ("strain", "in_force", "virulent_due", "boxed", "epidemics_drawn", "epidemics_due")
CARD_FIELDS = ("hand", "stored", "player_discard", "mutations_due")
TURN_FIELDS = (
    "active",
    "actions_left",
    "used",
    "quiet_night",
    "lasting",
    "lasting_stored",
    "hospital",
)
TURN_FIELDS += ("orders", "treated", "was_generalist", "infections_done", "rate_triggered")
TURN_FIELDS += ("discount", "cdc_acts", "retired")
LAB_FIELDS = ("dishes", "lines", "deck", "discard", "colors_seen", "shown", "bonus", "asked")
LIST, PLAY, MUTATE, BEGIN, FINISH, REMAIN, INFECT, NEXT_TURN, END_TURN, SET_UP, TURN = range(11)


@entry_point(CodeCache("model"))
def drive(state, listed, deal, task, number):
    """One entry point for all, since each costs seconds to compile."""
    if task == LIST:
        listing.list_legal(state, listed)
    elif task == PLAY:
        effects.play(state, number)
    elif task == MUTATE:
        mutation.resolve_mutation(state, number)
    elif task == BEGIN:
        chance.begin_epidemic(state)
    elif task == FINISH:
        chance.finish_epidemic(state)
    elif task == INFECT:
        chance.turn_infection_card(state)
    elif task == NEXT_TURN:
        if state.cdc_acts:
            chance.end_stage(state)
        else:
            turns.start_next_turn(state)
    elif task == TURN:
        chance.turn_cards_due(state)
    elif task == SET_UP:
        dealing.set_up(state, deal, number)
    elif task == END_TURN:
        while state.status == states.PLAYING:
            chance.end_stage(state)
            chance.run_to_decision(state)
            if state.stage == states.ACTING:
                break
    return chance.infections_remain(state)


LISTED, NO_DEAL = moves.Moves.blank(), dealing.Deal.blank()


def run(state, task, number=0, deal=NO_DEAL):
    return drive(state, LISTED, deal, task, number)


def copied(state):
    return np.array([state], states.State.dtype)[0]


def assert_same(state, game, fields):
    status = {"playing": states.PLAYING, "won": states.WON, "lost": states.LOST}[game.status]
    assert state.status == status, (state.status, game.status, game.loss)
    if game.status == "lost":
        return  # the engine stops in the middle of a chain, the model at its end
    expected = state_from(game.view(0))
    for name in fields:
        assert np.array_equal(state[name], expected[name]), (name, state[name], expected[name])
    for name in LAB_FIELDS:
        assert np.array_equal(state.lab[name], expected.lab[name]), (name, state.lab, expected.lab)
    assert list(state.layer[: state.layers]) == list(expected.layer[: state.layers])


def listed_moves(state, view):
    """The model's legal moves by command; they must be the engine's."""
    run(state, LIST)
    listed = [int(move) for move in LISTED.items[: LISTED.length]]
    if view.seats[view.you].role != "field_operative":
        listed = [move for move in listed if moves.kind_of(move) != moves.RETURN_SAMPLE]
    found = {command_for(move, view): move for move in listed}
    assert len(found) == len(listed)
    if cmd.Pass("turn_end") in found:
        found[cmd.Pass()] = found.pop(cmd.Pass("turn_end"))
    assert set(found) == set(view.legal), (view.phase, set(found) ^ set(view.legal))
    return found


def lay_out(state, top=(), bottom=()):
    """Fix the places of the cards that the engine turned. Each must be able to lie there."""
    layers, above, below = [int(layer) for layer in state.layer[: state.layers]], [], []
    for card in (1 << INFECTION_NUMBERS[name] for name in top):
        assert layers[-1] & card
        layers = [layer & ~card for layer in layers if layer != card]
        above.insert(0, card)
    for card in (1 << INFECTION_NUMBERS[name] for name in bottom):
        assert next(layer for layer in layers if layer & ALL_CITIES) & card
        layers = [layer & ~card for layer in layers if layer != card]
        below.append(card)
    layers = below + layers + above
    state.layers, state.layer[: len(layers)] = len(layers), layers


STEPS = {"cards_drawn", "mutation_resolved", "epidemic_struck", "intensified", "turn_started"}
STEPS |= {"infection_card_drawn", "mutation_card_drawn", "cdc_drew", "cdc_turn_started"}


def replay_chance(state, events):
    """Take each of the engine's steps of chance in the model, with the same cards."""
    starts = [place for place, event in enumerate(events) if event.type in STEPS]
    for start, end in zip(starts, [*starts[1:], len(events)], strict=False):
        event, effects = events[start], events[start + 1 : end]
        lay_out(state, bottom=[e.city for e in effects if e.type == "bottom_card_drawn"])
        if event.type == "cards_drawn":
            _draw(state, event)
        elif event.type == "cdc_drew":
            state.hand[tables.CDC] |= mask_of(event.cards)
            state.epidemics_due, state.cdc_draws = event.epidemics, 0
        elif event.type == "mutation_resolved":
            run(state, MUTATE, MUTATION_NAMES.index(event.card))
        elif event.type == "epidemic_struck":
            _strike(state, event, events[max(0, start - 1) : end])
        elif event.type == "intensified":
            run(state, FINISH)
        elif event.type.endswith("turn_started"):
            assert state.cdc_acts or not run(state, REMAIN)
            lay_out(state, next((e.cards for e in effects if e.type.endswith("cards_shown")), ()))
            run(state, NEXT_TURN)
        else:
            assert run(state, REMAIN)
            card = event.card if event.type == "mutation_card_drawn" else event.city
            lay_out(state, top=[card] if card else [])
            run(state, INFECT)
    if events[-1].type in ("game_lost", "game_won") and state.status == states.PLAYING:
        # Ended for want of cards, or by a virulent card just before Intensify.
        state.stage = states.ACTING
        run(state, END_TURN if getattr(events[-1], "loss", "cards") == "cards" else FINISH)


def turn_sequence(state, events):
    """Some luck must give the engine's card."""
    for card in (tables.SEQUENCE_NAMES.index(e.card) for e in events if e.type == "sequence_shown"):
        for state.luck in range(1000):
            run(tried := copied(state), TURN)
            if card in (tried.lab.shown - 1, *tried.lab.lines["card"]):
                break
        run(state, TURN)


def _draw(state, event):
    state.hand[event.seat] |= mask_of(c for c in event.cards if c != "epidemic")
    state.epidemics_due += event.cards.count("epidemic")
    state.mutations_due = sum(1 << MUTATION_NAMES.index(card) for card in event.mutations)
    state.stage, state.actions_left = states.RESPONDING, 0


def _strike(state, event, around):
    """Some luck must give the engine's virulent card, and its choice among tied colors."""
    lay_out(state, bottom=[event.city] if event.city else [])
    cards = [tables.VIRULENT_NAMES.index(e.card) for e in around if e.type == "virulent_card_shown"]
    strains = [tables.COLOR_NAMES.index(e.color) for e in around if e.type == "strain_fixed"]
    for state.luck in range(1000):
        tried = copied(state)
        run(tried, BEGIN)
        if strains in ([], [tried.strain]) and (not cards or tried.virulent_due == 1 << cards[0]):
            run(state, BEGIN)
            return
    raise AssertionError(f"no luck gives {around}")


RARE = ("cure", "exchange", "fly", "reassign", "send_card")


def choose(game, rng):
    view = game.view(rng.choice(game.waiting_for))
    state = state_from(view)
    if view.phase == "forecast":
        order = rng.sample(view.legal[0].order, len(view.legal[0].order))
        command = replace(view.legal[0], order=tuple(order))
        assert command_for(move_for(command, view), view) == command
        return view, state, command
    found = listed_moves(state, view)
    kinds = sorted({command.type for command in found})
    rare = [kind for kind in kinds if kind in RARE]
    kind = rng.choice(rare if rare and rng.random() < 0.5 else kinds)
    command = rng.choice([command for command in view.legal if command.type == kind])
    assert move_for(command, view) == found[command]
    return view, state, command


def compare_move(game, rng, seen):
    view, state, command = choose(game, rng)
    move = move_for(command, view)
    if move != moves.PASS and command.type != "resolve_mutation":
        run(state, PLAY, move)
    events = make_move(game, view.you, command)
    if command.type == "cure" and not view.passed_for_turn:
        assert bool(state.just_cured) == (game.view(0).step == "after_cure")
    turn_sequence(state, events)
    if any(event.type == "actions_ended" for event in events):
        state.actions_left = 0
    if len(view.infection_layers) < states.MAX_LAYERS - 8:
        replay_chance(state, events)
        if command.type == "forecast":
            state.layers, state.layer = (fresh := state_from(game.view(0))).layers, fresh.layer
        assert_same(state, game, BOARD_FIELDS + CARD_FIELDS + TURN_FIELDS)
        seen.update(_names(command, events))


def _names(command, events):
    yield command.type
    yield from (event.type for event in events)
    yield from (e.card for e in events if e.type in ("virulent_card_shown", "mutation_resolved"))
    if command.type == "cure":
        yield "cure with samples" if command.samples else f"cure {command.color}"
    if command.type == "drive" and command.color:
        yield "drive to color"
    yield from (f"{command.type} {field}" for field in command._json)
    if command.type == "cure" and len({COLOR_OF[card] for card in command.cards}) > 1:
        yield "cure with pairs" if command.color != "purple" else "cure purple"


def compare_against_the_terrorist(number, seen):
    """The players' moves and the infections. His own turn is only a guess in the model."""
    rng = Random(number)
    variant = rng.choice(
        [each for each in variants.VARIANTS if "bio_terrorist" in each["challenges"]]
    )
    game = Game(**variants.options_of(variant, rng) | {"consent": "auto", "hands": "open"})
    his = game.view().terrorist.seat
    while game.status == "playing":
        if game.waiting_for == (his,):
            game.play(his, rng.choice(game.legal(his)))
            continue
        view, state, command = choose(game, rng)
        # The model leaves his cards in the deck, and the engine's draws would not fit that.
        layers = [mask_of(layer) for layer in reversed(game.view(his).infection_layers)]
        state.layers, state.layer[: len(layers)] = len(layers), layers
        if move_for(command, view) != moves.PASS:
            run(state, PLAY, move_for(command, view))
        events = make_move(game, view.you, command)
        turn_sequence(state, events)
        place = seating.place_of(view.active, view)
        replay_chance(
            state, [replace(e, seat=place) if e.type == "cards_drawn" else e for e in events]
        )
        if game.status != "playing" or any(e.type == "terrorist_out" for e in events):
            break
        after = replace(game.view(view.you), step="actions", active=view.active)
        expected = state_from(after)
        for name in ("city", "role", "stations", "cubes", "supply", "outbreaks", "hand"):
            assert np.array_equal(state[name], expected[name]), (name, command)
        searched, left = state.terrorist.searched, expected.terrorist.suspects
        assert left in (state.terrorist.suspects & ~searched, searched), command
        assert state.terrorist.cards == expected.terrorist.cards
        seen.update(_names(command, events))
        seen.update(f"{e.color} outbreak" for e in events if e.type == "outbreak_occurred")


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
    try:
        game = Game(position=position, consent="auto", seed=1)
    except Malformed:  # more cubes of a color than the box holds
        return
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
    assert_same(state, game, (*BOARD_FIELDS, *TURN_FIELDS, "deck_size"))
    seen["whole_turn"] += 1


def sizes(masks):
    return np.bitwise_count(np.asarray(masks).astype(np.uint64))


def compare_set_up(seats, epidemics, variant):
    view = Game(seats=seats, epidemics=epidemics, hands="open", **variant).view(0)
    state, expected = states.State.blank(), state_from(view)
    run(state, SET_UP, seats, deal_of(view.options, [None] * seats))
    names = ("pile_size", "pile_epidemics", "deck_size", "city", "to_station", "surplus")
    for name in (
        *names,
        "colors",
        "mutations",
        "virulent",
        "strain",
        "hands",
        "role_pool",
        "discount",
    ):
        assert np.array_equal(state[name], expected[name]), name
    for name in ("hand", "infection_discard", "deck", "player_discard"):
        assert np.array_equal(sizes(state[name]), sizes(expected[name])), name
    assert list(sizes(state.cubes[:4]).sum(axis=0)) == [9, 6, 3]
    assert list(sizes(state.cubes[4])) == list(sizes(expected.cubes[4]))
    assert sizes(state.lab.deck) == sizes(expected.lab.deck)
    assert state.supply.sum() == expected.supply.sum()
    largest = [
        max((tables.POPULATIONS[card] for card in range(48) if hand >> card & 1), default=0)
        for hand in state.hand[:seats]
    ]
    assert state.active == np.argmax(largest)


def compare_whole_deck(variant):
    """Drawn to its end, the deck gives each card in use once, and each as often as any other."""
    view = Game(seats=2, hands="open", **variant).view(0)
    first_turn = Counter()
    for luck in range(300):
        state = states.State.blank()
        run(state, SET_UP, luck, deal_of(view.options, [None, None]))
        for turn in range(state.deck_size // 2):
            state.supply[:], state.cubes[:], state.outbreaks = 100, 0, -100
            run(state, END_TURN)
            first_turn["mutations"] += turn == 0 and 3 - int(state.mutations).bit_count()
        left = tables.size_of(int(state.deck)) + int(state.mutations).bit_count() - state.surplus
        assert left + state.pile_epidemics.sum() == state.deck_size < 2
    assert 15 < first_turn["mutations"] < 60, first_turn  # 300 * 2 * 3 / 51, or 35


def bounds_are_checked():
    try:
        run(states.State.blank(), PLAY, moves.pack(moves.TREAT, 0, 0, 60))
    except IndexError:
        return True
    return False


def main(games):
    seen = Counter(bounds_checked=bounds_are_checked())
    exact = VARIANTS + LAB_VARIANTS
    for number in range(games):
        rng = Random(number)
        variant = exact[number % len(exact)]
        options = {"consent": "auto", "hands": "open", **variant}
        fresh = Game(seats=rng.choice(seat_counts(variant)), epidemics=6, seed=number, **options)
        game = random_game(rng, **options) if number % 13 else fresh
        while game.status == "playing":
            compare_move(game, rng, seen)
        compare_end_of_turn(rng, seen)
    for number in range(games // 10):
        compare_against_the_terrorist(number, seen)
    for variant in exact:
        for seats in seat_counts(variant):
            for epidemics in range(4, 8 if variant else 7):
                compare_set_up(seats, epidemics, variant)
    compare_whole_deck(VARIANTS[-1])
    compare_whole_deck(LAB_VARIANTS[2])
    print(json.dumps(seen))
