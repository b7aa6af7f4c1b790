"""The chances that the planner works out are those of the engine's own shuffles."""

from collections import Counter
from random import Random

import pytest

from fourcures_bots.planner.compiling import CACHE
from fourcures_bots.planner.value.beliefs import NEXT, SOON, Beliefs, estimate_beliefs
from fourcures_engine.core import commands as cmd
from fourcures_engine.core import events as ev
from fourcures_engine.game import Game, make_move
from fourcures_sim.model.from_view import state_from
from fourcures_sim.native.jit import entry_point
from fourcures_sim.tables import CITY_NAMES

SAMPLES = 1500


@entry_point(CACHE)
def run_estimate(state, beliefs):
    estimate_beliefs(state, beliefs)


def happenings(game, turns):
    events = []
    for _ in range(turns):
        events += make_move(game, game.waiting_for[0], cmd.EndActions())
    drawn = {event.city for event in events if isinstance(event, ev.InfectionCardDrawn)}
    return drawn | {event.type for event in events if isinstance(event, ev.EpidemicStruck)}


@pytest.mark.parametrize(("horizon", "turns"), [(NEXT, 1), (SOON, 2)])
def test_the_chances_match_the_engines_frequencies(horizon, turns):
    position = {
        "seats": [{"role": "scientist"}, {"role": "researcher"}],
        "epidemics_drawn": 2,
        "player_deck": ["epidemic", *CITY_NAMES[:7]],
        "infection_deck": ["paris", "lima", "tokyo", "..."],
        "infection_layer_sizes": [3, 41],
        "infection_discard": ["cairo", "delhi", "essen", "osaka"],
    }
    view = Game(position=position, event_cards=[], seed=1).view(0)
    beliefs = Beliefs.blank()
    run_estimate(state_from(view), beliefs)
    rng = Random(0)
    seen = Counter(
        each for _ in range(SAMPLES) for each in happenings(Game.sample(view, rng), turns)
    )
    assert beliefs.epidemic_within[horizon] == pytest.approx(turns / 4)
    assert seen["epidemic_struck"] / SAMPLES == pytest.approx(turns / 4, abs=0.04)
    for city, chance in zip(CITY_NAMES, beliefs.drawn[horizon], strict=True):
        assert chance == pytest.approx(seen[city] / SAMPLES, abs=0.04), city
