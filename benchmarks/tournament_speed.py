"""Games a second of `fourcures tournament`, beside a bare loop over the same bot and deals.

The command is timed whole, from its start to its exit. Needs two idle cores, and two minutes.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from hashlib import sha256

from fourcures import load_bot, play

SEED = "speed"


def bare_loop(bot: str, seconds: float) -> tuple[int, float, float]:
    """The games that fit in the time, and their wall and CPU seconds."""
    team, games = [load_bot(bot)] * 2, 0
    began, cpu = time.perf_counter(), time.process_time()
    while time.perf_counter() - began < seconds:
        play(team, seed=sha256(f"{SEED}|2|4|{games}".encode()).hexdigest())
        games += 1
    return games, time.perf_counter() - began, time.process_time() - cpu


def command(bot: str, games: int, workers: int) -> tuple[float, float]:
    """Wall seconds, and the CPU seconds of all its processes, Redis included."""
    with tempfile.TemporaryDirectory() as out:
        options = {"games": games, "seed": SEED, "workers": workers, "out": out}
        argv = [sys.executable, "-m", "fourcures", "tournament", bot]
        argv += [f"--{name}={value}" for name, value in options.items()]
        began, cpu = time.perf_counter(), _children_cpu()
        subprocess.run(argv, check=True, capture_output=True)
        return time.perf_counter() - began, _children_cpu() - cpu


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", default="heuristic")
    parser.add_argument("--seconds", type=float, default=40, help="of the bare loop")
    arguments = parser.parse_args()
    bot = arguments.bot
    fixed, _ = command(bot, 1, 1)
    games, bare, bare_cpu = bare_loop(bot, arguments.seconds)
    (one, one_cpu), (two, two_cpu) = (command(bot, games, workers) for workers in (1, 2))
    print(f"{games:,} games of {bot}; a tournament of one game takes {fixed:.1f} s")
    print(f"bare loop    {games / bare:7.1f} games/s  {bare_cpu:5.1f} s of CPU")
    print(f"one worker   {games / one:7.1f} games/s  {one_cpu:5.1f} s of CPU")
    print(f"two workers  {games / two:7.1f} games/s  {two_cpu:5.1f} s of CPU")
    print(f"one worker gives {bare / one:.0%} of the bare loop")
    print(f"two workers give {one / two:.2f} times one")


if __name__ == "__main__":
    main()
