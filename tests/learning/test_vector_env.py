"""`fourcures.vector_env`, as Gymnasium and as its users see it."""

from random import Random

import numpy as np
import pytest
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

from fourcures import Batch, Game, vector_env


def random_actions(masks, rng):
    return (masks * rng.random(masks.shape)).argmax(1)


def test_it_plays_the_games_of_a_batch_and_deals_each_anew_as_it_ends():
    env, rng = vector_env(30, seats=3), np.random.default_rng(0)
    assert isinstance(env, VectorEnv)
    observations, info = env.reset(seed=4)
    batch = Batch._of(env._games.copy(), 0)
    while (going := ~batch.over).any():
        masks = env.action_masks()
        assert masks.dtype == bool
        assert (info["action_mask"] == masks).all()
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


def about_to_win(env):
    """Gives the actions with which the first of two games is won."""
    seats = [
        {"role": "scientist", "hand": ["essen", "london", "milan", "paris"]},
        {"role": "medic"},
    ]
    diseases = dict.fromkeys(["red", "black", "yellow"], "cured")
    view = Game(position={"seats": seats, "diseases": diseases}).view(0)
    env.reset()
    env._games = Batch.sample(view, 2, Random(0))._games
    return [env.encoding.action_names.index(name) for name in ("cure:blue", "drive:miami")]


@pytest.mark.parametrize("mode", ["NextStep", AutoresetMode.DISABLED])
def test_a_game_that_has_ended_waits_for_the_next_step_or_for_a_reset(mode):
    env = vector_env(2, autoreset_mode=mode)
    _, rewards, over, _, info = env.step(about_to_win(env))
    assert (rewards.tolist(), over.tolist(), info["cures"].tolist()) == ([1, 0], [1, 0], [4, 3])
    _, rewards, over, _, info = env.step(info["action_mask"].argmax(1))
    assert not rewards.any()
    assert over.tolist() == [mode != "NextStep", False]
    if over.any():
        _, info = env.reset(options={"reset_mask": over})
    assert info["cures"].tolist() == [0, 3]


def test_seeds_are_taken_as_gymnasiums_own_vectors_take_them():
    env = vector_env(3)
    first = env.reset(seed=5)[0]
    for seed in (np.int64(5), [5, 6, 7], np.arange(5, 8)):
        assert (env.reset(seed=seed)[0] == first).all()
    assert env.np_random_seed == 5
    mixed = env.reset(seed=[7, None, 7])[0]
    assert (mixed == first[2]).all(1).tolist() == [True, False, True]
    partly = env.reset(seed=5, options={"reset_mask": np.array([False, True, False])})[0]
    assert (partly == [mixed[0], first[1], mixed[2]]).all()
    with pytest.raises(ValueError, match="one for each of 3 games"):
        env.reset(seed=[1, 2])


def test_a_win_is_rewarded():
    env = vector_env(2)
    _, rewards, over, _, info = env.step(about_to_win(env))
    assert rewards.tolist() == over.tolist() == info["_final_info"].tolist() == [1, 0]
    assert info["final_info"]["cures"][0] == 4
    assert info["cures"].tolist() == [0, 3]


def test_a_seed_fixes_all_later_deals_and_each_reset_deals_others():
    deals = []
    for env, seed in [(vector_env(4), 7), (vector_env(4, seed=7), None), (vector_env(4), 8)]:
        deals.append([env.reset(seed=seed)[0].tobytes(), env.reset()[0].tobytes()])
    assert deals[0] == deals[1]
    assert len({*deals[0], *deals[2]}) == 4


@pytest.mark.parametrize("mode", AutoresetMode)
def test_gymnasiums_wrappers_count_every_episode_rightly(mode):
    bare, rng = vector_env(8, autoreset_mode=mode), np.random.default_rng(0)
    env = DictInfoToList(RecordEpisodeStatistics(bare))
    env.reset(seed=1)
    lengths, ended = np.zeros(8, int), 0
    while ended < 24:
        lengths += bare.action_masks().any(1)
        *_, over, _, infos = env.step(random_actions(bare.action_masks(), rng))
        for game in np.flatnonzero(over):
            assert infos[game]["episode"]["l"] == lengths[game]
            lengths[game], ended = 0, ended + 1
        if over.any() and mode is AutoresetMode.DISABLED:
            env.reset(options={"reset_mask": over})


def test_misuse_is_an_error_and_changes_no_game():
    env = vector_env(2, seed=1)
    with pytest.raises(RuntimeError, match="reset"):
        env.step([0, 0])
    with pytest.raises(ValueError, match="2 booleans"):
        env.reset(options={"reset_mask": np.ones(3, bool)})
    env.reset()
    before = env._games.tobytes()
    with pytest.raises(ValueError, match=r"game 1: .* is illegal"):
        env.step([env.action_masks()[0].argmax(), env.action_masks()[1].argmin()])
    assert env._games.tobytes() == before
    with pytest.raises(ValueError, match=r"seat bots"):
        vector_env(2, bots=[None, "heuristic"])
