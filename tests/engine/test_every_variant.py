"""What holds in every combination of the expansions."""

import json
import os
from collections import Counter
from dataclasses import fields, replace
from functools import cache
from random import Random
from typing import get_origin

import pytest

from fourcures import Game, Refusal, commands
from fourcures_bots.running.decision import safe_move
from fourcures_engine.content.on_the_brink.terrorist.whereabouts import Whereabouts
from fourcures_engine.core import events as ev
from fourcures_engine.core.board import CITIES, city_cards
from fourcures_engine.core.declarations import SeatNumber, Vocabulary, fields_of
from fourcures_engine.core.pieces import EVERYTHING
from fourcures_engine.messages.narration import sentence
from fourcures_engine.play.decide import advance, judge, without_defaults
from fourcures_engine.play.evolve import replay
from fourcures_engine.play.legal import legal
from fourcures_engine.play.record import Record
from fourcures_engine.play.sampling import sample
from fourcures_engine.play.secrets import could_show_secret
from fourcures_engine.play.viewing import view
from fourcures_engine.wire.commands import command_from_json, command_to_json
from fourcures_engine.wire.events import event_to_json
from fourcures_engine.wire.records import record_to_json
from fourcures_engine.wire.views import view_from_json, view_to_json
from fourcures_service.store import codec
from fourcures_table.events import GameCreated
from tests.support.inside import state_of
from tests.support.variants import VARIANTS, case_of, playout

SEEDS = range(int(os.environ.get("GAMES_PER_VARIANT", "4")))
TALK = {"show_hand", "say", "withdraw", "secret"}


@cache
def games_of(index):
    return [playout(VARIANTS[index], seed) for seed in SEEDS]


@pytest.fixture(params=[case_of(variant, index) for index, variant in enumerate(VARIANTS)])
def games(request):
    return games_of(request.param)


def states(games, every=1):
    return [state for _, steps in games for state, _ in steps][::every]


def through_json(data):
    return json.loads(json.dumps(data))


def cubes_anywhere(seen):
    lines = [line for line in (seen.lab.lines if seen.lab else ()) if line]
    heaps = [seen.supply, *seen.cubes.values(), *(seat.samples for seat in seen.seats)]
    heaps += seen.lab.dishes.values() if seen.lab else ()
    heaps += [{spot.cube: 1} for line in lines for spot in line.spots if spot.cube]
    if seen.virulent and seen.virulent.strain:
        heaps.append({seen.virulent.strain: seen.virulent.cubes_removed})
    assert min(count for heap in heaps for count in heap.values()) >= 0
    return sum(map(Counter, heaps), Counter())


def player_cards(state, seen):
    in_sight = [card for hook in state.rules.hooks.cards_in_sight for card in hook(seen)]
    held = [*sum(state.hands[: len(state.roles)], ()), *filter(None, state.stored)]
    piles = [*state.player_deck, *state.player_discard, *state.spent_events]
    epidemics = ["epidemic"] * (state.epidemics_pending + state.epidemics_drawn)
    return Counter([*in_sight, *held, *piles, *state.mutations_pending, *epidemics])


def test_cubes_and_cards_are_conserved(games):
    for _, steps in games:
        removed, first = [], None
        for state, events in steps:
            seen = view(state, EVERYTHING)
            assert cubes_anywhere(seen) == {c: d.cubes for c, d in state.rules.diseases.items()}
            assert all(1 <= n <= 3 for here in state.cubes.values() for n in here.values())
            for color, disease in state.diseases.items():
                assert disease == "active" or (disease == "cured") == state.is_on_board(color)
            first = first or player_cards(state, seen)
            assert player_cards(state, seen) == first
            removed += [event.city for event in events if event.type == "infection_card_removed"]
            cards = [*state.infection_deck, *state.infection_discard, *Whereabouts.of(state).hand]
            assert sorted(city_cards(cards + removed)) == list(CITIES)
            assert sum(state.layer_sizes) == len(state.infection_deck)


