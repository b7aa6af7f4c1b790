"""Random legal play in the compiled model, every legal move listed at every step.

Run: python -m benchmarks.planner_model
"""

import time

from benchmarks.yardstick import yardstick
from fourcures_bots.planner.compiling import CACHE
from fourcures_bots.planner.search.default_policy import finish_forecast
from fourcures_engine.game import Game
from fourcures_sim.model.chance import end_stage, run_to_decision
from fourcures_sim.model.dealing import Deal, set_up
from fourcures_sim.model.effects import play
from fourcures_sim.model.from_options import deal_of
from fourcures_sim.model.listing import list_legal
from fourcures_sim.model.moves import CURE, PASS, Moves, kind_of
from fourcures_sim.model.state import INTENSIFYING, PLAYING, State
from fourcures_sim.native.bits import mix
from fourcures_sim.native.jit import entry_point
from fourcures_sim.native.records import copy

FASTEST_PUBLIC_ENGINE = 18_500  # actions per Y, in C++
LEAST_RATE = 5 * FASTEST_PUBLIC_ENGINE
GAMES = 100_000


@entry_point(CACHE)
def play_randomly(deal: Deal, blank: State, state: State, moves: Moves, games: int) -> int:
    """Four seats, set-up included. Counts actions only: no event card, discard or pass."""
    actions = dice = 0
    for game in range(games):
        copy(state, blank)
        set_up(state, deal, mix(game, 0))
        while state.status == PLAYING:
            move = PASS
            if state.stage != INTENSIFYING:
                list_legal(state, moves)
                dice = mix(dice, 1)
                move = moves.items[(dice >> 31) * moves.length >> 32]
            if move == PASS:
                end_stage(state)
                run_to_decision(state)
            else:
                play(state, move)
                actions += kind_of(move) <= CURE
            if state.forecasting:
                finish_forecast(state)
    return actions


def main() -> None:
    deal = deal_of(Game(seats=4, epidemics=4).view(0).options, [None] * 4)
    scratch = deal, State.blank(), State.blank(), Moves.blank()
    play_randomly(*scratch, 1)
    rates = []
    for _ in range(5):
        started = time.process_time()
        actions = play_randomly(*scratch, GAMES)
        rates.append(actions / (time.process_time() - started))
    unit = yardstick()
    per_unit = max(rates) * unit
    print(f"Y = {unit * 1000:.1f} ms; {max(rates):,.0f} actions a second")
    print(f"{per_unit:,.0f} actions per Y; it fails below {LEAST_RATE:,}")
    print(f"{per_unit / FASTEST_PUBLIC_ENGINE:.1f} times the fastest public engine")
    raise SystemExit(per_unit < LEAST_RATE)


if __name__ == "__main__":
    main()
