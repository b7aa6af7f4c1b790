"""Masked PPO, trained by playing every seat of two-player games.

pip install '.[rl]' sb3-contrib
python examples/ppo_bot.py 4        # trains for four minutes of CPU, and writes ppo.zip
fourcures tournament examples/ppo_bot.py:PPOBot random --players 2 --games 200 --out results
"""

import sys
import time

import numpy as np
import torch
from gymnasium.spaces import Box
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv

from fourcures import Bot, Encoding, vector_env

torch.set_num_threads(1)
ENCODING = Encoding(version=1)
# A short run learns faster from a few fields.
FIELDS = ("phase", "actions_left", "pawns", "hands", "cubes", "stations", "cured", "outbreaks")
PLACES = ENCODING.fields(np.arange(len(ENCODING.high)))
INPUTS = np.concatenate([PLACES[field].ravel() for field in FIELDS])


def inputs(observations):
    return observations[..., INPUTS] / ENCODING.high[INPUTS].astype(np.float32)


class PPOBot(Bot):
    def __init__(self, path="ppo.zip"):
        self.model = MaskablePPO.load(path)

    def choose(self, view, rng):
        def policy(observation, mask):
            self.model.set_random_seed(rng.getrandbits(32))
            return self.model.predict(inputs(observation), action_masks=mask)[0]

        return ENCODING.command(view, policy)


class Games(VecEnv):
    """Stable-Baselines3 has a vector interface of its own. Each cure is rewarded, as is a win."""

    def __init__(self, n):
        self.env, self.finished = vector_env(n, seats=2, seed=0), []
        super().__init__(n, Box(0, 1, INPUTS.shape), self.env.single_action_space)

    def reset(self):
        observations, info = self.env.reset()
        self.cures = info["cures"]
        return inputs(observations)

    def step_async(self, actions):
        self.actions = actions

    def step_wait(self):
        observations, wins, over, _, info = self.env.step(self.actions)
        cures = np.where(over, info.get("final_info", info)["cures"], info["cures"])
        rewards, self.cures = wins + cures - self.cures, info["cures"]
        self.finished += cures[over].tolist()
        return inputs(observations), rewards, over, [{} for _ in over]

    def env_method(self, name, *args, indices=None):
        return getattr(self.env, name)(*args)

    def get_attr(self, name, indices=None):
        return [getattr(self.env, name)] * self.num_envs

    def set_attr(self, name, value, indices=None):
        setattr(self.env, name, value)

    def env_is_wrapped(self, wrapper, indices=None):
        return [False] * self.num_envs

    def close(self):
        self.env.close()


def train(minutes):
    games = Games(256)
    settings = {"n_steps": 32, "batch_size": 1024, "n_epochs": 2, "learning_rate": 1e-3}
    model = MaskablePPO("MlpPolicy", games, seed=0, ent_coef=0.003, **settings)
    while time.process_time() < 60 * minutes:
        games.finished.clear()
        model.learn(100_000, reset_num_timesteps=False)
        print(f"{model.num_timesteps:>9,} steps: {np.mean(games.finished):.2f} cures a game")
    model.save("ppo.zip")


if __name__ == "__main__":
    train(float(sys.argv[1]) if sys.argv[1:] else 4)
