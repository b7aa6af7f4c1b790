"""When On the Brink's event cards are worth playing. Special Orders serves errands, as a lift."""

from collections import Counter
from collections.abc import Iterator

from fourcures_engine.content.on_the_brink import commands as brink
from fourcures_engine.content.on_the_brink.turn_cards import BORROWED_ACTIONS
from fourcures_engine.core.board import COLOR_OF, LINKS, City
from fourcures_engine.rules.installed import ROLES

from .. import risks
from ..agenda import Agenda
from ..errand import Errand
from ..playbook import Tactic, Use
from ..reasons import Move, because
from ..team import Team
from ..treating import cube_worths
from . import weights as w

_HOSPITAL_DRIVES = 3


def _borrowed_time(team: Team, holder: int | None, errands: list[Errand]) -> Iterator[Use]:
    if errands and team.view.actions_left == 1:
        short, long = (Agenda(team, errands, 1 + more).best() for more in (0, BORROWED_ACTIONS))
        if long:
            gain = long.score - (short.score if short else 0)
            yield Use(gain, Move(brink.BorrowedTime(holder), long.errand.why))


def _travel_ban(team: Team, holder: int | None, errands: list[Errand]) -> Iterator[Use]:
    view = team.view
    if not (view.infections_drawn or view.quiet_night):
        spared = view.infection_rate - 1
        outbreaks = risks.outbreaks_to_fear(view) * spared / view.infection_rate
        worth = w.BANNED_CARD * spared * (1 + len(team.mates)) + w.OUTBREAK * outbreaks
        yield Use(worth, Move(brink.CommercialTravelBan(holder), because("board.slow_down")))


def _mobile_hospital(team: Team, holder: int | None, errands: list[Errand]) -> Iterator[Use]:
    if team.view.actions_left < _HOSPITAL_DRIVES or not team.takes_flights:
        return
    tops = {city: worths[0] for (city, _), worths in team.once(cube_worths).items()}

    def best_tour(city: City, seen: tuple[City, ...]) -> float:
        onward = [c for c in LINKS[city] if c not in seen] if len(seen) < _HOSPITAL_DRIVES else []
        return max([tops.get(c, 0) + best_tour(c, (*seen, c)) for c in onward], default=0)

    move = Move(brink.MobileHospital(holder), because("board.hospital"))
    yield Use(best_tour(team.here, ()), move)


def _new_assignment(team: Team, holder: int | None, errands: list[Errand]) -> Iterator[Use]:
    """Only for myself: a teammate's role is its own affair."""
    for role in team.view.unused_roles:
        command = brink.NewAssignment(team.me, role, holder)
        yield Use(role_gain(team, role), Move(command, because("role", role=role)))


def role_gain(team: Team, role: str) -> float:
    """What it would bring to swap my role for this one."""
    gain = (w.ROLE.get(role, 0) - w.ROLE.get(team.role, 0)) * team.future
    nearest = min([team.lacking(team.me, color) for color in team.uncured], default=2)
    seat, saved = team.view.seats[team.me], ROLES[team.role].cure_cards - ROLES[role].cure_cards
    if seat.stored or seat.samples or (nearest <= 1 and (saved < 0 or team.role == "virologist")):
        return 0
    return gain + (w.SET_MADE_WHOLE if saved > 0 and nearest == 1 else 0)


def _rapid_vaccine(team: Team, holder: int | None, errands: list[Errand]) -> Iterator[Use]:
    color = team.view.just_cured
    worths = {city: found for (city, c), found in team.once(cube_worths).items() if c == color}
    on_board = sum(map(len, worths.values()))

    def worth(command: brink.RapidVaccineDeployment) -> float:
        removed = sum(sum(worths[city][:n]) for city, n in Counter(command.cities).items())
        return removed + w.ERADICATION * (len(command.cities) == on_board)

    if uses := [c for c in team.view.legal if type(c) is brink.RapidVaccineDeployment]:
        best = max(uses, key=worth)
        yield Use(worth(best), Move(best, because("board.vaccine", color=color)))


def _reexamined_research(team: Team, holder: int | None, errands: list[Errand]) -> Iterator[Use]:
    cards = {COLOR_OF[card]: card for card in team.view.player_discard if card in COLOR_OF}
    for color in team.uncured:
        for seat in (team.me, *team.mates) if color in cards else ():
            command = brink.ReexaminedResearch(seat=seat, card=cards[color], holder=holder)
            why = because("hand_over", card=cards[color], color=color)
            yield Use(team.gain(seat, color), Move(command, why))


def _remote_treatment(team: Team, holder: int | None, errands: list[Errand]) -> Iterator[Use]:
    cubes = [(worth, pile) for pile, worths in team.once(cube_worths).items() for worth in worths]
    best = sorted(cubes, reverse=True)[:2]
    piles = sorted(pile for _, pile in best)
    if piles:
        command = brink.RemoteTreatment(tuple(brink.Cube(*pile) for pile in piles), holder)
        why = because("board.remote", cities=tuple(dict.fromkeys(city for city, _ in piles)))
        # During the actions a pawn may yet get there, and an epidemic may change what is worst.
        share = 0.4 if team.view.phase == "actions" else 1
        yield Use(share * sum(worth for worth, _ in best), Move(command, why))


TACTICS = {
    "borrowed_time": Tactic(("actions",), 4.0, _borrowed_time),
    "commercial_travel_ban": Tactic(("before_infection",), 4.0, _travel_ban),
    "mobile_hospital": Tactic(("actions",), 5.0, _mobile_hospital),
    "new_assignment": Tactic(("actions",), 0.9, _new_assignment),
    "rapid_vaccine_deployment": Tactic(("after_cure",), 2.0, _rapid_vaccine),
    "reexamined_research": Tactic(("actions",), 9.0, _reexamined_research),
    "remote_treatment": Tactic(("actions", "before_infection"), 8.0, _remote_treatment),
    "special_orders": Tactic((), w.SPECIAL_ORDERS, lambda team, holder, errands: ()),
}
