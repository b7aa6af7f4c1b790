"""Whether the planner wins as often as it says it will.

It replays a tournament's games and asks for the chance at one decision of each, picked at random,
so that the samples are independent. Only odd deals count: `Planner.edge` was fitted on even ones.

Run: python -m benchmarks.planner_calibration DIR/games.jsonl [MOST_GAMES]
"""

import json
import sys
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any

from scipy.stats import binomtest

from fourcures_bots.planner.bot import Planner
from fourcures_engine.game import Game

EDGES = (0, 0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99, 1)


def estimate(planner: Planner, record: dict[str, Any], rng: Random) -> float | None:
    """The move is picked without regard to the game's length, which would betray its result."""
    number = rng.randrange(150)
    if number >= len(record["moves"]):
        return None
    game = Game(**record["options"])
    for move in record["moves"][:number]:
        game.play(move["seat"], move["command"])
    return planner.explain(game.view(game.waiting_for[0]), rng).win_chance


def report(samples: list[tuple[float, bool]]) -> None:
    bins = defaultdict(list)
    for chance, won in samples:
        bins[next(edge for edge in pairwise(EDGES) if chance <= edge[1])].append((chance, won))
    print("| Said | Games | Mean said | Won (95% interval) |\n|---|---|---|---|")
    error = 0.0
    for (low, high), members in sorted(bins.items()):
        said, wins = fmean(chance for chance, _ in members), sum(won for _, won in members)
        interval = binomtest(wins, len(members)).proportion_ci(method="wilson")
        rate = f"{wins / len(members):.1%} ({interval.low:.1%} to {interval.high:.1%})"
        print(f"| {low:.0%} to {high:.0%} | {len(members):,} | {said:.1%} | {rate} |")
        error += abs(said * len(members) - wins) / len(samples)
    base = fmean(won for _, won in samples)
    brier = fmean((chance - won) ** 2 for chance, won in samples)
    print(f"Mean gap {error:.1%}; Brier score {brier:.3f}, against {base * (1 - base):.3f} blind")


def _is_held_out(game: dict[str, Any]) -> bool:
    return bool(game["team"] == "planner" and game["deal"] % 2)


def main(games_file: str, most: str = "1000000") -> None:
    planner, rng = Planner(), Random(0)
    with Path(games_file).open(encoding="utf-8") as lines:
        games = [line for line in lines if _is_held_out(json.loads(line))]
    samples = []
    for line in rng.sample(games, min(int(most), len(games))):
        record = json.loads(line)["record"]
        if (chance := estimate(planner, record, rng)) is not None:
            samples.append((chance, record["status"] == "won"))
    report(samples)


if __name__ == "__main__":
    main(*sys.argv[1:])
