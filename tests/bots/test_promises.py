"""A bot does what it said, or says that its plan has changed. Its answers to signals are true."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from fourcures import Bot, Game, load_bot
from fourcures_bots.bot import Advice
from fourcures_bots.talk.announcing import announced
from fourcures_bots.talk.rehearsal import rehearse
from fourcures_engine.content.on_the_brink.commands import AcquireCard, BorrowedTime
from fourcures_engine.core.commands import Accept, Decline, Drive, EndActions, Forecast, Pass, Say
from fourcures_workers.seats import look_at
from tests.support import promises
from tests.support.stores import create, open_service, service

__all__ = ["open_service", "service"]

TABLES = [{"epidemics": 5}, {"epidemics": 4}, {"expansions": ["on_the_brink"]}]
TABLES += [{"expansions": ["on_the_brink", "in_the_lab"], "challenges": ["lab"]}]


@pytest.mark.parametrize("name", ["heuristic", "planner-fast"])
def test_bots_keep_their_word_among_random_signals(service, name):
    bot, counts = load_bot(name), Counter()
    for number in range(9):
        events = promises.played(service, bot, f"word {number}", **TABLES[number % len(TABLES)])
        counts.update(found := promises.audit(events))
        assert promises.broken(found) == {}, number
    for met in ("signals granted", "signals answered", "lapses told"):
        assert counts[met] > 10
    assert counts["statements"] > 150 and counts["turns with a change of plan, told"] > 2


def test_the_audit_sees_a_word_that_is_not_kept(service):
    events = promises.played(service, load_bot("heuristic"), "word 0")
    untrue = [
        replace(e, message=e.message.replace('"city":"', '"city":"no_'))
        if e.type == "reason_given"
        else e
        for e in events
    ]
    assert "broken: no answer" in promises.broken(promises.audit(untrue))
    assert "broken: drive" in promises.broken(promises.audit(untrue))


def test_a_signal_is_answered_only_once_the_forecast_is_seen():
    seats = [
        {"role": "medic", "hand": ["forecast"]},
        {"role": "scientist", "hand": []},
    ]
    game = Game(position={"seats": seats, "cubes": {"sydney": {"red": 1}}})
    game.play(1, Say("treat", teammate=0, city="sydney"))

    def aloud(*commands):
        plan = iter(commands)
        turn = rehearse(game.view(0), lambda _: next(plan, None))
        return str(announced(game.view(0), turn).aloud)

    assert "sydney" in aloud(EndActions())
    assert "sydney" not in aloud(Forecast())


def test_a_turn_that_a_cures_window_breaks_off_is_announced_again(service):
    seats = [
        {"role": "medic", "hand": ["rapid_vaccine_deployment"]},
        {"role": "scientist", "hand": ["chicago", "essen", "london", "madrid"]},
    ]
    position = {"seats": seats, "active": 1, "cubes": {"paris": {"blue": 2}}}
    options = {"seats": [{}, {"bot": "heuristic"}], "expansions": ["on_the_brink"]}
    game, tokens = create(service, position=position, **options)
    look_at(service, {"heuristic": load_bot("heuristic")}, game)
    service.play.command(game, tokens[0], Pass())
    look_at(service, {"heuristic": load_bot("heuristic")}, game)
    events = [entry.event for entry in service.tables.entries(game)]
    assert [event.seat for event in events if event.type == "reason_given"] == [1, 1]


def test_a_turn_that_is_left_unfinished_answers_no_signal_yet():
    seats = [{"role": "medic", "hand": []}, {"role": "scientist", "hand": []}]
    game = Game(position={"seats": seats})
    game.play(1, Say("meet", teammate=0, city="montreal"))
    plan = iter([Drive("chicago")])
    turn = rehearse(game.view(0), lambda _: next(plan, None))
    assert "montreal" not in str(announced(game.view(0), turn).aloud)


def test_a_planners_turn_leaves_no_action_unplanned():
    bot, ended_early = load_bot("planner-fast"), 0
    for number in range(4):
        game = Game(seats=[{}, {}], seed=f"whole {number}")
        while game.waiting_for:
            view = game.view(game.waiting_for[0])
            if view.phase == "actions":
                plan = iter(bot.choose_turn(view, Random(0)))
                turn = rehearse(view, lambda _, plan=plan: next(plan, None))
                is_over = any(event.type == "game_won" for event in turn.events)
                assert is_over or not turn.stops_to_learn or Forecast() in turn.commands
                ended_early += EndActions() in turn.commands
            game.play(view.you, bot.choose(view, Random(0)))
    assert ended_early


def test_a_turn_that_a_teammate_lengthens_is_told_as_a_change_of_plan(service):
    seats = [{"role": "medic", "hand": ["borrowed_time"]}, {"role": "scientist", "hand": []}]
    cubes = {city: {"blue": 3} for city in ("atlanta", "chicago", "washington")}
    options = {"seats": [{}, {"bot": "heuristic"}], "expansions": ["on_the_brink"]}
    game, tokens = create(
        service, position={"seats": seats, "active": 1, "cubes": cubes}, **options
    )
    look_at(service, {"heuristic": load_bot("heuristic")}, game)
    service.play.command(game, tokens[0], BorrowedTime())
    look_at(service, {"heuristic": load_bot("heuristic")}, game)
    events = [entry.event for entry in service.tables.entries(game)]
    first, second = [e.english for e in events if e.type == "reason_given"]
    assert first.startswith("My plan:")
    assert second.startswith("After a teammate’s move my plan has changed.")


class AsksLast(Bot):
    """Spends its actions, and then asks for a card as the Epidemiologist."""

    def choose(self, view, rng):
        return Pass()

    def explain(self, view, rng):
        way = (["chicago", "atlanta"] * 2)[4 - view.actions_left :]
        steps = iter([*map(Drive, way), AcquireCard("paris", 0)])
        turn = rehearse(view, lambda _: next(steps, None))
        aloud, asides = announced(view, turn)
        plan = turn.commands
        return Advice(plan[0], plan=plan, aloud=aloud, turn=plan, asides=asides)


@pytest.mark.parametrize("answer", [Accept(), Decline()])
def test_a_refusal_that_ends_the_turn_is_told_as_a_change_of_plan(service, answer):
    seats = [{"role": "medic", "hand": ["paris"]}, {"role": "epidemiologist", "hand": []}]
    options = {"seats": [{}, {"bot": "heuristic"}], "expansions": ["on_the_brink"]}
    position = {"seats": seats, "active": 1, "player_deck": ["lima", "tokyo", "..."]}
    game, tokens = create(service, position=position, **options)
    look_at(service, {"heuristic": AsksLast()}, game)
    service.play.command(game, tokens[0], answer)
    events = [entry.event for entry in service.tables.entries(game)]
    told = [e.english for e in events if e.type == "reason_given" and "changed" in e.english]
    changed = "My request was declined, so my plan has changed. I have no more moves this turn."
    assert service.tables.load(game).game.active == 0
    assert told == [changed] * (answer == Decline())
