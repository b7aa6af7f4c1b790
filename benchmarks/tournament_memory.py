"""Memory of `fourcures tournament` at a tenth of its games and at the end, and Redis per game.

The long tournament is played by a bot that gives up its turns, so that its games are short.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from random import Random

import psutil
from redis import Redis

from fourcures import Bot, Command, View
from fourcures.launch.private_redis import private_redis
from fourcures_bots.running.decision import safe_move


class Idle(Bot):
    def choose(self, view: View, rng: Random) -> Command:
        return safe_move(view)


def tournament(out: Path, bot: str, games: int, *more: str) -> list[str]:
    argv = [sys.executable, "-m", "fourcures", "tournament", bot, *more]
    return [*argv, f"--games={games}", "--seed=memory", "--workers=2", f"--out={out}"]


def peaks(out: Path, games: int) -> list[tuple[float, float]]:
    """The most MB that the command and a worker's child had held by a tenth, and by the end."""
    marks, lines, command_peak, child_peak = [], 0, 0.0, 0.0
    out.mkdir()
    argv = tournament(out, f"{__file__}:Idle", games, "--epidemics=6")
    with subprocess.Popen(argv, stdout=subprocess.DEVNULL) as running:
        process = psutil.Process(running.pid)
        while not (out / "games.jsonl").exists() and running.poll() is None:
            time.sleep(0.1)
        with (out / "games.jsonl").open("rb") as results:
            while running.poll() is None:
                with suppress(psutil.Error):
                    command_peak = max(command_peak, process.memory_info().rss / 1e6)
                    for child in process.children():
                        if "referee" in " ".join(child.cmdline()):
                            child_peak = max(child_peak, child.memory_info().rss / 1e6)
                lines += results.read().count(b"\n")
                if not marks and lines >= games // 10:
                    marks.append((command_peak, child_peak))
                time.sleep(0.5)
    assert running.returncode == 0
    return [*marks, (command_peak, child_peak)]


def bytes_per_game(out: Path, games: int) -> float:
    """Of every key in the store, indexes and standings included."""
    with private_redis(out / "store") as urls, Redis.from_url(urls.events) as redis:
        return sum(redis.memory_usage(key, samples=0) for key in redis.scan_iter()) / games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--bot", action="append", help="for the size of a game; repeatable")
    arguments = parser.parse_args()
    games = arguments.games
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "long"
        for count, (command, child) in zip((games // 10, games), peaks(out, games), strict=True):
            print(f"by {count:7,} games: the command {command:.1f} MB, a child {child:.1f} MB")
        for bot in arguments.bot or ["random", "heuristic"]:
            out = Path(folder) / bot
            subprocess.run(
                tournament(out, bot, 25, "--players=2,4"), check=True, capture_output=True
            )
            print(f"a game of {bot} takes {bytes_per_game(out, 50):,.0f} bytes")


if __name__ == "__main__":
    main()
