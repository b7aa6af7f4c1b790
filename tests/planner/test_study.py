"""Several plans for one decision, a rating, and the planner at a real table."""

from random import Random

import pytest

import fourcures
from fourcures import Game, Malformed, Refusal, advise
from fourcures_engine.game import make_move
from fourcures_engine.play.record import check
from fourcures_engine.wire.records import record_from_json
from tests.support.copied_draws import cards_turned_up, next_card


@pytest.mark.parametrize("seed", range(3))
def test_alternatives_are_distinct_playable_and_ranked(seed):
    game = Game(seed=seed, seats=3, epidemics=6, hands="open", consent="auto")
    view = game.view(seat := game.waiting_for[0])
    plain, advice = advise(view), advise(view, alternatives=4)
    first, *_ = plans = advice.alternatives
    assert (first.plan, first.win_chance, plain.alternatives) == (plain.plan, plain.win_chance, ())
    assert len({each.plan for each in plans}) == 4
    chances = [each.win_chance for each in plans]
    assert chances == sorted(chances, reverse=True) and chances[-1] < chances[0]
    for each in plans:
        trial = game.copy()
        for command in each.plan:
            make_move(trial, seat, command)
        assert each.reason
        assert each is first or (trial.view().turn, trial.view().step) != (1, "actions")


def test_a_bot_without_an_estimate_has_one_plan_and_no_rating():
    game = Game(seed=1, expansions=["on_the_brink"], challenges=["bio_terrorist"], seats=3)
    seat = game.waiting_for[0]
    advice = advise(game.view(seat), 3, rate=game.legal(seat)[0])
    assert ([each.command for each in advice.alternatives], advice.rating) == (
        [advice.command],
        None,
    )


def test_the_advised_turn_is_rated_as_the_best_and_doing_nothing_is_not():
    game = Game(seed=2, epidemics=6, hands="open", consent="auto")
    start = game.view(seat := game.waiting_for[0])
    idle = advise(start, rate="end_actions").rating
    assert idle.better and idle.win_chance < idle.best_win_chance - 0.01
    *moves, last = advise(start).plan
    for command in moves:
        game.play(seat, command)
    assert advise(game.view(seat), rate=last, since=start).rating.better == ()
    with pytest.raises(Refusal):
        advise(start, rate="drive tokyo")


def test_the_planner_makes_the_same_moves_at_a_real_table():
    record = fourcures.play(["planner-fast"] * 2, seed=5, talk="none").record()
    moves, outcomes = record_from_json(record).moves, check(record_from_json(record))
    game, bot = Game(**record["options"] | {"draws": "manual"}), fourcures.load_bot("planner-fast")
    seeded, rng = Game(**record["options"]), Random(0)
    for move, outcome in zip(moves, outcomes, strict=False):
        cards = cards_turned_up(outcome.events)
        while awaited := game.view().reveal:
            game.play(awaited.seat, {"type": "reveal", "card": next_card(cards, awaited, rng)})
        assert bot.choose(game.view(move.seat), rng) == bot.choose(seeded.view(move.seat), rng)
        for each in (game, seeded):
            each.play(move.seat, move.command)


def test_where_nobody_can_name_cards_manual_draws_are_refused():
    for begin in (fourcures.env, lambda **options: fourcures.play(["random"] * 2, **options)):
        with pytest.raises(Malformed, match="nobody here can name the cards"):
            begin(draws="manual")
