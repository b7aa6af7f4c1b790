"""Observations and action numbers, against the engine in every variant."""

import copy
import dataclasses
import hashlib
from functools import cache
from itertools import permutations
from random import Random

import numpy as np
import pytest

from fourcures import Bot, Encoding, Game, View, commands, play
from fourcures_engine.core import board, pieces
from fourcures_engine.core import brink_fields as brink
from fourcures_engine.core import lab_fields as lab
from fourcures_engine.play.viewing import view as view_of
from fourcures_sim.learning import from_view, layout, names
from fourcures_sim.learning.actions import LONGEST_SERIES, series_of
from fourcures_sim.learning.choice import Choice
from tests.support import playouts, variants
from tests.support.twins import change_other_secrets, twin_of
from tests.support.variants import VARIANTS, name_of, options_of

ENCODING = Encoding(version=1)
NUMBER = {name: number for number, name in enumerate(ENCODING.action_names)}
BLUE = ["atlanta", "chicago", "essen", "london", "madrid", "milan"]


@cache
def decisions():
    """States of random games: two of each variant, and a few of the base game."""
    games = [variants.playout(each, seed)[1] for each in variants.VARIANTS for seed in range(2)]
    games += [playouts.playout(seed) for seed in range(6)]
    return [state for game in games for state, _ in game if state.waiting_for]


@cache
def views():
    return [view_of(state, state.waiting_for[0]) for state in decisions()]


def position(hand=(), role="medic", **more):
    seats = [{"role": role, "hand": list(hand)}, {"role": "scientist", "city": "lima"}]
    return Game(position={"seats": seats, **more}, seed=1).view(0)


def reachable(choice):
    for action in np.flatnonzero(choice.mask()):
        following = copy.copy(choice)
        following.take(action)
        yield from [following.command] if following.command else reachable(following)


def test_the_masks_lead_to_every_legal_command_once_and_to_no_other():
    met = set()
    for view in views():
        kinds = {(command.type, *command._json) for command in view.legal}
        series = {series_of(command, view.you, len(view.seats)) for command in view.legal}
        assert len(series) == len(view.legal)
        assert max(map(len, series)) <= LONGEST_SERIES
        if kinds <= met:
            continue
        met |= kinds
        legal = view.legal
        if view.phase == "forecast":
            legal = list(map(type(legal[0]), permutations(legal[0].order)))
        reached = list(reachable(Choice(view)))
        assert len(reached) == len(legal)
        assert set(reached) == set(legal)
    assert len({kind for kind, *_ in met}) > 50


def test_version_1_has_a_place_for_all_content():
    unlisted = {"show_hand", "say", "withdraw", "secret", "reveal"}
    without_type = {"arrange", "resolve_mutation"}
    opening = {name.split(":")[0] for name in ENCODING.action_names}
    assert set(pieces.COMMAND_TYPE) - opening == unlisted | without_type
    assert {*names.RULE_SETS, "standard"} == {*pieces.EXPANSION, *pieces.CHALLENGE, *pieces.MODE}
    for ours, theirs in [
        ([*names.CARDS, *names.MUTATION_EVENTS], pieces.CARD),
        (names.INFECTION_CARDS, pieces.INFECTION_CARD),
        (names.COLORS, board.COLOR),
        (names.ROLES, pieces.ROLE),
        ([*names.PHASES, "reveal"], pieces.PHASE),
        (names.VIRULENT_CARDS, brink.VIRULENT_CARD),
        (names.TERRORIST_STATES, brink.TERRORIST_STATE),
        (names.SEQUENCE_CARDS, lab.SEQUENCE_CARD),
        (names.DISHES, lab.DISH),
    ]:
        assert set(ours) == set(theirs)
    assert {power for view in views() for power in view.used} <= set(names.POWERS)


