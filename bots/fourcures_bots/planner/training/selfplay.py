"""Whole games inside the compiled model, and the samples that they give the network."""

from fourcures_sim.model.chance import end_stage, run_to_decision
from fourcures_sim.model.dealing import Deal, set_up
from fourcures_sim.model.queries import turns_left
from fourcures_sim.model.state import ACTING, DRAWING, INFECTING, PLAYING, WON, State
from fourcures_sim.native.bits import count, lowest
from fourcures_sim.native.jit import compiled, entry_point
from fourcures_sim.native.records import Record, Row

from ..compiling import CACHE
from ..search.lookahead import decide
from ..search.plans import propose
from ..search.playing import deciders, follow_plan, look
from ..search.workspace import Workspace
from .luck import draw_and_measure
from .samples import GROUP, Sample, write_sample, write_views

_MOST_GROUPS = 64
MAX_SAMPLES_A_GAME = 64 + GROUP * _MOST_GROUPS


class Match(Record):
    """A game to play, and how it went."""

    deal: Deal
    luck: int
    last_turn: int  # stop at the start of the turn with so many left; 0 plays to the end
    won: int
    cures: int
    groups: int  # of samples of a view
    state: State
    seen: State  # as the deciding seat sees it


@entry_point(CACHE)
def play_matches(
    workspace: Workspace, matches: Row[Match], samples: Row[Sample], decay: float
) -> int:
    """Play each match, write its samples with TD(`decay`) targets, and return their number.

    The targets rest on the critic, which sees every hand and so knows how lucky each draw was.
    """
    critic = workspace.critic if workspace.evaluator.one_view else workspace.evaluator
    written = 0
    for index in range(len(matches)):
        match = matches[index]
        state = match.state
        set_up(state, match.deal, match.luck)
        first = written
        while state.status == PLAYING and not _is_stopped(match):
            written = _play_stage(workspace, match, samples, written)
            settled = state.stage in (DRAWING, INFECTING) and state.status == PLAYING
            if settled and turns_left(state) and workspace.evaluator.use_network:
                write_sample(critic, state, samples[written])
                samples[written].luck = draw_and_measure(critic, state, workspace.future)
                written += 1
            elif state.status == PLAYING:
                run_to_decision(state)
        match.won, match.cures = state.status == WON, count(state.cured)
        target = 1.0 * match.won
        for place in range(written - 1, first - 1, -1):
            sample = samples[place]
            if not sample.of_view:
                estimate, sample.chance = sample.chance, target - sample.luck
                target = decay * sample.chance + (1 - decay) * estimate
    return written


@entry_point(CACHE)
def mean_best_chance(workspace: Workspace, matches: Row[Match]) -> float:
    """How good the network finds the best plan that the search proposes in stopped games."""
    summed = 0.0
    for index in range(len(matches)):
        match = matches[index]
        look(match.seen, match.state, match.state.active)
        propose(workspace, match.seen, workspace.breadth, workspace.plans)
        summed += workspace.plans.items[0].chance
    return summed / max(1, len(matches))


@compiled
def _is_stopped(match: Match) -> bool:
    return match.state.stage == ACTING and 0 < turns_left(match.state) <= match.last_turn


@compiled
def _play_stage(workspace: Workspace, match: Match, samples: Row[Sample], written: int) -> int:
    """Ask for decisions until everybody who has one passes. Returns the new `written`."""
    state = match.state
    passed = 0
    while state.status == PLAYING:
        waiting = deciders(state) & ~passed
        if not waiting:
            end_stage(state)
            break
        look(match.seen, state, lowest(waiting))
        plan = workspace.plans.items[decide(workspace, match.seen)]
        if workspace.evaluator.one_view and match.groups < _MOST_GROUPS:
            is_written = write_views(workspace, state, samples, written)
            match.groups += is_written
            written += GROUP * is_written
        passed |= follow_plan(state, match.seen, plan) << lowest(waiting)
    return written
