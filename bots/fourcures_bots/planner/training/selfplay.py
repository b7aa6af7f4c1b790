"""Whole games inside the compiled model, and the samples that they give the network.

At each decision a few plans meet the same draws, and each is worth what the next turn then makes
of it. What they differ by is mostly their own doing, since they share their luck.
"""

import math

from fourcures_sim.model.chance import end_stage, run_to_decision
from fourcures_sim.model.dealing import Deal, set_up
from fourcures_sim.model.queries import turns_left
from fourcures_sim.model.state import ACTING, PLAYING, WON, State
from fourcures_sim.native.bits import fraction, lowest, members, mix
from fourcures_sim.native.jit import compiled, entry_point
from fourcures_sim.native.records import Record, Row, copy

from ..compiling import CACHE
from ..search.evaluation import settle
from ..search.plans import propose
from ..search.playing import (
    deciders,
    finish_stage,
    follow_plan,
    has_news_due,
    look,
    play_turns,
    turns_worth,
)
from ..search.workspace import Workspace
from .samples import Group, add_sample, best_and_others
from .views import write_views

GROUPS_A_GAME = 400  # room for so many; a game that had more would leave the rest unwritten
_RANKS_OF_VIEWS = (6, 16, 48)  # a group of views is drawn from each of these many best plans
_EVEN_ENOUGH = 0.2  # the deviation of a game's result, below which fewer plans are compared


class Match(Record):
    """A game to play, and how it went."""

    deal: Deal
    luck: int
    last_turn: int  # stop at the start of the turn with so many left; 0 plays to the end
    state: State
    seen: State  # as the deciding seat sees it
    branch: State  # where another plan would have led
    written: int  # groups
    rated: int  # the groups whose first plan, the one played, has been given its chance


@entry_point(CACHE)
def play_matches(workspace: Workspace, matches: Row[Match], groups: Row[Group]) -> int:
    """Play each match, write its groups, and return their number."""
    written = 0
    for index in range(len(matches)):
        match = matches[index]
        state = match.state
        set_up(state, match.deal, match.luck)
        match.written = match.rated = written
        while state.status == PLAYING and not _is_stopped(match):
            _play_stage(workspace, match, groups, written + GROUPS_A_GAME)
            if state.status == PLAYING:
                run_to_decision(state)
        _rate_played(match, groups, match.written, 1.0 * (state.status == WON))
        written = match.written
    return written


@compiled
def _is_stopped(match: Match) -> bool:
    return match.state.stage == ACTING and 0 < turns_left(match.state) <= match.last_turn


@compiled
def _play_stage(workspace: Workspace, match: Match, groups: Row[Group], room: int) -> None:
    """As `finish_stage`, with samples of the first decision."""
    state, plans, earlier = match.state, workspace.plans, match.written
    one_view = workspace.evaluator.one_view
    seats, is_turn = deciders(state, one_view), state.stage == ACTING
    if not seats:
        end_stage(state)
        return
    seat = lowest(seats)
    look(match.seen, state, seat, one_view)
    propose(workspace, match.seen, workspace.breadth, plans)
    key = mix(mix(state.luck, state.deck_size), state.stage)
    if match.written + len(_RANKS_OF_VIEWS) < room and (is_turn or plans.length > 1):
        for ranks in _RANKS_OF_VIEWS:
            if one_view and (is_turn or ranks == _RANKS_OF_VIEWS[0]):
                write_views(workspace, state, groups[match.written], ranks, mix(key, ranks))
                match.written += groups[match.written].size > 0
        _compare_plans(workspace, match, groups[match.written], seat, key)
        match.written += groups[match.written].size > 0
    passed = follow_plan(state, match.seen, plans.items[0]) << seat
    finish_stage(workspace, state, passed, plans)
    if is_turn:
        _rate_played(match, groups, earlier, turns_worth(workspace, state, plans))


@compiled
def _compare_plans(workspace: Workspace, match: Match, group: Group, seat: int, key: int) -> None:
    """The best plan comes first, and the game itself will tell its chance."""
    plans, branch = workspace.plans, match.branch
    critic = workspace.critic if workspace.evaluator.one_view else workspace.evaluator
    chance = plans.items[0].chance
    is_compared = fraction(key) * _EVEN_ENOUGH < math.sqrt(chance * (1 - chance))
    group.size = 0
    for rank in members(best_and_others(plans.length if is_compared else 1, key)):
        copy(branch, match.state)
        passed = follow_plan(branch, match.seen, plans.items[rank]) << seat
        finish_stage(workspace, branch, passed, workspace.later_plans)
        # The network has to judge a plan before its news is out, so it learns it so.
        end = plans.items[rank].state if has_news_due(plans.items[rank].state) else branch
        if end.status != PLAYING or not turns_left(end):
            if rank == 0:
                return
            continue
        copy(workspace.future, end)
        settle(workspace.future)
        add_sample(group, critic, workspace.future)
        if rank:
            group.chance[group.size - 1] = play_turns(workspace, branch, 1)


@compiled
def _rate_played(match: Match, groups: Row[Group], end: int, chance: float) -> None:
    for index in range(match.rated, end):
        if not groups[index].of_view:
            groups[index].chance[0] = chance
    match.rated = end


@entry_point(CACHE)
def mean_best_chance(workspace: Workspace, matches: Row[Match]) -> float:
    """How good the network finds the best plan that the search proposes in stopped games."""
    summed = 0.0
    for index in range(len(matches)):
        match = matches[index]
        look(match.seen, match.state, match.state.active, workspace.evaluator.one_view)
        propose(workspace, match.seen, workspace.breadth, workspace.plans)
        summed += workspace.plans.items[0].chance
    return summed / max(1, len(matches))