def test_version_1_never_changes():
    """Trained policies depend on it. Make a version 2 rather than change these digests."""
    lists = [list(each) for each in vars(names).values() if isinstance(each, names.Names)]
    declared = repr((ENCODING.action_names, layout.FIELDS, lists)).encode()
    assert hashlib.sha256(declared).hexdigest()[:16] == "90b0622b6ff0c272"
    challenges = ["virulent_strain", "worldwide_panic", "lab"]
    game = Game(seed=1, seats=3, expansions=["on_the_brink", "in_the_lab"], challenges=challenges)
    arrays, rng = hashlib.sha256(), Random(1)

    def policy(observation, mask):
        arrays.update(observation.tobytes() + mask.tobytes())
        return rng.choice(np.flatnonzero(mask).tolist())

    while game.waiting_for:
        seat = game.waiting_for[0]
        game.play(seat, ENCODING.command(game.view(seat), policy, consent="ask"))
    assert arrays.hexdigest()[:16] == "97c8063e1ffb6347"


def test_twins_with_other_secrets_give_equal_arrays():
    rng, compared = Random(0), 0
    for state in decisions()[::9]:
        game, seat = Game._resume(None, state, []), state.waiting_for[0]
        view = game.view(seat)
        offered = [command.card for command in view.legal if command.type == "acquire_card"]
        twin = twin_of(game, seat, rng, offered)
        change_other_secrets(twin._state, seat, rng)
        # The rules themselves show the Epidemiologist every city card of a hand in her city.
        if twin.legal(seat) == view.legal:
            compared += twin._state.hands != state.hands
            assert (ENCODING.observation(twin.view(seat)) == ENCODING.observation(view)).all()
            assert (ENCODING.action_mask(twin.view(seat)) == ENCODING.action_mask(view)).all()
    assert compared > 100


def test_an_observation_reads_all_of_a_view_but_what_the_manual_lists():
    read = set()

    class Watched:
        def __init__(self, view):
            self.view = view

        def __getattr__(self, name):
            read.add(name)
            return getattr(self.view, name)

    for view in views()[::20]:
        ENCODING.observation(Watched(view))
    implied = {"told", "forecast", "operations_flight_used", "unused_roles", "declined"}
    left_out = {"loss", "winners", "says_left", "reveal"}
    assert {field.name for field in dataclasses.fields(View)} - read == implied | left_out


def test_random_games_fill_the_fields_and_stay_within_their_bounds(monkeypatch):
    monkeypatch.setattr(from_view, "GREATEST", np.uint8(255))
    greatest = np.max([ENCODING.observation(view) for view in views()[::2]], axis=0)
    assert (greatest <= ENCODING.high).all()
    empty = {name for name, part in ENCODING.fields(greatest).items() if not part.any()}
    rare = {"won", "lost", "passed_for_turn", "epidemics_pending"}
    assert empty <= rare | {"collecting", "asked_to_meet", "asked_to_treat"}


def test_seats_count_on_from_the_observer_who_sees_no_hidden_hand():
    seats = [
        {"role": "medic", "hand": ["paris"]},
        {"role": "scientist", "city": "lima", "hand": ["tokyo", "airlift"]},
        {"role": "researcher", "city": "cairo", "hand": ["delhi", "essen"]},
    ]
    game = Game(position={"seats": seats, "cubes": {"lima": {"red": 2}}}, hands="private")
    game.play(2, commands.Say("holding", cards=["delhi"]))
    game.play(2, commands.Say("collecting", color="black"))
    game.play(0, commands.Say("meet", teammate=1, city="paris"))
    game.play(0, commands.Say("treat", city="lima"))
    seen = ENCODING.fields(ENCODING.observation(game.view(1)))
    cards = list(names.CARDS)
    hands = [[cards[card] for card in np.flatnonzero(hand)] for hand in seen["hands"]]
    assert hands == [["tokyo", "airlift"], ["delhi"], [], [], []]
    assert seen["hand_sizes"].tolist() == [2, 2, 1, 0, 0]
    assert [cards[city] for city in seen["pawns"][:3].argmax(1)] == ["lima", "cairo", "atlanta"]
    assert seen["active"].tolist() == [0, 0, 1, 0, 0]
    assert seen["cubes"][3, cards.index("lima")] == seen["cubes"].sum() == 2
    assert np.argwhere(seen["collecting"]).tolist() == [[1, 2]]
    assert seen["asked_to_meet"][cards.index("paris")] == 2
    assert seen["asked_to_treat"][cards.index("lima")] == 1


