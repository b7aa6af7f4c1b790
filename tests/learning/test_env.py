"""`fourcures.env`, as PettingZoo and as its users see it."""

import copy
import pickle
import subprocess
import sys
import warnings
from io import BytesIO
from random import Random

import numpy as np
import pytest
from PIL import Image

import fourcures
from fourcures import Game, Malformed
from tests.support.variants import VARIANTS, name_of, options_of

with warnings.catch_warnings():
    warnings.simplefilter("ignore", DeprecationWarning)  # PettingZoo's, about its own games
    from pettingzoo.test import api_test, render_test, seed_test
    from pettingzoo.test.state_test import test_state as check_state
    from pettingzoo.utils import wrappers

BOTH = ["on_the_brink", "in_the_lab"]
NUMBER = {name: number for number, name in enumerate(fourcures.Encoding().action_names)}


def play_randomly(env, seed=0):
    """Each agent's last reward."""
    rng, rewards = Random(seed), {}
    for agent in env.agent_iter():
        observation, rewards[agent], over, _, _ = env.last()
        legal = np.flatnonzero(observation["action_mask"]).tolist()
        env.step(None if over else rng.choice(legal))
    return rewards


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"bots": [None, "heuristic", None], "epidemics": 5, "consent": "ask"},
        {"seats": 4, "expansions": BOTH, "challenges": ["bio_terrorist", "lab"]},
        {"expansions": BOTH, "mode": "solo", "challenges": ["worldwide_panic"]},
    ],
    ids=["base", "with a bot", "with a rival", "solo"],
)
def test_it_passes_pettingzoos_own_tests(options):
    api_test(fourcures.env(**options), num_cycles=300)
    seed_test(lambda: fourcures.env(**options), num_cycles=50)


def test_pettingzoos_wrappers_take_it(capsys):
    env = wrappers.TerminateIllegalWrapper(fourcures.env(), illegal_reward=-1)
    check_state(wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(env)), 10)
    render_test(fourcures.env)


@pytest.mark.parametrize("variant", VARIANTS, ids=name_of)
def test_every_variant_is_played_to_its_end_and_its_winners_are_rewarded(variant):
    env = fourcures.env(**options_of(variant, Random(name_of(variant))))
    env.reset()
    rewards, end = play_randomly(env), env.game.view()
    assert rewards == {f"seat_{n}": n in end.winners for n in range(len(end.seats))}
    assert env.game.status != "playing"
    assert env.state() in env.state_space


def test_the_state_shows_what_the_agents_cannot_see():
    seats, bots = [{}, {}, {"role": "bio_terrorist"}], [None, None, "heuristic"]
    env = fourcures.env(seats=seats, bots=bots, expansions=BOTH, challenges=["bio_terrorist"])
    env.reset(seed=1)
    seen, whole = map(env.encoding.fields, (env.last()[0]["observation"], env.state()))
    assert (seen["pawns"].sum(), whole["pawns"].sum()) == (2, 3)
    env = fourcures.env(hands="private")
    env.reset(seed=1)
    seen, whole = map(env.encoding.fields, (env.last()[0]["observation"], env.state()))
    assert seen["hands"].sum() < whole["hands"].sum() == 8


@pytest.mark.parametrize(
    "bot",
    [None, "heuristic", "examples/first_bot.py:FirstBot", "exec:node examples/first_bot.mjs"],
)
def test_a_copy_or_a_pickle_plays_on_alike_and_leaves_the_original_alone(bot):
    position = {"seats": [{"role": "medic", "hand": ["airlift"]}, {"role": "scientist"}]}
    env = fourcures.env(bots=[None, bot], position=position)
    env.reset(seed=3)
    env.step(NUMBER["airlift"])
    before, endings = env.last(), []
    for each in (copy.copy(env), copy.deepcopy(env), pickle.loads(pickle.dumps(env)), env):
        np.testing.assert_equal(env.last(), before)
        play_randomly(each)
        ending = each.game.record()
        each.reset()
        endings.append((ending, each.game.record()))
        each.close()
    assert endings == [endings[-1]] * 4


