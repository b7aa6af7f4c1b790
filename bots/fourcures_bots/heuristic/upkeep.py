"""The rules that pay later: guard what may break out, take event cards back, and build."""

from collections.abc import Iterator

from fourcures_engine.content.base import roles
from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import LINKS, City
from fourcures_engine.core.pieces import STATION_LIMIT
from fourcures_engine.rules.installed import ROLES

from . import risks
from . import weights as w
from .errand import Errand
from .reasons import because
from .team import Team

_TURNS_A_STATION_PAYS_OVER = 20
_EVENT_CARDS_BEST_FIRST = (
    *("airlift", "one_quiet_night", "government_grant", "forecast", "resilient_population"),
    *("reexamined_research", "remote_treatment", "commercial_travel_ban", "borrowed_time"),
    *("sequencing_breakthrough", "rapid_vaccine_deployment", "mobile_hospital"),
)


def upkeep_errands(team: Team) -> Iterator[Errand]:
    if team.role == roles.QUARANTINE_SPECIALIST.id:
        yield from _guard(team, team.chances)
    if team.role == roles.CONTINGENCY_PLANNER.id:
        yield from _store_event_card(team)
    if team.builds and len(team.view.stations) < STATION_LIMIT:
        yield from _build(team)


def _guard(team: Team, chances: dict[City, float]) -> Iterator[Errand]:
    """The Quarantine Specialist ends her turn among the cities most likely to be infected."""
    shielded: dict[City, float] = {}
    for city in team.view.cubes:
        if (count := risks.cubes_in(team.view, city)) and city in chances:
            danger = w.CUBE_IF_DRAWN[count - 1] * chances[city]
            for post in (city, *LINKS[city]):
                shielded[post] = shielded.get(post, 0) + danger
    for post, danger in shielded.items():
        why = because("board.guard", city=post)
        yield Errand(w.QUARANTINE * danger, post, None, why, "guard", 0, ends_turn=True)


def _store_event_card(team: Team) -> Iterator[Errand]:
    discarded = [card for card in _EVENT_CARDS_BEST_FIRST if card in team.view.player_discard]
    if discarded and team.view.seats[team.me].stored is None:
        card = discarded[0]
        worth = w.AIRLIFT if card == "airlift" else w.EVENT_CARD_IN_HAND
        why = because("board.store", card=card)
        yield Errand(worth, None, cmd.StoreEvent(card), why, "store", card=card)


def _build(team: Team) -> Iterator[Errand]:
    """A station pays where it shortens many ways, and while there are turns left to use it."""
    rate = w.STATION_PER_STEP_SAVED * team.turns_left / _TURNS_A_STATION_PAYS_OVER
    free = ROLES[team.role].builds_without_card
    sites = dict.fromkeys((team.here, *LINKS[team.here]), 0.0) if free else team.price
    for site, price in sites.items():
        if site not in team.view.stations:
            worth = rate * team.distances.steps_saved(site) + team.station_bonus(site) - price
            why = because("build", city=site)
            card = None if free else site
            yield Errand(worth, site, cmd.BuildStation(), why, "build", card=card)
