"""`FourCures-v1`, as `gymnasium.make` and `make_vec` give it."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium import wrappers
from gymnasium.utils.env_checker import check_env

ID = "fourcures.rl:FourCures-v1"
RIVAL = {"seats": 3, "expansions": ["on_the_brink"], "challenges": ["bio_terrorist"]}


@pytest.mark.parametrize("options", [{}, {"bots": ["random", None, None]}, RIVAL])
def test_it_passes_gymnasiums_checker(options, capsys):
    check_env(gymnasium.make(ID, **options).unwrapped)


def test_an_agent_plays_beside_bots_under_the_usual_wrappers():
    env = gymnasium.make(ID, seats=3, render_mode="ansi")
    env = wrappers.RecordEpisodeStatistics(wrappers.NormalizeObservation(env))
    (_, info), over = env.reset(seed=np.int64(2)), False
    assert env.unwrapped.game.record()["options"]["seed"] == "2"
    while not over:
        assert info["seat"] == 0
        assert (info["action_mask"] == env.get_wrapper_attr("action_masks")()).all()
        _, reward, over, _, info = env.step(env.action_space.sample(info["action_mask"]))
    record = env.unwrapped.game.record()
    assert [seat.get("bot") for seat in record["options"]["seats"]] == [None, *["heuristic"] * 2]
    assert reward == info["episode"]["r"] == (record["status"] == "won")
    assert "illegal" not in info


def test_a_win_is_rewarded_and_a_masked_action_forfeits():
    hand = ["essen", "london", "milan", "paris"]
    seats = [{"role": "scientist", "hand": hand}, {"role": "medic"}]
    cured = dict.fromkeys(["red", "black", "yellow"], "cured")
    env = gymnasium.make(ID, position={"seats": seats, "diseases": cured})
    env.reset()
    number = env.unwrapped.encoding.action_names.index
    for twin in (copy.deepcopy(env), pickle.loads(pickle.dumps(env))):
        assert twin.step(number("cure:blue"))[1:3] == (1, True)
    _, reward, over, _, info = env.step(number("cure:red"))
    assert (reward, over, info["illegal"], info["action_mask"].any()) == (0, True, True, False)


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
@pytest.mark.parametrize("options", [{}, {"bots": [None, "heuristic"]}], ids=["compiled", "bots"])
def test_make_vec_forfeits_alike_with_bots_and_without(mode, options):
    envs = gymnasium.make_vec(ID, 2, autoreset_mode=mode, **options)
    assert isinstance(envs, gymnasium.vector.SyncVectorEnv) == bool(options)
    envs = wrappers.vector.NormalizeReward(envs)
    masks = envs.reset(seed=1)[1]["action_mask"]
    _, rewards, over, _, infos = envs.step([masks[0].argmax(), masks[1].argmin()])
    assert over.tolist() == infos.get("final_info", infos)["illegal"].tolist() == [False, True]
    assert not rewards.any()
    *_, over, _, infos = envs.step(envs.action_space.sample(tuple(infos["action_mask"])))
    assert not over.any()
    assert infos["action_mask"].any(1).all()


def test_the_vectors_default_mode_suits_the_wrapper_that_allows_no_other():
    envs = wrappers.vector.NormalizeObservation(gymnasium.make_vec(ID, 4))
    envs.reset(seed=[1, 2, 3, 4])
    twin, actions = pickle.loads(pickle.dumps(envs.unwrapped)), envs.action_space.sample()
    np.testing.assert_equal(twin.step(actions)[1:], envs.step(actions)[1:])
