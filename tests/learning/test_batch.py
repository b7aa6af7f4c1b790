"""`fourcures.Batch`, held to the engine."""

import copy
import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import numpy as np
import pytest

from fourcures import Batch, Game, commands, play
from fourcures_sim import tables
from fourcures_sim.learning import names
from fourcures_sim.model.to_command import KINDS
from tests.support.bounds import under_bounds_checks
from tests.support.twins import twin_of

ROOT = Path(__file__).parents[2]
ENCODING = Batch.encoding
NUMBER = {name: number for number, name in enumerate(ENCODING.action_names)}
WIDEST = {"expansions": ["on_the_brink"], "challenges": ["mutation", "virulent_strain"]}
SOLO = {"seats": 1, "mode": "solo", "expansions": ["on_the_brink", "in_the_lab"]}
SOLO |= {"challenges": ["lab", "virulent_strain", "worldwide_panic"]}
THREE_CURED = dict.fromkeys(["red", "black", "yellow"], "cured")
BLUE = ["essen", "london", "milan", "paris"]


def view_of(hand, other=(), hands="open", **position):
    seats = [{"role": "scientist", "hand": hand}, {"role": "medic", "hand": list(other)}]
    return Game(position={"seats": seats, **position}, hands=hands, seed=1).view(0)


def seen(batch):
    return ENCODING.fields(batch.observations())


def test_its_observations_and_masks_are_the_engines_under_bounds_checks():
    met = under_bounds_checks("tests.learning.lockstep", 330)
    phases = [*list(names.STEPS)[:7], "cdc", "discard", "forecast_shown", "lab_bonus"]
    fields = ["cure samples", "drive pawn", "airlift holder", "government_grant replace"]
    others = ["game_won", "lasting_event_ended", "sampled with hidden hands", "passed for the turn"]
    assert not [
        name for name in (*KINDS.keys() - {"capture"}, *phases, *fields, *others) if name not in met
    ], met


def test_the_model_numbers_its_part_of_each_list_as_version_1_does():
    for ours, models in [
        (names.CARDS, tables.CARD_NAMES),
        (names.INFECTION_CARDS, tables.INFECTION_NAMES),
        (names.COLORS, tables.COLOR_NAMES),
        (names.ROLES, tables.ROLE_NAMES),
        (names.VIRULENT_CARDS, tables.VIRULENT_NAMES),
        (names.LASTING_EVENTS, tables.LASTING_NAMES),
        (names.SEQUENCE_CARDS, tables.SEQUENCE_NAMES),
        (names.SPOTS, tables.SPOT_NAMES),
        (names.DISHES, tables.DISH_NAMES[:-1]),
        (names.MUTATION_EVENTS, tables.MUTATION_NAMES),
    ]:
        assert tuple(ours)[: len(models)] == models


@pytest.mark.parametrize(
    "options",
    [{}, {"seats": 4, "epidemics": 6, "event_cards": ["airlift"]}, {"seats": 5, **WIDEST}, SOLO],
)
def test_a_deal_is_like_the_engines(options):
    game = Game(**options, seed=1)
    theirs = ENCODING.fields(ENCODING.observation(game.view(game.waiting_for[0])))
    ours = seen(Batch(200, seed=1, **options))
    by_chance = {"you", "roles", "hands", "actions_left", "was_generalist", "supply", "cubes"}
    by_chance |= {"infection_depth", "infection_layer_size", "infection_discard"}
    dealt = ("cdc_hand", "player_discard", "line_sequences")
    by_chance |= {*dealt, "line_empty_spots", "colors_seen"} if options is SOLO else set()
    for field in theirs.keys() - by_chance:
        assert (ours[field] == theirs[field]).all(), field
    for field in ("roles", "cubes", "supply", "infection_discard", *dealt):
        assert (ours[field].reshape(200, -1).sum(1) == theirs[field].sum()).all(), field
    assert len(np.unique(ours["cubes"], axis=0)) == 200


def test_chosen_roles_are_dealt():
    batch = Batch(20, seats=[{"role": "medic"}, {}], seed=1)
    roles = seen(batch)["roles"][np.arange(20), -batch.seat % 2]
    assert (roles.argmax(1) == names.ROLES["medic"]).all()


