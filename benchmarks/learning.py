"""Random legal play from Python, with an observation and a mask at every step.

Run: python -m benchmarks.learning
The comparison with Hanabi needs `pip install open_spiel`. The threads need two idle cores.
"""

import hashlib
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np

import fourcures
from benchmarks.yardstick import yardstick

LEAST_RATE, LEAST_TIMES_HANABI, LEAST_GAIN = 30_000, 12, 1.7
GAMES, ROUNDS = 1024, 5
BASE = {"seats": 4}
WIDEST = {
    "seats": 5,
    "epidemics": 7,
    "expansions": ["on_the_brink"],
    "challenges": ["mutation", "virulent_strain"],
}
Run = Callable[[], int]
"""Plays for a while, and gives the number of steps."""


def vector_run(options: dict, games: int = GAMES, steps: int = 200) -> Run:
    """Dealing, and the choice of the actions, are timed too."""
    env = fourcures.vector_env(games, **options)
    infos = env.reset(seed=0)[1]
    shape = (games + steps, len(env.encoding.action_names))
    noise = np.random.default_rng(0).integers(1, 256, shape, np.uint8)

    def run() -> int:
        nonlocal infos
        for step in range(steps):
            masks = infos["action_mask"].view(np.uint8)
            infos = env.step((masks * noise[step : step + games]).argmax(1))[-1]
        return games * steps

    return run


def engine_run() -> int:
    env, rng, steps = fourcures.env(**BASE), Random(0), 0
    for seed in range(15):
        env.reset(seed=seed)
        for _ in env.agent_iter():
            observation, _, over, _, _ = env.last()
            env.step(None if over else rng.choice(observation["action_mask"].nonzero()[0].tolist()))
            steps += not over
    return steps


def batch_runs() -> dict[str, Run]:
    """Each counts games, from their deal."""
    batch = fourcures.Batch(1000, seed=0, **BASE)
    batch.copy([0]).judge()
    return {
        "copied": lambda: sum(len(batch.copy()) for _ in range(20)),
        "played out": lambda: batch.copy().play_out() or len(batch),
        "judged": lambda: len(batch.judge()),
    }


def hanabi_run() -> int:
    """The game's default of two players. Only the players' moves count as steps."""
    import pyspiel

    game, rng, steps = pyspiel.load_game("hanabi"), Random(0), 0
    for _ in range(600):
        state = game.new_initial_state()
        while not state.is_terminal():
            if not state.is_chance_node():
                state.observation_tensor()
                state.legal_actions_mask()
                steps += 1
            state.apply_action(rng.choice(state.legal_actions()))
    return steps


def per_yardstick(run: Run) -> float:
    """The median of several rounds, each with a yardstick of its own."""
    rates = []
    for _ in range(ROUNDS):
        unit, started = yardstick(3), time.process_time()
        rates.append(run() / (time.process_time() - started) * unit)
    return statistics.median(rates)


def hashing_run() -> Run:
    """Needs neither the GIL nor memory, and so shows what the machine's second core can give."""
    data = bytes(1 << 19)
    return lambda: sum(len(hashlib.sha512(data).digest()) for _ in range(150))


def gain_from_two_threads(*runs: Run) -> float:
    """By the clock, with a run for each thread."""
    gains = []
    with ThreadPoolExecutor(2) as pool:
        for _ in range(3 * ROUNDS):
            rates = []
            for threads in (1, 2):
                started = time.perf_counter()
                steps = sum(pool.map(lambda run: run(), runs[:threads]))
                rates.append(steps / (time.perf_counter() - started))
            gains.append(rates[1] / rates[0])
    return statistics.median(gains)


def main() -> None:
    print(f"Y = {yardstick() * 1000:.1f} ms")
    rate = per_yardstick(vector_run(BASE))
    print(f"{rate:9,.0f} steps per Y: vector_env({GAMES}); it fails below {LEAST_RATE:,}")
    for name, run in [
        (f"vector_env({GAMES}), five seats and both challenges", vector_run(WIDEST)),
        ("vector_env(64)", vector_run(BASE, 64, 2000)),
        ("env", engine_run),
    ]:
        print(f"{per_yardstick(run):9,.0f} steps per Y: {name}")
    for name, run in batch_runs().items():
        print(f"{per_yardstick(run):9,.0f} games per Y: Batch, {name}")
    hanabi = per_yardstick(hanabi_run)
    print(f"{hanabi:9,.0f} steps per Y: OpenSpiel's Hanabi")
    print(f"vector_env is {rate / hanabi:.1f} times Hanabi; it fails below {LEAST_TIMES_HANABI}")
    gain = gain_from_two_threads(vector_run(BASE, steps=100), vector_run(BASE, steps=100))
    print(f"Two threads give {gain:.2f} times one; it fails below {LEAST_GAIN}")
    most = gain_from_two_threads(hashing_run(), hashing_run())
    print(f"Two threads that only hash give {most:.2f} times one")
    raise SystemExit(rate < LEAST_RATE or rate < LEAST_TIMES_HANABI * hanabi or gain < LEAST_GAIN)


if __name__ == "__main__":
    main()
