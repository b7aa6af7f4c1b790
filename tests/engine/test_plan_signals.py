"""The signals `listening` and `plan`."""

from random import Random

import pytest

from fourcures import Game, Malformed, Refusal, load_bot
from fourcures import commands as c
from fourcures_engine.messages import LANGUAGES
from fourcures_engine.wire.commands import command_to_json
from fourcures_engine.wire.views import view_from_json, view_to_json

SEATS = [{"role": "medic"}, {"role": "scientist", "hand": ["lima"]}]
STEPS = (c.Drive("miami"), c.Treat("yellow"), c.DirectFlight("lima"))
PLAN = c.Say("plan", teammate=1, steps=STEPS)


def told(plan=PLAN):
    """At the start of the turn that the plan is for."""
    position = {"seats": SEATS, "cubes": {"miami": {"yellow": 1}}, "epidemics_left": 0}
    game = Game(seed=1, position=position, event_cards=[])
    game.play(0, plan)
    game.play(0, c.EndActions())
    return game


def steps(game):
    return [signal.steps for signal in game.view().signals if signal.steps]


def test_a_plan_loses_each_step_that_is_made_and_ends_at_another_action():
    game = told()
    game.play(1, STEPS[0])
    game.play(1, c.Say("collecting", color="red"))
    assert steps(game) == [STEPS[1:]]
    game.play(1, c.Drive("bogota"))
    assert steps(game) == []


def test_a_newer_plan_replaces_an_older_and_listening_is_not_pushed_out():
    game = told()
    game.play(0, c.Say("listening"))
    for said in (*(c.Say("treat", city=city) for city in ("lima", "essen")), PLAN):
        game.play(0, said)
    game.play(0, c.Say("plan", teammate=1, steps=STEPS[:1]))
    kinds = [signal.kind for signal in game.view().signals]
    assert (kinds, steps(game)) == (["listening", "treat", "treat", "plan"], [STEPS[:1]])


def test_a_plan_survives_json_and_records_and_has_words():
    game = told(command_to_json(PLAN))
    assert view_from_json(view_to_json(game.view(1))) == game.view(1)
    assert steps(Game.from_record(game.record())) == [STEPS]
    assert all("treat color=yellow" in game.view().text(language) for language in LANGUAGES)


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ((), "wrong_signal_fields"),
        ((PLAN,), "unknown_value"),
        ((c.Drive("gotham"),), "unknown_value"),
        (("drive",), "unknown_value"),
        ((c.GiveCard("lima", 4),), "no_such_seat"),
    ],
)
def test_steps_that_are_none_are_refused(given, code):
    with pytest.raises(Refusal) as refusal:
        told(c.Say("plan", teammate=1, steps=given))
    assert refusal.value.code == code


def test_input_cannot_nest_plans():
    nested = command_to_json(PLAN)
    for _ in range(2000):
        nested = {**nested, "steps": [nested]}
    with pytest.raises(Malformed, match="a step cannot be a signal"):
        told(nested)


def test_the_heuristic_follows_a_plan_as_far_as_it_can_and_says_if_that_is_not_all():
    bot = load_bot("heuristic")
    whole = bot.explain(told().view(1), Random(0))
    assert whole.plan[:3] == STEPS and "not follow" not in whole.aloud.text()
    broken = c.Say("plan", teammate=1, steps=(STEPS[0], c.Treat("red"), STEPS[2]))
    part = bot.explain(told(broken).view(1), Random(0))
    assert part.plan[0] == STEPS[0] and "not follow all of the Medic" in part.aloud.text()
