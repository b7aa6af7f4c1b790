"""Quick trials of weights and efforts, played inside the compiled model on its own deals.

Each draw's luck is taken out of a game's result: the chance after it, less the mean after other
draws. That keeps the mean and halves the variance. Figures to report come from tournaments.

Run: python -m benchmarks.planner_trials ROW GAMES [--weights FILE] [--bot NAME] [--seed N]
"""

import argparse
import time
from pathlib import Path
from typing import Any

import numpy as np

from fourcures_bots.planner.bot import DeepPlanner, FastPlanner, Planner
from fourcures_bots.planner.compiling import CACHE
from fourcures_bots.planner.search.effort import Effort, Width, make_workspace
from fourcures_bots.planner.search.lookahead import decide
from fourcures_bots.planner.search.playing import deciders, follow_plan, look, play_turns
from fourcures_bots.planner.search.workspace import Workspace
from fourcures_bots.planner.searcher import for_family
from fourcures_bots.planner.training.matches import Kind, deal
from fourcures_bots.planner.training.recipes import IN_THE_LAB, ON_THE_BRINK
from fourcures_bots.planner.training.selfplay import Match
from fourcures_bots.planner.value.shipping import shipped
from fourcures_bots.planner.value.weights import Trained
from fourcures_sim.model.chance import end_stage, run_to_decision
from fourcures_sim.model.dealing import set_up
from fourcures_sim.model.shuffling import set_spread_luck
from fourcures_sim.model.state import ACTING, DRAWING, PLAYING, WON, State
from fourcures_sim.native.bits import lowest, mix
from fourcures_sim.native.jit import compiled, entry_point
from fourcures_sim.native.records import Row, copy

_FEW, _ALL = {2: 1, 3: 1, 4: 1}, {2: 1, 3: 1, 4: 1, 5: 1}
ROWS = {
    **{f"base{n}": ("base", Kind(1, _FEW, {n: 1})) for n in (4, 5, 6)},
    **{f"silent{n}": ("silent", Kind(1, _FEW, {n: 1}, private=True)) for n in (4, 5, 6)},
    **{f"brink{n}": ("on_the_brink", Kind(1, _ALL, {n: 1}, ON_THE_BRINK)) for n in (6, 7)},
    "challenges5": (
        "challenges",
        Kind(1, _FEW, {5: 1}, (*ON_THE_BRINK, "mutation", "virulent_strain")),
    ),
    "panic": ("in_the_lab", Kind(1, {2: 1}, {4: 1}, (*IN_THE_LAB, "worldwide_panic"))),
    "lab": ("lab", Kind(1, {2: 1}, {4: 1}, (*IN_THE_LAB, "lab"))),
    "solo": ("solo", Kind(1, {1: 1}, {4: 1}, (*IN_THE_LAB, "solo"))),
    "solo_lab": ("solo_lab", Kind(1, {1: 1}, {4: 1}, (*IN_THE_LAB, "solo", "lab"))),
    "terrorist": ("terrorist", Kind(1, {2: 1}, {4: 1}, (*ON_THE_BRINK, "bio_terrorist"))),
}
BOTS = {"planner": Planner, "planner-fast": FastPlanner, "planner-deep": DeepPlanner}
_NARROW = Width(beam=(4, 2, 1), works=(6, 3, 2), more_ends=3, guesses=2)
_JUDGE = Effort(_NARROW, later=_NARROW)


@entry_point(CACHE)
def play_out(
    workspace: Workspace, judge: Workspace, matches: Row[Match], luck: Row[float], others: int
) -> None:
    for index in range(len(matches)):
        match = matches[index]
        state = match.state
        set_up(state, match.deal, match.luck)
        while state.status == PLAYING:
            if others and state.stage == DRAWING:
                luck[index] += _luck_to_come(judge, state, match.branch, others)
            run_to_decision(state)
            _play_stage(workspace, state, match.seen)


@compiled
def _luck_to_come(judge: Workspace, state: State, future: State, others: int) -> float:
    """Of the draws up to the next turn."""
    luck = 0.0
    for sample in range(-1, others):
        copy(future, state)
        if sample >= 0:
            set_spread_luck(future, mix(state.luck, state.deck_size), sample)
        luck += play_turns(judge, future, 1) * (1 if sample < 0 else -1 / others)
    return luck


@compiled
def _play_stage(workspace: Workspace, state: State, seen: State) -> None:
    passed, one_view = 0, workspace.evaluator.one_view
    while state.status == PLAYING:
        waiting = deciders(state, one_view) & ~passed
        if not waiting:
            end_stage(state)
            break
        look(seen, state, lowest(waiting), one_view)
        seen.luck, seen.epidemic_luck = 0, 0.0
        workspace.query.whole_turn = state.stage == ACTING
        plan = workspace.plans.items[decide(workspace, seen)]
        passed |= follow_plan(state, seen, plan) << lowest(waiting)


def trial(
    row: str, games: int, effort: Effort, trained: Trained, seed: int, others: int = 6
) -> Any:
    """Prints the win rate, and returns each game's result less its luck."""
    matches, luck = deal(games, [ROWS[row][1]], np.random.default_rng(seed)), np.zeros(games)
    workspaces = make_workspace(effort, trained), make_workspace(_JUDGE, trained)
    play_out(*workspaces, matches[:0], luck, others)
    started = time.process_time()
    play_out(*workspaces, matches, luck, others)
    spent, won = time.process_time() - started, matches["state"]["status"] == WON
    fair = won - luck
    print(
        f"{row}: {fair.mean():.1%} ± {fair.std() / games**0.5:.1%} ({won.mean():.1%} with luck);"
        f" {spent / games * 1000:.0f} ms a game, its measuring included",
        flush=True,
    )
    return fair


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("row", choices=ROWS)
    parser.add_argument("games", type=int)
    parser.add_argument("--weights", type=Path)
    parser.add_argument("--bot", choices=BOTS, default="planner")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    family = ROWS[given.row][0]
    trained = Trained.read(given.weights) if given.weights else shipped(family)
    effort = for_family(BOTS[given.bot].effort, family)
    trial(given.row, given.games, effort, trained, given.seed)


if __name__ == "__main__":
    main()
