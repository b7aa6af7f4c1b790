"""What must hold for every bot on offer, in every setting."""

import copy
from functools import cache
from itertools import islice
from random import Random

import pytest

from fourcures import Game
from fourcures_bots.running.catalog import load_named, offered
from fourcures_bots.running.decision import ask
from tests.support.playing import Playing

NAMES = [info.name for info in offered()]
SETTINGS = {
    "two seats": {"seats": 2},
    "three seats, private hands": {"seats": 3, "epidemics": 5},
    "four seats, no consent": {"seats": 4, "epidemics": 6, "hands": "open", "consent": "auto"},
    "no event cards": {"seats": 2, "event_cards": [], "hands": "private"},
    "roles that use their teammates": {
        "seats": [{"role": "dispatcher"}, {"role": "researcher"}, {"role": "contingency_planner"}]
    },
    "no station and no infection deck": {
        "position": {
            "seats": [
                {"role": "operations_expert", "hand": ["forecast", "resilient_population", "lima"]},
                {"role": "dispatcher", "hand": ["paris", "essen", "milan", "london", "madrid"]},
            ],
            "stations": [],
            "infection_deck": [],
        }
    },
}
MOST_MOVES = {"planner": 60, "planner-fast": 150, "planner-deep": 12}

bot_named = cache(load_named)


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("name", NAMES)
def test_moves_are_legal_and_depend_on_the_view_and_rng_alone(name, setting):
    bot, decisions = bot_named(name), []

    def ask_and_remember(bot, view, seed):
        decisions.append((view, seed, ask(bot, view, seed)))
        return decisions[-1][2]

    game = Game(seed=f"{name} {setting}", **SETTINGS[setting])
    playing = Playing(game, [bot] * 4, ask_and_remember)
    moves = list(islice(playing, MOST_MOVES.get(name)))
    assert playing.table.state.status != "playing" or len(moves) == MOST_MOVES[name]

    # Backwards, so that a bot that remembers is caught.
    for view, seed, move in decisions[::-5]:
        untouched = copy.deepcopy(view)
        assert ask(bot, view, seed) == move
        assert bot.explain(view, Random(seed)).command == move.commands[0]
        assert bot.choose(view, Random(seed)) == move.commands[0]
        assert view == untouched