@pytest.mark.parametrize(
    ("hand", "command", "series"),
    [
        ([], commands.Drive("miami"), "drive:miami"),
        (BLUE[:5], commands.Cure("blue", BLUE[:5]), "cure:blue"),
        (BLUE, commands.Cure("blue", BLUE[1:]), "cure:blue name:chicago"),
        (["airlift"], commands.Airlift(1, "paris"), "airlift seat:1 name:paris"),
        (["government_grant"], commands.GovernmentGrant("lima"), "government_grant name:lima"),
    ],
)
def test_a_command_takes_only_the_actions_that_choose_something(hand, command, series):
    view, actions = position(hand), [NUMBER[name] for name in series.split()]
    assert ENCODING.actions(view, command) == actions
    assert ENCODING.command(view, lambda *_: actions.pop(0)) == command


def test_the_observation_and_the_mask_follow_a_command_that_is_begun():
    view, begun = position(["airlift"]), [NUMBER["airlift"], NUMBER["seat:1"]]
    chosen = ENCODING.fields(ENCODING.observation(view, begun))["chosen"]
    assert chosen[begun].tolist() == [1, 2]
    assert chosen.sum() == 3
    mask = ENCODING.action_mask(view, begun)
    assert mask.sum() == 47
    assert not mask[NUMBER["name:lima"]]


def test_a_policy_is_a_bot_and_accepts_requests_unless_it_is_to_be_asked(caplog):
    class Learned(Bot):
        def choose(self, view, rng):
            return ENCODING.command(view, lambda _, mask: rng.choice(list(np.flatnonzero(mask))))

    assert play([Learned] * 4, seed=3, expansions=["on_the_brink"]).status == "lost"
    assert not caplog.records
    asked = next(view for view in views() if view.phase == "consent")
    assert ENCODING.command(asked, lambda *_: NUMBER["decline"]) == commands.Accept()
    assert ENCODING.command(asked, lambda *_: NUMBER["decline"], "ask") == commands.Decline()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Encoding(2), "no version 2"),
        (lambda: ENCODING.observation(Game().view()), "a seat's view"),
        (lambda: ENCODING.action_mask(Game().view()), "spectator"),
        (lambda: ENCODING.fields(np.zeros(7)), "got shape"),
        (lambda: ENCODING.command(position(), lambda *_: NUMBER["drive:lima"]), "drive:lima"),
        (lambda: ENCODING.command(position(), lambda *_: -1), "no action -1"),
        (lambda: ENCODING.command(position(), lambda *_: 8.0), "whole number"),
        (lambda: ENCODING.action_mask(position(), [NUMBER["drive:miami"]]), "whole command"),
        (lambda: ENCODING.actions(position(), commands.Drive("lima")), "not among"),
        (lambda: ENCODING.actions(position(BLUE[:5]), commands.Cure("blue", BLUE[1:])), "not am"),
        (lambda: ENCODING.actions(position(), commands.Accept()), "not among"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("variant", VARIANTS[::5], ids=name_of)
def test_a_records_commands_become_the_actions_that_make_them(variant):
    options = options_of(variant, Random(1))
    record = play(["heuristic"] * len(Game(**options).view().seats), **options).record()
    game = Game(**record["options"])
    for move in record["moves"]:
        view, expected = game.view(move["seat"]), game.copy()
        expected.play(move["seat"], move["command"])
        actions = iter(found := ENCODING.actions(view, move["command"]))
        assert bool(found) == (move["command"]["type"] not in ("say", "show_hand"))
        made = found and ENCODING.command(view, lambda *_, left=actions: next(left), "ask")
        game.play(move["seat"], made or move["command"])
        assert game.view(move["seat"]).seats == expected.view(move["seat"]).seats
    assert game.status == record["status"]