def test_a_seed_fixes_the_games_in_any_thread():
    def ending(seed):
        batch = Batch(300, seed=seed, **WIDEST)
        batch.play_out()
        assert batch.over.all()
        assert (batch.observations() <= ENCODING.high).all()
        return batch.observations().tobytes()

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(ending, [1, 2, 1])) == [ending(1), ending(2), ending(1)]
    assert len({ending(1), ending(2), ending(None), ending(None)}) == 4


def test_samples_hold_nothing_but_the_view():
    game = Game(seats=4, epidemics=6, seed=5)
    seat = game.waiting_for[0]
    batches = [
        Batch.sample(each.view(seat), 20, Random(1))
        for each in (game, twin_of(game, seat, Random(1)))
    ]
    for batch in batches:
        batch.play_out(turns=3)
    assert (batches[0].observations() == batches[1].observations()).all()


def test_samples_deal_every_unseen_card_to_a_hidden_hand_about_as_often():
    batch = Batch.sample(view_of([], ["lima", "paris"], "private"), 2600, Random(1))
    cards = Counter(
        n for hand in batch._games["state"]["hand"][:, 1] for n in tables.names_in(hand)
    )
    # Both pawns are in Atlanta, so its card would be on offer.
    assert set(cards) == set(tables.CARD_NAMES[:53]) - {"atlanta"}
    assert 60 < min(cards.values()) <= max(cards.values()) < 140


def test_the_viewer_decides_first_in_a_window_that_waits_for_several():
    game = Game.sample(view_of(["airlift"], ["forecast"]), Random(0))
    game.play(0, commands.EndActions())
    assert [Batch.sample(game.view(n), 1, Random(0)).seat[0] for n in (0, 1, None)] == [0, 1, 0]


def test_a_copy_is_independent_and_meets_the_same_cards():
    batch = Batch(3, seed=1, event_cards=[])
    before, copies = batch.observations(), batch.copy([2, 0, 2])
    assert (copies.observations() == before[[2, 0, 2]]).all()
    copies.step([NUMBER["end_actions"]] * 3)
    first, second, third = copies.observations()
    assert (first == third).all()
    assert (first != second).any()
    assert (batch.observations() == before).all()
    assert batch.copy([]).observations().shape == (0, len(ENCODING.high))


@pytest.mark.parametrize("seed", [1, None])
def test_copies_are_played_out_differently_unless_they_are_given_one_seed(seed):
    def endings(make, **dice):
        batch = Batch(1, seed=seed)
        copies = [make(batch) for _ in range(20)]
        for each in copies:
            each.play_out(**dice)
        return {each.observations().tobytes() for each in copies}

    for make in (Batch.copy, copy.copy, copy.deepcopy, lambda b: pickle.loads(pickle.dumps(b))):
        assert len(endings(make)) == 20
        assert len(endings(make, seed=5)) == 1
        assert (endings(make) == endings(make)) == (seed is not None)


def test_an_illegal_action_is_an_error_and_changes_no_game():
    batch = Batch(2, seed=1)
    before = batch.observations()
    with pytest.raises(ValueError, match=r"game 1: action \d+ \(drive:tokyo\) is illegal"):
        batch.step([NUMBER["end_actions"], NUMBER["drive:tokyo"]])
    assert (batch.observations() == before).all()


def test_a_game_that_is_over_stays_as_it_ended():
    batch = Batch.sample(view_of(BLUE, diseases=THREE_CURED), 2, Random(0))
    batch.step([NUMBER["cure:blue"], NUMBER["drive:miami"]])
    batch.step([-1, NUMBER["drive:atlanta"]])
    assert batch.over.tolist() == batch.won.tolist() == [True, False]
    assert batch.cures.tolist() == [4, 3]
    assert batch.action_masks().any(1).tolist() == [False, True]


