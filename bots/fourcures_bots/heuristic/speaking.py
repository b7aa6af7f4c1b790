"""The signals that it gives: what it collects, and where a card could change hands."""

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.signals import MOST_STANDING
from fourcures_engine.rules.installed import ROLES

from .agenda import Start
from .reasons import Move, because
from .team import Team

_MOST_LACKING_TO_CLAIM = 2


def signal(team: Team, start: Start | None) -> Move | None:
    """Signals tell of its cards, so it gives none from a hand that is private."""
    view = team.view
    if not (view.says_left and view.seats[team.me].hand_open and team.mates):
        return None
    mine = [signal for signal in view.signals if signal.seat == team.me]
    if not any(signal.kind == "listening" for signal in mine):
        return Move(cmd.Say("listening"), because("board.listening"))
    claimed = [signal.color for signal in mine if signal.color in team.uncured]
    if any(
        color and team.lacking(team.me, color) > team.fewest_lacking(color) for color in claimed
    ):
        return Move(cmd.Say("never_mind"), because("plans_changed"))
    if start and (mate := start.errand.invites) is not None and _is_last_step(team, start):
        city = start.errand.city
        if not any((signal.teammate, signal.city) == (mate, city) for signal in mine):
            return Move(cmd.Say("meet", teammate=mate, city=city), start.errand.why)
    # One place stays free, so that a `meet` pushes nothing out that would be said again.
    if len(claimed) < MOST_STANDING - 1:
        for color in team.uncured:
            if color not in claimed and _is_worth_claiming(team, color):
                return Move(cmd.Say("collecting", color), because("collect", color=color))
    return None


def _is_last_step(team: Team, start: Start) -> bool:
    return start.route.steps == 0 or start.route.steps == team.view.actions_left == 1


def _is_worth_claiming(team: Team, color: str) -> bool:
    lacking = team.lacking(team.me, color)
    leads = all(lacking < team.lacking(mate, color) for mate in team.mates)
    if ROLES[team.role].parts_with_any_city_card:
        return False  # Her cards move to any hand more easily than others come to hers.
    return leads and 0 < lacking <= _MOST_LACKING_TO_CLAIM and color not in team.collectors
