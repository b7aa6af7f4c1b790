"""Plays a `Batch` and the engine side by side. `test_batch` runs it with bounds checks.

The model goes first, and the engine's decks are laid so that it meets the same cards.
"""

import json
import sys
from collections import Counter
from dataclasses import replace
from random import Random
from unittest.mock import patch

import numpy as np

from fourcures import Batch, Encoding, Game, commands
from fourcures_engine.content.in_the_lab.lab import actions as lab_actions
from fourcures_engine.content.in_the_lab.lab.events import Bench
from fourcures_engine.content.on_the_brink import virulent
from fourcures_engine.core.board import COLOR_OF
from fourcures_engine.game import make_move
from fourcures_engine.rules import draws, infection
from fourcures_engine.rules.draft import cut
from fourcures_sim import tables
from fourcures_sim.learning.choice import Choice
from fourcures_sim.model import shuffling
from fourcures_sim.model.state import MAX_LAYERS
from tests.sim.positions import LAB_VARIANTS, VARIANTS, random_game, seat_counts
from tests.support.variants import options_of

ENCODING = Encoding()
WORD = (1 << 64) - 1


def mix(key, value):
    mixed = key + value * 0x2545F4914F6CDD1D & WORD
    for factor in (0x3C79AC492BA7B653, 0x1C69B3F74AC4AE35):
        mixed = (mixed ^ mixed >> 31) * factor & WORD
    return mixed >> 1


class Shuffles:
    """Makes the engine's orders those of the model's luck."""

    def __init__(self, game, luck):
        self.state, self.luck = game._state, luck
        self.refills = Bench.of(self.state).refills
        self.patches = [
            patch.object(draws, "lowest_city", self.lowest_city),
            patch.object(infection, "shuffle", self.intensify),
            patch.object(virulent, "shuffle", self.strains),
            patch.object(lab_actions, "top_card", self.top_sequence),
        ]

    def __enter__(self):
        self.lay_infection_deck()
        deck = virulent.Strain.of(self.state).deck
        key = mix(self.luck, shuffling.VIRULENT)
        self.state.change(virulent.Strain, deck=self.sorted(deck, tables.VIRULENT_NAMES, key))
        for each in self.patches:
            each.start()

    def __exit__(self, *_):
        for each in self.patches:
            each.stop()

    def sorted(self, cards, names, key):
        return tuple(sorted(cards, key=lambda card: mix(key, names.index(card))))

    def from_the_top(self, cards):
        key = mix(self.luck, self.state.epidemics_drawn)
        return self.sorted(cards, tables.INFECTION_NAMES, key)

    def lay_infection_deck(self):
        layers = cut(self.state.infection_deck, self.state.layer_sizes)
        self.state.infection_deck = sum(map(self.from_the_top, layers), ())

    def intensify(self, seed, cards, label):
        self.lay_infection_deck()
        return self.from_the_top(cards)

    def strains(self, seed, colors, label):
        return self.sorted(colors, tables.COLOR_NAMES, mix(self.luck, shuffling.STRAIN))

    def top_sequence(self, state, cards, purpose):
        key = mix(mix(self.luck, shuffling.SEQUENCES), Bench.of(state).refills - self.refills)
        return self.sorted(cards, tables.SEQUENCE_NAMES, key)[0]

    def lowest_city(self, state):
        # The engine counts an epidemic only once it has its city.
        strikes = sys._getframe(1).f_code is infection._begin_epidemic.__code__
        key = mix(mix(self.luck, shuffling.BOTTOM), state.epidemics_drawn + strikes)
        for layer in reversed(list(cut(state.infection_deck, state.layer_sizes))):
            if cities := [card for card in layer if card in COLOR_OF]:
                return self.sorted(cities, tables.INFECTION_NAMES, key)[0]
        return None


def state_of(batch):
    return batch.copy()._games[0]["state"]


def lay_player_deck(game, before, after):
    """The cards that the model drew go on top. Of the rest, only each pile's epidemics matter."""
    drawn = tables.names_in(int(before.deck & ~after.deck))
    mutations = int(before.mutations & ~after.mutations)
    drawn += [name for n, name in enumerate(tables.MUTATION_NAMES) if mutations >> n & 1]
    deck = []
    for pile in reversed(range(before.piles)):
        for end, start in ((after, before), (None, after)):
            size, epidemics = (
                start[field][pile] - (end[field][pile] if end else 0)
                for field in ("pile_size", "pile_epidemics")
            )
            cards = [drawn.pop() if end else "unseen" for _ in range(size - epidemics)]
            deck += cards + ["epidemic"] * epidemics
    assert not drawn
    game._state.player_deck = tuple(deck)


