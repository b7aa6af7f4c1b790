"""The solo game: the CDC's one action, and ending the turn where that action can do most."""

from collections.abc import Iterator, Mapping

from fourcures_engine.content.in_the_lab import commands as lab
from fourcures_engine.content.on_the_brink import commands as brink
from fourcures_engine.content.on_the_brink.purple import PURPLE
from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import COLOR_OF, City, Color
from fourcures_engine.core.view import View
from fourcures_engine.rules.installed import ROLES

from .. import weights as base
from ..agenda import Agenda
from ..brink import purple
from ..brink.event_cards import role_gain
from ..errand import Errand
from ..playbook import Playbook, Use
from ..reasons import Move, because
from ..team import Team
from . import research
from . import weights as w
from .team import CDC, LabTeam


def move(view: View, playbook: Playbook) -> Move:
    team = LabTeam(view)
    uses = [*_discoveries(team), *_at_station(team, team.here), _draw(team), *_step(team, playbook)]
    legal = [use for use in uses if use.worth > 0 and use.move.command in view.legal]
    idle = Use(0, Move(cmd.EndActions(), because("board.idle")))
    return playbook.event_card(team, []) or max(legal, key=lambda u: u.worth, default=idle).move


def errands(team: Team) -> Iterator[Errand]:
    if team.view.cdc is None or team.view.step != "actions" or not isinstance(team, LabTeam):
        return
    for station in team.view.stations:
        worth = w.EXCHANGE * max([use.worth for use in _at_station(team, station)], default=0)
        why = because("cdc.station", city=station)
        yield Errand(worth, station, None, why, "cdc", 0, ends_turn=True)


def _discoveries(team: LabTeam) -> Iterator[Use]:
    if team.view.lab:
        yield from (Use(w.LAB_ACTION, move) for move in research.work(team, CDC))
        return
    for color in team.uncured:
        if not team.lacking(CDC, color):
            cure = cmd.Cure(color, tuple(team.sets[CDC][color][: team.cure_price(CDC, color)]))
            yield Use(base.WINNING_CURE, Move(cure, because("cdc.cure", color=color)))
    if team.view.diseases.get(PURPLE) == "active" and (found := team.purple_cure(CDC)):
        worth = purple.cure_worth(team, [team.prices(CDC)[card] for card in found.cards])
        yield Use(worth, Move(found, because("cdc.cure", color=PURPLE)))


def _at_station(team: LabTeam, station: City) -> Iterator[Use]:
    for role in team.view.unused_roles:
        move = Move(lab.Reassign(role), because("role", role=role))
        yield Use(w.SOLO_ROLE * role_gain(team, role), move)
    given = COLOR_OF[station]
    for give in team.sets[CDC][given][:1]:
        for taken, cards in team.sets[team.me].items():
            if cards and taken != given:
                gain = _gain(team, given, {team.me: 1, CDC: -1})
                gain += _gain(team, taken, {team.me: -1, CDC: 1})
                yield Use(gain, Move(lab.Exchange(give, cards[0]), because("cdc.exchange")))


def _draw(team: LabTeam) -> Use:
    """The card would otherwise be the seat's, so the CDC draws only where it has more use."""
    gain = 0.0
    for color in team.uncured:
        chance = (team.in_play(color) - team.held(color)) / max(1, team.view.player_deck_size)
        gain += chance * (_gain(team, color, {CDC: 1}) - _gain(team, color, {team.me: 1}))
    return Use(gain if team.turns_left > 1 else 0, Move(brink.DrawCard(), because("cdc.draw")))


def _step(team: LabTeam, playbook: Playbook) -> Iterator[Use]:
    """The first move of the seat's next turn, if that starts by road."""
    agenda = Agenda(team, playbook.errands(team), ROLES[team.role].actions + 1)
    start = next(agenda.starts(), None)
    if start and start.route.via != team.here:
        step = team.distances.first_step(team.here, start.route.via)
        yield Use(w.CDC_STEP, Move(step, start.errand.why))


def _gain(team: LabTeam, color: Color, cards: Mapping[int, int]) -> float:
    """What it does to a color's best hand if the hands get so many more of its cards."""
    if color not in team.uncured:
        return 0
    after = min(max(0, team.lacking(hand, color) - cards.get(hand, 0)) for hand in team.hands)
    return base.hand_worth(after) - base.hand_worth(team.fewest_lacking(color))
