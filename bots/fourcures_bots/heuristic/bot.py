"""The heuristic's answer in each phase."""

from collections.abc import Iterable
from random import Random

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import COLOR_OF
from fourcures_engine.core.view import View

from ..bot import Advice, Bot
from . import event_cards
from . import weights as w
from .agenda import next_action
from .team import Team


class Heuristic(Bot):
    """Needs no chance: the same view always gets the same move."""

    def choose(self, view: View, rng: Random) -> cmd.Command:
        return self.explain(view, rng).command

    def explain(self, view: View, rng: Random) -> Advice:
        match view.phase:
            case "actions":
                return next_action(Team(view))
            case "discard":
                return _discard(Team(view))
            case "consent":
                return _consent(view)
            case "forecast":
                return event_cards.arrange(view)
        played = _first_legal(view, event_cards.in_a_window(view))
        return played or Advice(cmd.Pass(), "The event cards will do more good later.")


def _discard(team: Team) -> Advice:
    # Of equal cards, the one far away is the least likely to be handed over or built with.
    steps = team.distances.steps(team.here)
    card = min(team.price, key=lambda card: (team.price[card], -steps[card]))
    if team.price[card] > w.EVENT_CARD_IN_HAND * team.future:
        played = _first_legal(team.view, event_cards.to_make_room(team))
        if played:
            return played
    return Advice(cmd.Discard(card), "It is the card that brings the team least near to a cure.")


def _consent(view: View) -> Advice:
    """Trusts a teammate, unless that one cannot see what the request would break up."""
    command = view.proposal.command if view.proposal else None
    if isinstance(command, cmd.TakeCard) and not view.seats[command.seat].hand_open:
        team, color = Team(view), COLOR_OF[command.card]
        if color in team.uncured and team.lacking(team.me, color) <= 1:
            return Advice(cmd.Decline(), f"This hand is too near to curing {color} to lose a card.")
    return Advice(cmd.Accept(), "A teammate who asks has a plan.")


def _first_legal(view: View, options: Iterable[Advice]) -> Advice | None:
    return next((advice for advice in options if advice.command in view.legal), None)
