"""Whether a review finds a known blunder, and how many large mistakes it sees where none was put.

Each of a tournament's planner games is reviewed as it is, and again with one blunder put in at a
random turn, after which planners play on. The blunders are chosen by rule, not by the planner.

Run: python -m benchmarks.review_blunders DIR/games.jsonl [GAMES]
"""

import json
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import fmean, median
from typing import Any

from fourcures_bots.planner.bot import Planner
from fourcures_bots.review import review
from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import COLOR_OF
from fourcures_engine.core.pieces import ACTIONS_PER_TURN
from fourcures_engine.core.view import View
from fourcures_engine.game import Game
from tests.support.playing import Playing

Json = dict[str, Any]
LARGE = (0.05, 0.1)


def break_a_set(view: View) -> cmd.Command | None:
    """Flies away with one of four or more cards of an uncured color."""
    held = Counter(COLOR_OF.get(card) for card in view.seats[view.active].hand or ())
    for command in view.legal:
        if type(command) is cmd.DirectFlight and command.pawn is None:
            color = COLOR_OF[command.to]
            if held[color] >= 4 and view.diseases[color] == "active":
                return command
    return None


def waste_a_turn(view: View) -> cmd.Command | None:
    return cmd.EndActions()


def chances_to_blunder(
    record: Json, blunder: Callable[[View], cmd.Command | None]
) -> Iterator[tuple[int, cmd.Command]]:
    game = Game.from_record(record, 0)
    for index, move in enumerate(record["moves"]):
        view = game.view(move["seat"])
        opens_turn = view.phase == "actions" and view.actions_left == ACTIONS_PER_TURN
        is_action = opens_turn and move["command"]["type"] not in ("say", "show_hand")
        if is_action and (command := blunder(view)):
            yield index, command
        game.play(move["seat"], move["command"])


def spoiled(record: Json, index: int, blunder: cmd.Command, planner: Planner) -> Json:
    game = Game.from_record(record, index)
    game.play(game.waiting_for[0], blunder)
    return Playing(game, [planner] * len(game.view().seats)).to_the_end().record()


def main(games_file: str, games: str = "100") -> None:
    lines = Path(games_file).read_bytes().splitlines()
    planner, rng = Planner(), Random(0)
    seconds, untouched = [], []
    ranks: dict[str, list[tuple[int | None, float]]] = {"break_a_set": [], "waste_a_turn": []}
    for number, line in enumerate(rng.sample(lines, int(games))):
        record, start = json.loads(line)["record"], time.process_time()
        untouched += [mistake["cost"] for mistake in review(record)["mistakes"]]
        seconds.append(time.process_time() - start)
        can_break = number % 2 and any(chances_to_blunder(record, break_a_set))
        blunder = break_a_set if can_break else waste_a_turn
        index, command = rng.choice(list(chances_to_blunder(record, blunder)))
        mistakes = review(spoiled(record, index, command, planner))["mistakes"]
        found = ((rank, m["cost"]) for rank, m in enumerate(mistakes, 1) if m["move"] == index)
        ranks[blunder.__name__].append(next(found, (None, 0.0)))
    print("| Blunder | Games | Ranked first | Ranked lower | Not listed | Median cost |")
    for name, results in ranks.items():
        first, unlisted = (sum(rank == wanted for rank, _ in results) for wanted in (1, None))
        counts = len(results), first, len(results) - first - unlisted, unlisted
        typical = 100 * median([cost for _, cost in results] or [0])
        print(f"| {name} | {' | '.join(map(str, counts))} | {typical:.1f} points |")
    for least in LARGE:
        count = sum(cost >= least for cost in untouched)
        print(f"In {games} untouched games, {count} mistakes of {100 * least:.0f} points or more")
    print(f"Seconds of CPU a review: mean {fmean(seconds):.1f}, most {max(seconds):.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