def test_a_win_rewards_every_agent():
    seats = [
        {"role": "scientist", "hand": ["essen", "london", "milan", "paris"]},
        {"role": "medic"},
    ]
    diseases = dict.fromkeys(["red", "black", "yellow"], "cured")
    env = fourcures.env(position={"seats": seats, "diseases": diseases})
    env.reset()
    env.step(NUMBER["cure:blue"])
    assert env.last(observe=False)[1:] == (1, True, False, {"cures": 4})
    assert play_randomly(env) == {"seat_0": 1, "seat_1": 1}


def test_a_seed_deals_the_engines_game_and_fixes_the_later_ones():
    deals = []
    for env, seed in [(fourcures.env(), 7), (fourcures.env(seed=7), None)]:
        env.reset(seed=seed)
        assert env.game.view(0) == Game(seed=7, consent="auto").view(0)
        env.reset()
        deals.append(env.game.record()["options"]["seed"])
    assert deals[0] == deals[1] != "7"


def test_an_illegal_action_is_an_error_and_changes_nothing():
    env = fourcures.env()
    with pytest.raises(RuntimeError, match="reset"):
        env.step(0)
    env.reset(seed=1)
    before = env.last()
    with pytest.raises(ValueError, match=r"\(drive:tokyo\) is illegal now; the mask allows"):
        env.step(NUMBER["drive:tokyo"])
    np.testing.assert_equal(env.last(), before)


def test_bots_fill_the_other_seats_and_show_their_hands():
    env = fourcures.env(bots=["heuristic", None, "random"], epidemics=5)
    env.reset(seed=2)
    assert env.possible_agents == ["seat_1"]
    seen = env.encoding.fields(env.observe("seat_1")["observation"])
    assert seen["hand_open"].tolist() == [0, 1, 1, 0, 0]
    play_randomly(env)
    assert {move["seat"] for move in env.game.record()["moves"]} == {0, 1, 2}


def test_only_the_deciding_agent_has_a_mask_and_sees_what_it_has_begun(capsys):
    position = {"seats": [{"role": "medic", "hand": ["airlift"]}, {"role": "scientist"}]}
    env = fourcures.env(position=position, render_mode="ansi")
    env.reset()
    other = env.observe("seat_1")
    assert env.render() == env.game.view(0).text()
    env.step(NUMBER["airlift"])
    np.testing.assert_equal(env.observe("seat_1"), other)
    assert not other["action_mask"].any()
    assert env.render().endswith("Chosen so far: airlift\n")
    env.render_mode = "human"
    assert env.render() is None
    assert "Chosen so far" in capsys.readouterr().out


def test_a_frame_is_the_deciding_agents_picture():
    env = fourcures.env(hands="private", render_mode="rgb_array")
    env.reset(1)
    frame, seen = env.render(), env.game.view(env.game.waiting_for[0])
    assert (frame.shape, frame.dtype) == ((876, 1280, 3), np.uint8)
    np.testing.assert_equal(frame, np.array(Image.open(BytesIO(seen.png())))[..., :3])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"bots": "heuristic"}, "an entry for each seat"),
        ({"bots": ["heuristic", "random"]}, "None for each agent"),
        ({"bots": [None, "random"], "seats": 3}, "2 bots for 3 seats"),
        ({"render_mode": "video"}, "render_mode"),
        ({"epidemics": 9}, "epidemics"),
    ],
)
def test_bad_options_are_refused_with_their_cause(options, cause):
    with pytest.raises(Malformed, match=cause):
        fourcures.env(**options)


def test_the_package_loads_no_array_library_and_names_the_extra_that_is_missing():
    code = """
import sys, fourcures
print(sorted({"numpy", "numba", "gymnasium", "pettingzoo"} & set(sys.modules)))
sys.modules["gymnasium"] = None
for make in (fourcures.env, lambda: fourcures.vector_env(2)):
    try:
        make()
    except ModuleNotFoundError as error:
        print(error)
"""
    loaded, *errors = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    assert loaded == "[]"
    assert [error.split(": ")[1] for error in errors] == ["in a clone, pip install '.[rl]'"] * 2