def test_playing_out_stops_after_so_many_turns_and_finishes_a_command():
    batch = Batch.sample(view_of(["airlift"]), 1880, Random(0))
    batch.step(np.full(len(batch), NUMBER["airlift"]))
    batch.play_out(turns=0)
    assert not seen(batch)["chosen"].any()
    assert (seen(batch)["actions_left"] == 4).all()
    arrivals = np.delete(seen(batch)["pawns"][:, :2].sum(0), names.CITIES["atlanta"], axis=1)
    assert 5 < arrivals.min() <= arrivals.max() < 40
    batch.play_out(turns=2)
    assert set(seen(batch)["turn"][~batch.over]) == {3}


@pytest.mark.parametrize("options", [{"seats": 4, **WIDEST}, SOLO])
def test_the_network_judges_games_at_every_kind_of_decision(options):
    batch, rng = Batch(20, seed=1, **options), np.random.default_rng(0)
    means = []
    while not batch.over.all():
        chances = batch.judge()
        assert ((chances >= 0) & (chances <= 1)).all()
        assert not chances[batch.over].any()
        means.append(chances[~batch.over].mean())
        masks = batch.action_masks()
        batch.step((masks * rng.random(masks.shape)).argmax(1))
    assert means[0] > means[30] > means[-1]
    near = Batch.sample(view_of(BLUE, diseases=THREE_CURED, player_deck=[]), 2, Random(0))
    assert near.judge().tolist() == [1, 1]
    near.step([NUMBER["cure:blue"], NUMBER["direct_flight:paris"]])
    assert near.judge().tolist() == pytest.approx([1, 0])


def test_an_action_is_judged_before_the_draw_and_changes_no_game():
    cubes = {"atlanta": {"blue": 3}, "chicago": {"blue": 3}}
    batch = Batch.sample(view_of(BLUE, actions_left=1, cubes=cubes), 6, Random(0))
    before = batch.observations()
    cured, flown = (
        batch.judge([NUMBER[name]] * 6) for name in ("cure:blue", "direct_flight:paris")
    )
    assert len(set(cured)) == len(set(flown)) == 1
    assert cured[0] > flown[0]
    assert (batch.observations() == before).all()
    batch.step([NUMBER["cure:blue"]] * 6)
    assert len(set(batch.judge())) > 1
    flights = Batch.sample(view_of(["airlift"], cubes=cubes), 6, Random(0))
    assert len(set(flights.judge([NUMBER["airlift"]] * 6))) > 1


@pytest.mark.parametrize(
    "options", [{}, {"expansions": ["on_the_brink", "in_the_lab"], "challenges": ["lab"]}]
)
def test_the_search_example_plays_a_game_without_a_fault(caplog, options):
    bot = f"{ROOT / 'examples/search_bot.py'}:SearchBot(samples=2, breadth=2)"
    assert play([bot, "heuristic"], seed=1, **options).view().turn > 5
    assert not caplog.records


def asked_for_consent():
    game = Game.sample(view_of(["atlanta"]), Random(0))
    game.play(0, commands.GiveCard("atlanta", 1))
    return game.view(1)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Batch(0), "n: expected a whole number from 1"),
        (lambda: Batch(1, seed=0.5), "seed"),
        (lambda: Batch(1, epidemics=7), "epidemics"),
        (lambda: Batch(1, consent="ask"), "granted"),
        (lambda: Batch(1, position={}), "Batch.sample"),
        (
            lambda: Batch(1, seats=3, expansions=["on_the_brink"], challenges=["bio_terrorist"]),
            "with bio_terrorist",
        ),
        (lambda: Batch.sample(play(["random"] * 2, seed=1).view(0), 1, Random()), "is lost"),
        (lambda: Batch.sample(asked_for_consent(), 1, Random()), "consent"),
        (lambda: Batch.sample(view_of([]), 1, 7), "rng"),
        (lambda: Batch(2).step([0]), "each of 2 games"),
        (lambda: Batch(1).step([0.0]), "float64"),
        (lambda: Batch(1).step([10**6]), "no action 1000000"),
        (lambda: Batch(1).judge([NUMBER["done"]]), "illegal"),
        (lambda: Batch(1).play_out(-1), "turns"),
        (lambda: Batch(1).copy(0), "indices"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
