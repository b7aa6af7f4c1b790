"""The planner's guesses at hidden hands are whole, and as often right as it thinks."""

import numpy as np
import pytest

from fourcures_bots.planner.compiling import CACHE
from fourcures_bots.planner.search.effort import Effort, make_workspace
from fourcures_bots.planner.search.playing import look
from fourcures_bots.planner.training import matches
from fourcures_bots.planner.training.recipes import RECIPES
from fourcures_bots.planner.value.guessing import deal_unseen, trust
from fourcures_bots.planner.value.shipping import shipped
from fourcures_sim.model.state import PLAYING, State
from fourcures_sim.native.jit import entry_point

GAMES = 2400


@entry_point(CACHE)
def guess_at(states, guesses, trusted):
    """As the active seat; `trusted` gets its trust in each pawn that stands at an unseen card."""
    for index in range(len(states)):
        seen = guesses[index]
        look(seen, states[index], states[index].active, 1)
        for seat in range(seen.seats):
            if (seen.hinted & seen.deck) >> seen.city[seat] & 1 and seen.unseen[seat]:
                trusted[index, seat] = trust(seen, seat, seen.viewer)
        seen.luck = index
        deal_unseen(seen)


@pytest.fixture(scope="module")
def guessed():
    """Silent games, stopped at random turns."""
    rng, recipe = np.random.default_rng(0), RECIPES["silent"]
    games = matches.deal(GAMES, recipe.mix, rng)
    games["last_turn"] = rng.integers(2, 22, GAMES)
    matches.play([make_workspace(Effort(recipe.width, recipe.width), shipped("silent"))], games)
    states = games["state"][games["state"]["status"] == PLAYING].copy()
    guesses, trusted = State.zeros(len(states)), np.full(states["city"].shape, np.nan)
    guess_at(states, guesses, trusted)
    return states, guesses, trusted


def holds_its_city(states):
    return states["hand"] >> states["city"] & 1


@pytest.mark.parametrize(("least", "most"), [(0, 0.2), (0.2, 0.5), (0.5, 1)])
def test_a_pawn_holds_the_card_of_its_city_as_often_as_it_is_trusted_to(guessed, least, most):
    states, guesses, trusted = guessed
    band = (least < trusted) & (trusted <= most)
    assert band.sum() > 300
    assert holds_its_city(states)[band].mean() == pytest.approx(trusted[band].mean(), abs=0.07)
    assert holds_its_city(guesses)[band].mean() == pytest.approx(trusted[band].mean(), abs=0.07)


def test_a_guess_fills_each_hand_from_the_unseen_cards(guessed):
    states, guesses, _ = guessed
    assert (np.bitwise_count(guesses["hand"]) == np.bitwise_count(states["hand"])).all()
    assert (guesses["hand"] != states["hand"]).any()
    in_all = [each["hand"].sum(axis=1) + each["deck"] for each in (states, guesses)]
    assert (in_all[0] == in_all[1]).all()
