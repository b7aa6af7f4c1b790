"""The rules for event cards outside the actions. Errands use Airlift and Government Grant."""

from collections.abc import Iterator

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import CITIES, COLOR_OF, City
from fourcures_engine.core.pieces import CUBES_PER_CITY, LOSING_OUTBREAK
from fourcures_engine.core.view import View
from fourcures_engine.messages.narration import display_name

from ..bot import Advice
from . import risks
from . import weights as w
from .team import Team


def in_a_window(view: View) -> Iterator[Advice]:
    """What is worth playing now, best first, whether or not the seat holds it."""
    if view.phase == "before_intensify":
        yield from _remove_worst_card(view, least_cubes=CUBES_PER_CITY)
    if view.phase == "before_infection" and not view.infections_drawn:
        chances = risks.chances_in_draws(view, view.infection_rate)
        expected = sum(risks.outbreaks_if_drawn(view, city) * p for city, p in chances.items())
        if view.outbreaks + 1 >= LOSING_OUTBREAK and expected:
            expected += 1
        reason = "This turn's infections could cause an outbreak."
        # Forecast's cards are layers of one, and ordering them again would gain nothing.
        if expected >= w.FORECAST_OUTBREAKS and len(view.infection_layers[0]) > 1:
            yield Advice(cmd.Forecast(), reason)
        if expected >= w.QUIET_NIGHT_OUTBREAKS:
            yield Advice(cmd.OneQuietNight(), reason)


def to_make_room(team: Team) -> Iterator[Advice]:
    """Event cards that do some good at any time, to play rather than discard a needed card."""
    view = team.view
    site = max(CITIES, key=team.distances.steps_saved)
    reason = "The hand is full, and the other cards are needed."
    yield Advice(cmd.GovernmentGrant(site, team.station_to_replace()), reason)
    yield from _remove_worst_card(view, least_cubes=0)
    yield Advice(cmd.Forecast(), reason)
    yield Advice(cmd.OneQuietNight(), reason)


def arrange(view: View) -> Advice:
    order = sorted(view.forecast or (), key=lambda city: _harm(view, city))
    return Advice(cmd.Arrange(tuple(order)), "The cities that could break out come last.")


def _remove_worst_card(view: View, least_cubes: int) -> Iterator[Advice]:
    if view.infection_discard:
        city = max(view.infection_discard, key=lambda city: _harm(view, city))
        if risks.cubes_in(view, city) >= least_cubes:
            reason = f"{display_name(city)} is the worst card that an epidemic could bring back."
            yield Advice(cmd.ResilientPopulation(city), reason)


def _harm(view: View, city: City) -> tuple[int, int]:
    if view.diseases[COLOR_OF[city]] == "eradicated" or city in risks.quarantined(view):
        return 0, -1
    return risks.outbreaks_if_drawn(view, city), risks.cubes_in(view, city)
