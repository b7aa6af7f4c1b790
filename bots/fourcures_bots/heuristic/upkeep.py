"""The rules that keep the game alive: treat what may break out, guard it, and build."""

from collections.abc import Iterator

from fourcures_engine.content.base import roles
from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import COLOR_OF, LINKS, City, Color
from fourcures_engine.core.pieces import CUBES_PER_CITY, STATION_LIMIT
from fourcures_engine.rules.installed import ROLES

from . import risks
from . import weights as w
from .errand import Cube, Errand
from .reasons import because
from .team import Team

_TURNS_AHEAD = 2
_TURNS_A_STATION_PAYS_OVER = 20
_EVENT_CARDS_BEST_FIRST = (
    *("airlift", "one_quiet_night", "government_grant", "forecast", "resilient_population"),
)


def upkeep_errands(team: Team) -> Iterator[Errand]:
    chances = risks.chances_in_turns(team.view, _TURNS_AHEAD)
    yield from _treat(team, chances)
    if team.role == roles.QUARANTINE_SPECIALIST.id:
        yield from _guard(team, chances)
    if team.role == roles.CONTINGENCY_PLANNER.id:
        yield from _store_event_card(team)
    if len(team.view.stations) < STATION_LIMIT:
        yield from _build(team)


def _treat(team: Team, chances: dict[City, float]) -> Iterator[Errand]:
    view = team.view
    alarm = (1 + w.OUTBREAK_ALARM * view.outbreaks) * team.future
    guarded = () if team.role == roles.QUARANTINE_SPECIALIST.id else risks.quarantined(view)
    mine = team.ways.steps(team.here)
    next_seats = team.ways_of(team.next_player).steps(view.seats[team.next_player].city)
    medic = ROLES[team.role].treats_every_cube
    for city, cubes in view.cubes.items():
        scale = alarm * (w.QUARANTINED if city in guarded else 1)
        if next_seats[city] < mine[city]:
            scale *= w.TEAMMATE_IS_NEARER
        for color, count in cubes.items():
            chance = chances.get(city, 0) if color == COLOR_OF[city] else 0
            worths = [scale * worth for worth in _cube_worths(team, city, color, count, chance)]
            cured = color not in team.uncured
            if medic or cured:
                worths = [sum(worths)]
            treat = None if medic and cured else cmd.Treat(color)
            key = "board.treat_full" if count == CUBES_PER_CITY else "board.treat"
            why = because(key, color=color, city=city)
            for index, worth in enumerate(worths):
                yield Errand(worth, city, treat, why, Cube(city, color, index), 1 if treat else 0)


def _cube_worths(team: Team, city: City, color: Color, count: int, chance: float) -> list[float]:
    """What removing each cube is worth, top one first."""
    shortage = w.SHORTAGE * max(0, w.LOW_SUPPLY - team.view.supply[color])
    worths = [
        w.CUBE_BY_COUNT[level] + w.CUBE_IF_DRAWN[level] * chance + shortage
        for level in reversed(range(count))
    ]
    if count == CUBES_PER_CITY:
        worths[0] *= 1 + w.FULL_NEIGHBOR * risks.full_neighbors(team.view, city, color)
    return worths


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
            worth = rate * team.distances.steps_saved(site) - price
            why = because("build", city=site)
            card = None if free else site
            yield Errand(worth, site, cmd.BuildStation(), why, "build", card=card)
