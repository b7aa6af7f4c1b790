"""What the sandbox costs a class and a program, in CPU time of all the processes that play."""

import argparse
from contextlib import ExitStack, closing

import orjson
import psutil

from fourcures_bots.running.fingerprints import identity
from fourcures_tournaments.running.runner import Entrant, Runner
from fourcures_tournaments.schedule.options import plan_from_json

BOTS = ("examples/first_bot.py:FirstBot", "exec:node examples/first_bot.mjs")
ROUNDS = 4


def children_cpu() -> float:
    return sum(sum(each.cpu_times()[:2]) for each in psutil.Process().children(recursive=True))


def measure(bot: str, games: int) -> None:
    """Both ways take turns on the same deals, after a first game each that starts the processes."""
    plan = plan_from_json({"teams": [bot], "games": games + 1, "seed": "sandbox"})
    size, seconds, moves = games // ROUNDS, {False: 0.0, True: 0.0}, {False: 0, True: 0}
    with ExitStack() as stack:
        runners = {boxed: stack.enter_context(closing(Runner())) for boxed in seconds}
        for deals in (range(1), *(range(1 + n * size, 1 + (n + 1) * size) for n in range(ROUNDS))):
            for boxed, runner in runners.items():
                entrants, before = (
                    {bot: Entrant(bot, identity(bot), sandboxed=boxed)},
                    children_cpu(),
                )
                results = [orjson.loads(game.result) for game in runner.play(plan, entrants, deals)]
                if deals.start:
                    seconds[boxed] += children_cpu() - before
                    moves[boxed] += sum(seat["moves"] for game in results for seat in game["seats"])
    outside, inside = (1000 * seconds[boxed] / moves[boxed] for boxed in (False, True))
    print(f"{bot}: {outside:.2f} ms of CPU a move, and {inside:.2f} in the sandbox")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=80)
    games = parser.parse_args().games
    for bot in BOTS:
        measure(bot, max(games, ROUNDS))


if __name__ == "__main__":
    main()
