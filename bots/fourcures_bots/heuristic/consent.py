"""Answering a teammate's request."""

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import COLOR_OF

from .reasons import Move, because
from .team import Team

_TAKING = ("take_card", "acquire_card")


def answer(team: Team) -> Move:
    """Trusts a teammate, unless that one cannot see what the request would break up."""
    proposal = team.view.proposal
    if proposal and proposal.command.type in _TAKING and not team.view.seats[team.me].hand_open:
        color = COLOR_OF[vars(proposal.command)["card"]]
        if color in team.uncured and team.lacking(team.me, color) <= 1:
            return Move(cmd.Decline(), because("nearer_myself", color=color))
    return Move(cmd.Accept(), because("board.trust"))