def test_events_and_records_replay_and_can_be_stored_and_told(games):
    for options, steps in games:
        end, events = steps[-1][0], [event for _, batch in steps for event in batch]
        for event in [GameCreated(options, 0), *events]:
            assert codec.decode(codec.encode(event))[0] == event
        assert replay(events) == end
        for event in events:
            assert "{" not in (sentence(through_json(event_to_json(event, None)), "ABCDE") or "")
        moves = tuple(event for event in events if isinstance(event, ev.MoveMade))
        record = through_json(record_to_json(Record(options, moves, end.status, end.loss)))
        assert state_of(Game.from_record(record)) == end


def any_value(field, rng, state):
    if field.nullable and rng.random() < 0.5:
        return None
    if get_origin(field.kind) is tuple:
        return tuple(any_value(field.inner[0], rng, state) for _ in range(rng.randint(1, 4)))
    if (words := field.mark(Vocabulary)) is not None:
        near = [*sum(state.hands, ()), *state.pawns, *state.cubes, *state.player_discard]
        return rng.choice([word for word in near if word in words] or list(words))
    if field.kind in (int, bool):
        return field.kind(rng.randrange(len(state.roles) if field.mark(SeatNumber) else 2))
    if field.kind is commands.Cube:
        return any_record(field.kind, rng, state)
    return None


def any_record(kind, rng, state):
    return kind(**{name: any_value(f, rng, state) for name, f in fields_of(kind).items()})


def near_miss(listed, rng, state):
    """A command of any type, or a legal one with a field changed."""
    kinds = [kind for name, kind in commands.COMMAND_TYPES.items() if name not in TALK]
    command = rng.choice(list({c.type: c for c in listed}.values())) if listed else None
    if command and fields(command) and rng.random() < 0.6:
        name = rng.choice(fields(command)).name
        return replace(command, **{name: any_value(fields_of(type(command))[name], rng, state)})
    return any_record(rng.choice(kinds), rng, state)


def verdict(state, seat, command):
    try:
        return could_show_secret(state, seat, command)
    except Refusal as refusal:
        return str(refusal)


def spellings(command, state, seat):
    """A command, and the same without what it need not say."""
    command = without_defaults(seat, command)
    yield command
    if command.type == "treat" and command.city == state.pawns[seat]:
        yield replace(command, city=None)
    if command.type == "drive" and command.color in state.cubes.get(command.to, ()):
        yield replace(command, color=None)
    if command.type in ("arrange") and state.phase == "forecast":
        yield replace(command, order=state.subject_of("forecast"))


def test_exactly_the_listed_commands_are_accepted_and_a_sample_answers_alike(games):
    rng = Random(0)
    for state in states(games, every=2):
        seat = rng.choice([*state.waiting_for * 3, rng.randrange(len(state.roles))])
        seen = view(state, seat)
        twin, listed = sample(seen, rng), set(seen.legal)
        assert view(twin, seat) == seen
        assert len(listed) == len(seen.legal)
        if seat in state.waiting_for:
            assert safe_move(seen) in listed
            advance(twin, seat, rng.choice(seen.legal))
        for command in {c.type: c for c in seen.legal}.values():
            assert judge(state, seat, command_from_json(command_to_json(command))) == command
        for command in (near_miss(seen.legal, rng, state) for _ in range(4)):
            answer = verdict(state, seat, command)
            assert answer == verdict(twin, seat, command), command
            if isinstance(answer, str):
                assert without_defaults(seat, command) not in listed
            else:
                assert not listed.isdisjoint(spellings(command, state, seat)), command


def test_a_spectators_view_survives_json_and_has_a_sample(games):
    rng = Random(0)
    for state in states(games, every=5):
        seen = view(state, None)
        assert view_from_json(through_json(view_to_json(seen))) == seen
        assert view(sample(seen, rng), None) == seen
        if (him := Whereabouts.of(state)).city:
            assert him.city in seen.terrorist_could_be


def test_the_games_reach_nearly_every_command():
    every = [game for index in range(len(VARIANTS)) for game in games_of(index)]
    sent = {batch[0].command.type for _, steps in every for _, batch in steps[1:]}
    unsent = set(commands.COMMAND_TYPES) - TALK - sent - {"reveal"}  # These games are seeded.
    assert len(unsent) <= 3, unsent
    assert {steps[-1][0].status for _, steps in every} == {"won", "lost"}
    assert all(legal(s, seat) for s in states(every, every=9) for seat in s.waiting_for)
