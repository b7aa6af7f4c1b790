"""Whether the planner wins as often as it says it will, at each kind of table.

It replays tournaments' games and asks for the chance at decisions picked at random. With `--fit`
it prints the numbers for `planner/chances.py` instead: fit and check on games of different seeds.
For tables where some hands are hidden, seat this file's `Reserved` beside `planner`.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import click
import numpy as np
from scipy.optimize import minimize
from scipy.special import logit

from fourcures_bots.bot import without_says
from fourcures_bots.planner import chances
from fourcures_bots.planner.bot import DeepPlanner, FastPlanner, Planner
from fourcures_engine.game import Game
from fourcures_sim.model.seating import players_in

EDGES = (0, 0.2, 0.4, 0.6, 0.8, 0.9, 1)
SHARE_ASKED = 0.06
RESAMPLES = 1000
PLANNERS = {"planner": Planner, "planner-fast": FastPlanner, "planner-deep": DeepPlanner}


class Reserved(Planner):
    """A planner that keeps its hand to itself, as a person may."""

    shows_hand = False


class Estimate(NamedTuple):
    game: int
    said: float
    won: bool
    turns: float
    hidden_turns: float
    listening_turns: float
    raw: float
    """The search's own log-odds."""


def estimates(
    planner: Planner, number: int, record: dict[str, Any]
) -> Iterator[tuple[tuple[str, str], Estimate]]:
    """Each decision is as likely to be picked, whatever the game's length says of its result."""
    game, rng, won = Game.from_record(record, 0), Random(number), record["status"] == "won"
    has_listeners = any(move["command"].get("kind") == "listening" for move in record["moves"])
    players = players_in(game.view(0))
    for move in record["moves"]:
        decides = move["seat"] in players and move["command"]["type"] not in ("say", "show_hand")
        if decides and rng.random() < SHARE_ASKED:
            view = without_says(game.view(move["seat"]))
            said = planner.explain(view, rng).win_chance
            assert said is not None
            odds = logit(said) - chances.shift(view, planner.handicap)
            raw = odds / chances.correction_for(view).slope
            estimate = Estimate(number, said, won, *chances.turns_to_come(view), raw)
            table = "beside listeners" if has_listeners else chances.table_of(view)
            yield (chances.family_at(view), table), estimate
        game.play(move["seat"], move["command"])


def fit(family: str, table: str, found: list[Estimate], bot: str) -> None:
    """A logistic regression. Other tables and planners build on a family's line: fit that first."""
    _, _, won, turns, hidden, listening, raw = np.array([e for e in found if 0 < e.said < 1]).T
    line = chances.BY_FAMILY[family]

    def numbers(free: Any) -> Any:
        if bot != "planner":
            return np.array([line.slope, line.per_turn - free[1], 0, 0])
        if table in chances.WITH_HIDDEN_HANDS:
            return np.array([free[0] * line.slope, line.per_turn, free[1], 0])
        if table == "beside listeners":
            return np.array([line.slope, line.per_turn, 0, free[1]])
        return np.array([*free, 0, 0])

    def surprise(free: Any) -> float:
        odds = numbers(free) @ [raw, turns, hidden, listening]
        return float(np.logaddexp(0, (1 - 2 * won) * odds).mean())

    first, second = minimize(surprise, [1.0, 0.0]).x
    print(f"{family}, {table}: ({first:.3f}, {second:.3f})")


def report(family: str, table: str, found: list[Estimate]) -> None:
    games = len({each.game for each in found})
    print(f"\n{family}, {table}: {len(found):,} estimates in {games:,} games")
    print("| Said | Estimates | Mean said | Won (95% interval) |\n|---|---|---|---|")
    gap = 0.0
    for low, high in pairwise(EDGES):
        if members := [each for each in found if low < max(each.said, 1e-9) <= high]:
            gap += abs(sum(each.said - each.won for each in members)) / len(found)
            print(_row(f"{low:.0%} to {high:.0%}", members))
    print(_row("All", found), f"\nMean gap {gap:.1%}")


def _row(name: str, members: list[Estimate]) -> str:
    """Estimates in one game share its result, so the interval comes from resampling games."""
    game, said, won, *_ = np.array(members).T
    _, place = np.unique(game, return_inverse=True)
    wins, counts = np.bincount(place, won), np.bincount(place)
    drawn = np.random.default_rng(0).integers(len(wins), size=(RESAMPLES, len(wins)))
    low, high = np.quantile(wins[drawn].sum(1) / counts[drawn].sum(1), [0.025, 0.975])
    rate = f"{won.mean():.1%} ({100 * low:.1f} to {100 * high:.1f})"
    return f"| {name} | {len(members):,} | {said.mean():.1%} | {rate} |"


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--fit", "fits", is_flag=True, help="For another planner it gives (1, handicap).")
@click.option("--bot", type=click.Choice(list(PLANNERS)), default="planner", help="Who played.")
def main(files: tuple[Path, ...], fits: bool, bot: str) -> None:
    lines = [line for file in files for line in file.read_bytes().splitlines()]
    planner, by_table = PLANNERS[bot](), defaultdict(list)
    for number, line in enumerate(lines):
        for kind, estimate in estimates(planner, number, json.loads(line)["record"]):
            by_table[kind].append(estimate)
    for kind, found in sorted(by_table.items()):
        if fits:
            fit(*kind, found, bot)
        else:
            report(*kind, found)


if __name__ == "__main__":
    main()
