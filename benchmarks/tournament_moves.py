"""What a trivial bot's move costs in a tournament, in CPU time of all the processes that play.

The yardstick is the same class in the referee's own process, where only built-in bots may be. A
class in a child should cost at most 2.5 times that.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from functools import partial

import orjson
import psutil

from examples.first_bot import FirstBot
from fourcures_bots.running.fingerprints import identity
from fourcures_tournaments.running.referee import play_game
from fourcures_tournaments.running.runner import LocalBot, Runner
from fourcures_tournaments.running.scoresheet import Played
from fourcures_tournaments.schedule.options import plan_from_json
from fourcures_tournaments.schedule.plan import Plan

BOTS = {"class": "examples/first_bot.py:FirstBot", "program": "exec:node examples/first_bot.mjs"}
YARDSTICK = "class in the referee"
ROUNDS = 8


def cpu_seconds() -> float:
    children = psutil.Process().children(recursive=True)
    return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in children)


def plan_for(bot: str) -> Plan:
    return plan_from_json({"teams": [bot], "games": 1_000_000, "seed": "moves"})


def ways(stack: ExitStack) -> dict[str, Callable[[range], Iterable[Played]]]:
    plan, bots = plan_for(BOTS["class"]), {BOTS["class"]: FirstBot()}
    found = {YARDSTICK: lambda deals: [play_game(plan, deal, bots) for deal in deals]}
    for kind, bot in BOTS.items():
        for sandboxed in (False, True):
            runner = stack.enter_context(closing(Runner()))
            local_bots = {bot: LocalBot(bot, identity(bot), sandboxed=sandboxed)}
            name = f"{kind} in {'the sandbox' if sandboxed else 'a child'}"
            found[name] = partial(runner.play, plan_for(bot), local_bots)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400)
    size = max(1, parser.parse_args().games // ROUNDS)
    seconds, moves = Counter(), Counter()
    with ExitStack() as stack:
        every_way = ways(stack)
        # All take turns on the same deals. The first round only starts the processes.
        for turn in range(1 + ROUNDS):
            for name, play in every_way.items():
                before, games = cpu_seconds(), list(play(range(turn * size, (turn + 1) * size)))
                if turn:
                    seconds[name] += cpu_seconds() - before
                    seats = (seat for game in games for seat in orjson.loads(game.result)["seats"])
                    moves[name] += sum(seat["moves"] for seat in seats)
    cost = {name: 1000 * seconds[name] / moves[name] for name in seconds}
    for name, each in cost.items():
        print(f"{name:24}{each:.3f} ms a move, {each / cost[YARDSTICK]:.2f} times the yardstick")


if __name__ == "__main__":
    main()
