"""`fourcures.vector_env`, as Gymnasium and as its users see it."""

from random import Random

import numpy as np
import pytest
from gymnasium.vector import VectorEnv
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

from fourcures import Batch, Game, vector_env


def random_actions(masks, rng):
    return (masks * rng.random(masks.shape)).argmax(1)


def test_it_plays_the_games_of_a_batch_and_deals_each_anew_as_it_ends():
    env, batch, rng = vector_env(30, seats=3), Batch(30, seats=3, seed=4), np.random.default_rng(0)
    assert isinstance(env, VectorEnv)
    observations, info = env.reset(seed=4)
    while (going := ~batch.over).any():
        masks = env.action_masks()
        assert masks.dtype == bool
        assert observations in env.observation_space
        assert (observations[going] == batch.observations()[going]).all()
        assert (masks[going] == batch.action_masks()[going]).all()
        assert (info["seat"][going] == batch.seat[going]).all()
        batch.step(actions := random_actions(masks, rng))
        observations, rewards, over, truncated, info = env.step(actions)
        assert (over[going] == batch.over[going]).all()
        assert not rewards.any()
        assert not truncated.any()
        for game in np.flatnonzero(over & going):
            assert (info["final_obs"][game] == batch.observations()[game]).all()
            assert env.encoding.fields(observations[game])["turn"] == 1
    assert len(np.unique(observations, axis=0)) == 30


def test_a_win_is_rewarded():
    seats = [
        {"role": "scientist", "hand": ["essen", "london", "milan", "paris"]},
        {"role": "medic"},
    ]
    diseases = dict.fromkeys(["red", "black", "yellow"], "cured")
    view = Game(position={"seats": seats, "diseases": diseases}).view(0)
    env = vector_env(2)
    env._games = Batch.sample(view, 2, Random(0))._games
    actions = [env.encoding.action_names.index(name) for name in ("cure:blue", "drive:miami")]
    _, rewards, over, _, info = env.step(actions)
    assert rewards.tolist() == over.tolist() == info["_final_info"].tolist() == [1, 0]
    assert info["final_info"]["cures"][0] == 4
    assert info["cures"].tolist() == [0, 3]


def test_a_seed_fixes_all_later_deals_and_each_reset_deals_others():
    deals = []
    for env, seed in [(vector_env(4), 7), (vector_env(4, seed=7), None), (vector_env(4), 8)]:
        deals.append([env.reset(seed=seed)[0].tobytes(), env.reset()[0].tobytes()])
    assert deals[0] == deals[1]
    assert len({*deals[0], *deals[2]}) == 4


def test_gymnasiums_wrappers_take_it():
    env, rng = DictInfoToList(RecordEpisodeStatistics(vector_env(8))), np.random.default_rng(0)
    env.reset(seed=1)
    for step in range(1, 200):
        *_, over, _, infos = env.step(random_actions(env.unwrapped.action_masks(), rng))
        if over.any():
            info = infos[over.argmax()]
            assert info["final_info"]["cures"] == 0
            assert info.get("episode", info["final_info"].get("episode"))["l"] == step
            return
    pytest.fail("no game ended")


def test_misuse_is_an_error_and_changes_no_game():
    env = vector_env(2, seed=1)
    with pytest.raises(RuntimeError, match="reset"):
        env.step([0, 0])
    with pytest.raises(ValueError, match="no options"):
        env.reset(options={"reset_mask": np.ones(2, bool)})
    env.reset()
    before = env._games.tobytes()
    with pytest.raises(ValueError, match=r"game 1: .* is illegal"):
        env.step([env.action_masks()[0].argmax(), env.action_masks()[1].argmin()])
    assert env._games.tobytes() == before
    with pytest.raises(ValueError, match=r"only fourcures\.env seats bots"):
        vector_env(2, bots=[None, "heuristic"])
