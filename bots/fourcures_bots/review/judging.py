"""What a move or a plan cost, from the view of the seat that made it and nothing else."""

import functools
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.requests import DeclinedProposal
from fourcures_engine.core.view import View
from fourcures_sim.model.from_command import move_for

from ..planner.bot import WORTH_NAMING, Planner, obvious_command
from ..planner.chances import honest
from ..planner.searcher import Searcher

# Two moves meet the same few futures; if one seems clearly worse, they meet many more.
_FEW, _MANY = 16, 96
_WORTH_A_CLOSER_LOOK = 0.015


class Verdict(NamedTuple):
    cost: float
    better: tuple[cmd.Command, ...]
    """The best plan; none if the cost is too small to say which."""


_NO_FAULT = Verdict(0.0, ())


def chance_in(view: View) -> float:
    return honest(_searcher().best(view).chance, view)


def judge(view: View, played: cmd.Command) -> Verdict:
    """One move that is no part of a plan. A refusal is judged against granting the request."""
    if isinstance(played, cmd.Decline):
        return _judge_refusal(view)
    if view.you not in view.waiting_for:
        return _judge_out_of_turn(view, played)
    if view.phase == "consent":
        return _NO_FAULT
    best = obvious_command(view) or _searcher().best(view).plan[0]
    if move_for(best, view) == move_for(played, view):
        return _NO_FAULT
    return _compare(view, best, view, played)


def judge_plan(
    views: Sequence[View], played: Sequence[cmd.Command], made: Collection[cmd.Command]
) -> tuple[int, Verdict]:
    """Actions made on the same knowledge, by where they lead, and the first that went astray.

    `made` has all of the seat's commands in that turn, of which none is called the better one.
    """
    best = _searcher().best(views[0], whole_turn=True).plan
    if best[: len(played)] == tuple(played):
        return 0, _NO_FAULT
    whole = _compare(views[0], best[0], views[-1], played[-1])
    if whole.cost < WORTH_NAMING or not _is_news(whole.better, made):
        return 0, Verdict(whole.cost, ())
    verdicts = [judge(seen, command) for seen, command in zip(views, played, strict=True)]
    new = [n for n, verdict in enumerate(verdicts) if _is_news(verdict.better[:1], made)]
    if new and (worst := verdicts[place := max(new, key=lambda n: verdicts[n].cost)]).cost:
        return place, Verdict(whole.cost, worst.better)
    pairs = zip(played, whole.better, strict=False)
    place = min(len([*takewhile(lambda pair: pair[0] == pair[1], pairs)]), len(played) - 1)
    return place, Verdict(whole.cost, whole.better[place:])


def _is_news(plan: Sequence[cmd.Command], made: Collection[cmd.Command]) -> bool:
    return any(command not in made for command in plan)


def _judge_refusal(view: View) -> Verdict:
    """The proposer's choice, as it looks with the cards that the refusing seat can see."""
    proposal = view.proposal
    assert proposal is not None and view.you is not None
    if view.step != "actions" or proposal.seat != view.active or not _sees_cards_of(view):
        return _NO_FAULT
    asking = replace(view, you=view.active, phase="actions", waiting_for=(view.active,), legal=())
    refusal = DeclinedProposal(proposal.seat, proposal.command, view.you)
    refused = replace(asking, declined_this_turn=(*view.declined_this_turn, refusal))
    instead = _searcher().best(refused).plan[0]
    return Verdict(_compare(asking, proposal.command, refused, instead).cost, (cmd.Accept(),))


def _sees_cards_of(view: View) -> bool:
    """Without the proposer's hand there is no telling what its request is for."""
    return view.seats[view.active].hand is not None


def _judge_out_of_turn(view: View, played: cmd.Command) -> Verdict:
    """An event card, against leaving the game as it was."""
    if view.phase != "actions":
        return _NO_FAULT
    undisturbed = _searcher().best(view).plan[0]
    return Verdict(_compare(view, undisturbed, view, played).cost, (cmd.Pass(),))


def _compare(view: View, best: cmd.Command, other_view: View, played: cmd.Command) -> Verdict:
    for samples in (_FEW, _MANY):
        better = _searcher().after(view, best, samples)
        actual = _searcher().after(other_view, played, samples)
        cost = honest(better.chance, view) - honest(actual.chance, view)
        if cost < _WORTH_A_CLOSER_LOOK:
            break
    return Verdict(max(0.0, cost), better.plan)


@functools.cache
def _searcher() -> Searcher:
    return Searcher(Planner.effort, Planner.guessing_effort)
