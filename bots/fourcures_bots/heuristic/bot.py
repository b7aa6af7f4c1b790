"""The heuristic's answer in each phase."""

from collections.abc import Iterable
from random import Random

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import COLOR_OF
from fourcures_engine.core.view import View

from ..bot import Advice, Bot
from . import event_cards
from . import weights as w
from .actions import next_action
from .cures import cure_errands
from .reasons import Move, because
from .team import Team
from .upkeep import upkeep_errands


class Heuristic(Bot):
    """Needs no chance: the same view always gets the same move."""

    shows_hand = True

    def choose(self, view: View, rng: Random) -> cmd.Command:
        return _move(view).command

    def explain(self, view: View, rng: Random) -> Advice:
        move = _move(view)
        return Advice(move.command, why=move.why, aloud=move.unheeded or Team(view).aloud(move.why))


def _move(view: View) -> Move:
    match view.phase:
        case "actions":
            team = Team(view)
            return next_action(team, [*cure_errands(team), *upkeep_errands(team)])
        case "discard":
            return _discard(Team(view))
        case "consent":
            return _consent(view)
        case "forecast":
            return event_cards.arrange(view)
    played = _first_legal(view, event_cards.in_a_window(view))
    return played or Move(cmd.Pass(), because("later"))


def _discard(team: Team) -> Move:
    # Of equal cards, the one far away is the least likely to be handed over or built with.
    steps = team.distances.steps(team.here)
    card = min(team.price, key=lambda card: (team.price[card], -steps[card]))
    if team.price[card] > w.EVENT_CARD_IN_HAND * team.future:
        played = _first_legal(team.view, event_cards.to_make_room(team))
        if played:
            return played
    return Move(cmd.Discard(card), because("discard"))


def _consent(view: View) -> Move:
    """Trusts a teammate, unless that one cannot see what the request would break up."""
    command = view.proposal.command if view.proposal else None
    if isinstance(command, cmd.TakeCard) and not view.seats[command.seat].hand_open:
        team, color = Team(view), COLOR_OF[command.card]
        if color in team.uncured and team.lacking(team.me, color) <= 1:
            return Move(cmd.Decline(), because("nearer_myself", color=color))
    return Move(cmd.Accept(), because("board.trust"))


def _first_legal(view: View, options: Iterable[Move]) -> Move | None:
    return next((move for move in options if move.command in view.legal), None)