def assert_agree(batch, view, chosen=(), mask=None):
    ours, theirs = batch.observations(), ENCODING.observation(view, chosen)
    if (ours != theirs).any():
        ours, theirs = ENCODING.fields(ours), ENCODING.fields(theirs)
        unlike = {n: (ours[n], theirs[n]) for n in ours if (ours[n] != theirs[n]).any()}
        raise AssertionError((view.phase, unlike))
    assert (batch.seat == view.you).all()
    if mask is not None:
        unlike = np.flatnonzero((batch.action_masks() != mask).any(0))
        assert not len(unlike), (view.phase, [ENCODING.action_names[n] for n in unlike])


def pick_action(choice, rng):
    """The type first, or flights would crowd everything else out; and events are often kept."""
    names = {action: ENCODING.action_names[action].split(":")[0] for action in choice.legal()}
    kinds = sorted(set(names.values()))
    kind = rng.choice(kinds + [kind for kind in kinds if kind in ("pass", "cure")] * 3)
    if "samples" in kinds and rng.random() < 0.8:
        kind = "samples"
    return rng.choice(sorted(action for action in names if names[action] == kind))


def compare_command(game, batch, rng, seen):
    view, before = game.view(game.waiting_for[0]), state_of(batch)
    choice, actions = Choice(view), []
    if rng.random() < 0.3:
        # Games with other secrets than these two have.
        assert_agree(Batch.sample(view, 4, rng), view, (), choice.mask())
        seen.update("sampled with hidden hands" for seat in view.seats if seat.hand is None)
    while choice.command is None:
        assert_agree(batch, view, actions, choice.mask())
        actions.append(pick_action(choice, rng))
        choice.take(actions[-1])
        batch.step(actions[-1:])
    lay_player_deck(game, before, state_of(batch))
    events = make_move(game, view.you, choice.command)
    seen.update([view.phase, choice.command.type, *(event.type for event in events)])
    seen.update(["passed for the turn"] * len(view.passed_for_turn))
    seen.update(f"{choice.command.type} {field}" for field in choice.command._json)
    return view.you


def compare_game(game, rng, seen):
    view = game.view(game.waiting_for[0])
    batch = Batch.sample(view, 1, rng)
    state = state_of(batch)
    game._state.hands = tuple(
        tuple(sorted(tables.names_in(int(hand)))) for hand in state.hand[: state.hands]
    )
    game._state.index_hands()
    with Shuffles(game, int(state.luck)):
        while game.waiting_for:
            if len(game._state.layer_sizes) > MAX_LAYERS - 8:
                return  # The model would forget the order of the deepest cards.
            seat = compare_command(game, batch, rng, seen)
    assert batch.over[0]
    assert not batch.action_masks().any()
    assert batch.won[0] == (game.status == "won")
    if game.status == "won":  # The engine loses in the middle of a chain, the model at its end.
        assert_agree(batch, game.view(seat))


def pass_for_the_turn(game, rng):
    """Only a sampled game can have such a seat."""
    while game.waiting_for and not game.view().passed_for_turn:
        view = game.view(rng.choice(game.waiting_for))
        last = [c for c in view.legal if c.type in ("pass", "end_actions")] or view.legal
        is_pass = last[0] == commands.Pass()
        game.play(view.you, replace(last[0], until="turn_end") if is_pass else last[0])


def starting_game(number, rng):
    """Fresh, crowded with odd decks, or with cures within reach."""
    variants = VARIANTS + LAB_VARIANTS
    variant = variants[number % len(variants)]
    options = variant | {"consent": "auto", "hands": rng.choice(["open", "private"])}
    if number % 7 == 0:
        return Game(seats=rng.choice(seat_counts(variant)), epidemics=5, seed=number, **options)
    if variant and number % 2:
        return Game(**options_of({"challenges": [], "mode": "standard"} | variant, rng) | options)
    return random_game(rng, **options)


def bounds_are_checked():
    batch = Batch(1)
    batch._games["phase"] = 99
    try:
        batch.observations()
    except IndexError:
        return True
    return False


def main(games):
    seen = Counter(bounds_checked=bounds_are_checked())
    for number in range(games):
        rng = Random(number)
        game = starting_game(number, rng)
        if number % 6 == 0:
            pass_for_the_turn(game, rng)
        if game.waiting_for and len(game._state.pile_sizes) <= 8:
            try:
                compare_game(game, rng, seen)
            except (AssertionError, ValueError) as error:
                error.add_note(f"in game {number}")
                raise
    print(json.dumps(seen))
