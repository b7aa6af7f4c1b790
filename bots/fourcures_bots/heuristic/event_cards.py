"""The rules for event cards outside the actions. Errands use Airlift and Government Grant."""

from collections.abc import Iterator

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import CITIES, COLOR_OF, city_cards
from fourcures_engine.core.pieces import CUBES_PER_CITY, InfectionCard
from fourcures_engine.core.view import View

from . import risks
from . import weights as w
from .reasons import Move, because
from .team import Team


def in_a_window(view: View) -> Iterator[Move]:
    """What is worth playing now, best first, whether or not the seat holds it."""
    if view.phase == "before_intensify":
        yield from _remove_worst_card(view, least_cubes=CUBES_PER_CITY)
    if view.phase == "before_infection" and not view.infections_drawn:
        expected = risks.outbreaks_to_fear(view)
        reason = because("board.outbreak_looms")
        # Forecast's cards are layers of one, and ordering them again would gain nothing.
        if expected >= w.FORECAST_OUTBREAKS and any(
            len(top) > 1 for top in risks.city_layers(view)[:1]
        ):
            yield Move(cmd.Forecast(), reason)
        if expected >= w.QUIET_NIGHT_OUTBREAKS:
            yield Move(cmd.OneQuietNight(), reason)


def to_make_room(team: Team) -> Iterator[Move]:
    """Event cards that do some good at any time, to play rather than discard a needed card."""
    view = team.view
    site = max(CITIES, key=team.distances.steps_saved)
    reason = because("make_room")
    yield Move(cmd.GovernmentGrant(site, team.station_to_replace()), reason)
    yield from _remove_worst_card(view, least_cubes=0)
    yield Move(cmd.Forecast(), reason)
    yield Move(cmd.OneQuietNight(), reason)


def arrange(view: View) -> Move:
    order = sorted(view.forecast or (), key=lambda city: harm(view, city))
    return Move(cmd.Arrange(tuple(order)), because("board.arrange"))


def _remove_worst_card(view: View, least_cubes: int) -> Iterator[Move]:
    if cities := city_cards(view.infection_discard):
        city = max(cities, key=lambda city: harm(view, city))
        if risks.cubes_in(view, city) >= least_cubes:
            reason = because("board.worst_card", city=city)
            yield Move(cmd.ResilientPopulation(city), reason)


def harm(view: View, city: InfectionCard) -> tuple[int, int]:
    if city not in COLOR_OF:
        return 0, 1  # A Mutation card does as much as a city's second cube.
    if view.diseases[COLOR_OF[city]] == "eradicated" or city in risks.quarantined(view):
        return 0, -1
    return risks.outbreaks_if_drawn(view, city), risks.cubes_in(view, city)
