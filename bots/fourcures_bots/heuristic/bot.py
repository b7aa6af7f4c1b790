"""The heuristic's answer in each phase."""

from random import Random

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.view import View

from ..bot import Advice, Bot
from ..talk.announcing import announced
from ..talk.rehearsal import rehearse
from . import brink, consent, event_cards, lab
from .actions import next_action
from .cures import cure_errands
from .discarding import discard
from .listening import claims_kept, planned_step
from .playbook import Playbook
from .reasons import Move, because, first_legal
from .team import Team
from .treating import treat_errands
from .upkeep import upkeep_errands

_BASE = Playbook(Team, (cure_errands, treat_errands, upkeep_errands))
_ON_THE_BRINK = _BASE.extended(brink.PLAYBOOK)
_IN_THE_LAB = _ON_THE_BRINK.extended(lab.PLAYBOOK)


class Heuristic(Bot):
    """Needs no chance: the same view always gets the same move."""

    def choose(self, view: View, rng: Random) -> cmd.Command:
        return _move(view).command

    def explain(self, view: View, rng: Random) -> Advice:
        move = _move(view)
        if brink.is_terrorist(view):
            return Advice(move.command, why=move.why)
        if view.phase != "actions":
            aloud = _playbook(view).team(view).aloud(move.why)
            return Advice(move.command, why=move.why, aloud=aloud)
        turn = rehearse(view, lambda seen: move.command if seen is view else _own_move(seen))
        aloud, asides = announced(view, turn, claims_kept(_playbook(view).team(view)))
        return Advice(
            move.command, None, None, turn.commands, move.why, aloud, turn.commands, asides
        )


def _own_move(view: View) -> cmd.Command | None:
    """None in a window, where what it does hangs on what others do first."""
    return None if view.phase == "before_draw" else _move(view).command


def _playbook(view: View) -> Playbook:
    if "in_the_lab" in view.options.expansions:
        return _IN_THE_LAB
    return _ON_THE_BRINK if view.options.expansions else _BASE


def _move(view: View) -> Move:
    if brink.is_terrorist(view):
        return brink.terrorist_move(view)
    playbook = _playbook(view)
    if any(signal.steps for signal in view.signals) and (step := planned_step(playbook.team(view))):
        return step
    own_answer = playbook.answers.get(view.phase or "")
    free_moves = (move for rule in playbook.free_moves for move in rule(view))
    if move := first_legal(view, free_moves) or (own_answer and own_answer(view, playbook)):
        return move
    match view.phase:
        case "actions":
            team = playbook.team(view)
            errands = playbook.errands(team)
            return playbook.event_card(team, errands) or next_action(team, errands)
        case "discard":
            return discard(playbook.team(view), playbook)
        case "consent":
            return consent.answer(playbook.team(view))
        case "forecast":
            return event_cards.arrange(view)
    played = first_legal(view, event_cards.in_a_window(view))
    if not played and any(view.phase in tactic.phases for tactic in playbook.tactics.values()):
        played = playbook.event_card(playbook.team(view), [])
    return played or Move(cmd.Pass(), because("later"))
