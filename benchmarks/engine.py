"""Random legal play through `Game`: four seats, moves listed at every step, set-up included.

Rounds are about as long as Y and alternate with it, so that both meet the same noise.
"""

import random
import statistics
import time

from benchmarks.yardstick import yardstick
from fourcures_engine.game import Game

ROUNDS, GAMES = 100, 30


def moves_per_y(round_number: int) -> float:
    rng, moves = random.Random(round_number), 0
    started = time.process_time()
    for deal in range(GAMES):
        game = Game(seats=[{}] * 4, seed=f"speed-{round_number}-{deal}")
        while game.waiting_for:
            seat = game.waiting_for[0]
            game.play(seat, rng.choice(game.legal(seat)))
            moves += 1
    return moves / (time.process_time() - started) * yardstick(repeats=1)


def main() -> None:
    low, median, high = statistics.quantiles(map(moves_per_y, range(ROUNDS)))
    print(f"Y = {yardstick() * 1000:.1f} ms; {ROUNDS} rounds of {GAMES} games")
    print(f"{median:,.0f} moves per Y (quartiles {low:,.0f} to {high:,.0f})")


if __name__ == "__main__":
    main()
