"""Promises that hold at every decision of a game."""

from itertools import pairwise
from random import Random

import pytest

from fourcures_bots.heuristic import Heuristic
from fourcures_bots.planner.bot import DeepPlanner, Planner
from fourcures_bots.playing import play
from fourcures_engine.core import commands as cmd
from fourcures_engine.game import Game
from fourcures_engine.messages import LANGUAGES
from tests.sim.positions import VARIANTS, random_game
from tests.support import variants


def decisions(bot, game):
    while game.status == "playing":
        view = game.view(game.waiting_for[0])
        command = bot.choose(view, Random(0))
        yield view, command
        game.play(view.you, command)


@pytest.mark.parametrize("hands", ["open", "private"])
def test_it_answers_legally_and_explains_itself_among_erratic_teammates(fast_planner, hands):
    phases = set()
    for number in range(30):
        rng = Random(number)
        options = {"hands": hands, "consent": rng.choice(["ask", "ask", "auto"])}
        game = random_game(rng, **options, **VARIANTS[number % len(VARIANTS)])
        while game.status == "playing":
            view = game.view(rng.choice(game.waiting_for))
            advice = fast_planner.explain(view, Random(0))
            assert advice.command == advice.plan[0] == fast_planner.choose(view, Random(1))
            assert 0 <= advice.win_chance <= 1
            assert advice.reason[0].isupper() and "_" not in advice.reason
            assert "_" not in (advice.aloud or advice.why).text(rng.choice(LANGUAGES))
            game.copy().play(view.you, advice.command)
            kind = rng.choice(sorted({command.type for command in view.legal}))
            erratic = rng.choice([command for command in view.legal if command.type == kind])
            game.play(view.you, rng.choice([advice.command, erratic]))
            phases.add(view.phase)
    assert len(phases - {"after_cure"}) == 9  # That one is rare, and has a test of its own.


@pytest.mark.parametrize("variant", [variants.case_of(each, each) for each in variants.VARIANTS])
def test_it_answers_and_explains_itself_in_every_variant_and_seat(fast_planner, variant):
    for number in range(2):
        rng = Random(f"{variants.name_of(variant)} {number}")
        game = Game(**variants.options_of(variant, rng))
        while game.status == "playing" and game.view().turn < 7:
            view = game.view(rng.choice(game.waiting_for))
            advice = fast_planner.explain(view, Random(0))
            assert advice.command == fast_planner.choose(view, Random(1))
            assert (advice.win_chance is None) == (view.seats[view.you].role == "bio_terrorist")
            for said in filter(None, (advice.why, advice.aloud)):
                assert not {*"_{"} & {*said.text(rng.choice(LANGUAGES))}
            game.copy().play(view.you, advice.command)
            kind = rng.choice(sorted({command.type for command in view.legal}))
            erratic = rng.choice([command for command in view.legal if command.type == kind])
            game.play(view.you, rng.choice([advice.command, advice.command, erratic]))


def test_what_it_has_thought_about_before_changes_nothing(planner):
    played = list(decisions(planner, Game(seats=2, epidemics=5, hands="open", seed="memory")))
    newcomer = Planner()
    for view, command in reversed(played):
        advice = newcomer.explain(view, Random(0))
        assert advice == planner.explain(view, Random(0))
        assert advice.command == command


def test_it_does_not_walk_to_and_fro(planner):
    returns = steps = 0
    for seed in range(6):
        game = Game(seats=2 + seed % 3, epidemics=5, hands="open", seed=f"steady {seed}")
        moves = [each for each in decisions(planner, game) if each[0].phase == "actions"]
        for (before, first), (after, second) in pairwise(moves):
            if before.turn == after.turn and type(first) is cmd.Drive and first.pawn is None:
                steps += 1
                home = before.seats[before.active].city
                # The Medic treats cured colors by walking.
                returns += second == cmd.Drive(home) and before.cubes == after.cubes
    assert steps > 100
    assert returns <= steps / 50


def wins(bots, games, **options):
    seeds = [f"strength {number}" for number in range(games)]
    return sum(play(bots, seed=seed, **options).status == "won" for seed in seeds)


def test_the_shipped_weights_win_most_games(fast_planner):
    assert wins([fast_planner] * 2, 20, epidemics=5, hands="open") >= 14


def test_it_lifts_a_weaker_teammate(fast_planner):
    options = {"epidemics": 6, "hands": "open"}
    alone = wins([Heuristic(), Heuristic()], 15, **options)
    assert wins([fast_planner, Heuristic()], 15, **options) > alone


def test_the_deep_planner_plays_a_position_out():
    game = random_game(Random(5), hands="open")
    assert list(decisions(DeepPlanner(), game))
