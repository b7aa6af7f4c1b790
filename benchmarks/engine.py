"""Random legal play through `Game`: four seats, moves listed at every step, set-up included."""

import random
import statistics
import time

from benchmarks.yardstick import yardstick
from fourcures_engine.game import Game
from fourcures_engine.rules.book import ACTIONS

TARGET = 1340
ROUNDS, GAMES = 5, 400


def play_round(number: int) -> tuple[float, float]:
    """Moves per Y, and of those, the ones that spend an action."""
    rng, played = random.Random(number), []
    started = time.process_time()
    for deal in range(GAMES):
        game = Game(seats=4, seed=f"speed-{number}-{deal}")
        while game.waiting_for:
            seat = game.waiting_for[0]
            command = rng.choice(game.legal(seat))
            game.play(seat, command)
            played.append(type(command))
    ys = (time.process_time() - started) / yardstick()
    return len(played) / ys, sum(kind in ACTIONS for kind in played) / ys


def main() -> None:
    moves, actions = zip(*map(play_round, range(ROUNDS)), strict=True)
    print(f"Y = {yardstick() * 1000:.1f} ms; median of {ROUNDS} rounds of {GAMES} games")
    print(f"{statistics.median(moves):,.0f} moves per Y (target: more than {TARGET:,})")
    print(
        f"{statistics.median(actions):,.0f} per Y if events, passes and answers count for nothing"
    )


if __name__ == "__main__":
    main()
