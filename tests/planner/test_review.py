"""Reviews, from Python and at the terminal, and `advise`."""

import json
from itertools import pairwise
from random import Random

import pytest
from click.testing import CliRunner

from fourcures import Game, Malformed, advise, play
from fourcures import commands as cmd
from fourcures.cli import main
from fourcures_bots.review import review
from tests.planner.test_decisions import BLUE, LAST_TURN, far_from_a_station, game_at


def finish(game):
    while game.waiting_for:
        view = game.view(game.waiting_for[0])
        game.play(view.you, next(c for c in view.legal if c.type in ("end_actions", "pass")))
    return game.record()


def thrown_away(name="Ada"):
    seats = [{"role": "medic", "city": "miami", "hand": BLUE}, {"role": "scientist"}]
    position = {"seats": seats, "actions_left": 2, **LAST_TURN}
    game = Game(position=position, seats=[{"name": name}, {}], seed=1)
    game.play(1, cmd.Say("treat", city="lima"))
    game.play(0, cmd.Drive("bogota"))
    return finish(game)


def test_a_win_that_is_thrown_away_is_the_one_mistake():
    found = review(thrown_away())
    assert found["start"] == 1
    assert found["turns"] == [
        {"turn": 1, "seat": 0, "move": 1, "chance": 0, "decisions": -1, "luck": 0}
    ]
    [mistake] = found["mistakes"]
    assert (mistake["move"], mistake["seat"], mistake["cost"]) == (1, 0, 1)
    assert mistake["played"] == {"type": "drive", "to": "bogota"}
    assert mistake["better"] == {"type": "drive", "to": "atlanta"}
    assert mistake["reason"] == "Drive to Atlanta, so as to cure blue."


def test_a_move_is_an_index_into_the_record():
    record = thrown_away()
    [mistake] = review(record)["mistakes"]
    assert record["moves"][mistake["move"]]["command"] == mistake["played"]


def test_a_move_is_judged_by_what_its_seat_could_see():
    def cost(hands, held):
        seats = ("medic", "atlanta", BLUE[1:]), ("scientist", "chicago", [held])
        game = game_at(*seats, hands=hands, **LAST_TURN)
        return sum(mistake["cost"] for mistake in review(finish(game))["mistakes"])

    assert (cost("open", "chicago"), cost("open", "tokyo")) == (1, 0)
    assert cost("private", "chicago") == cost("private", "tokyo") < 1


def test_a_refusal_is_the_mistake_and_not_the_request():
    game = far_from_a_station()
    game.play(0, cmd.Airlift(0, "atlanta", holder=1))
    game.play(1, cmd.Decline())
    first = review(finish(game))["mistakes"][0]
    assert (first["move"], first["seat"], first["better"]) == (1, 1, {"type": "accept"})


@pytest.mark.parametrize("talk", ["free", "none"])
def test_a_whole_game_adds_up_and_its_better_moves_are_legal(talk):
    record, told = play(["random", "heuristic"], seed=3, epidemics=5, talk=talk).record(), []
    found = review(record, lambda done, total: told.append((done, total)))
    for before, turn in pairwise([{"chance": found["start"]}, *found["turns"]]):
        assert before["chance"] + turn["decisions"] + turn["luck"] == pytest.approx(turn["chance"])
    assert found["turns"][-1]["chance"] == (record["status"] == "won")
    costs = [mistake["cost"] for mistake in found["mistakes"]]
    assert costs and costs == sorted(costs, reverse=True)
    for mistake in found["mistakes"]:
        game, plan = Game.from_record(record, mistake["move"]), mistake["better_plan"]
        for command in plan[: plan.index(mistake["better"]) + 1]:
            while game.view().phase == "consent" and mistake["seat"] not in game.waiting_for:
                game.play(game.waiting_for[0], {"type": "accept"})
            game.play(mistake["seat"], command)
    assert told == sorted(told) and told[-1] == (len(record["moves"]),) * 2


def test_only_a_game_that_is_over_is_reviewed():
    game = Game(seats=2, seed=1)
    with pytest.raises(Malformed, match="not over"):
        review(game.record())
    assert review(game.record() | {"status": "abandoned"})["turns"] == []


def test_the_command_prints_text_or_json_and_writes_a_page(tmp_path):
    file, page = tmp_path / "game.json", tmp_path / "review.html"
    file.write_text(json.dumps(record := thrown_away("<b>Ada")))

    def run(*arguments):
        return CliRunner().invoke(main, ["review", str(file), *map(str, arguments)])

    text = run("--out", page).stdout
    assert "100.0 points: Medic (<b>Ada), turn 1, move 2" in text
    assert "Better: Drive to Atlanta, so as to cure blue." in text
    assert "<polyline" in page.read_text() and "&lt;b&gt;Ada" in page.read_text()
    assert json.loads(run("--json").stdout) == review(record)
    assert "would overwrite the record" in run("--out", file).stderr
    assert "cannot write" in run("--out", tmp_path / "missing" / "page.html").stderr


def test_advice_is_a_move_with_a_reason_and_a_chance():
    game = far_from_a_station()
    advice = advise(game.view(0))
    assert (advice.command, advice.win_chance) == (cmd.Airlift(0, "atlanta", holder=1), 1)
    assert advice.reason == "Take the Airlift to Atlanta, so as to cure blue."
    with pytest.raises(ValueError, match="not waiting for a spectator"):
        advise(game.view())


@pytest.mark.parametrize(
    "options",
    [
        {"seats": 1, "mode": "solo", "challenges": ["lab"]},
        {"seats": [{"role": "bio_terrorist"}, {}, {}], "challenges": ["bio_terrorist"]},
    ],
    ids=["solo", "terrorist"],
)
def test_the_players_moves_are_reviewed_in_any_variant(options):
    game, rng = Game(**options, seed=1, expansions=["on_the_brink", "in_the_lab"]), Random(1)
    while game.view().turn < 3 or game.view().phase not in ("cdc", "terrorist"):
        game.play(game.waiting_for[0], rng.choice(game.legal(game.waiting_for[0])))
    found, players = review(game.record() | {"status": "abandoned"}), game._state.players
    assert [turn["turn"] for turn in found["turns"]] == [1, 2, 3]
    assert found["mistakes"]
    assert all(each["seat"] in players for each in found["turns"] + found["mistakes"])


def test_a_turn_in_another_order_is_no_mistake():
    cubes = {"atlanta": {"blue": 3, "red": 3}, "chicago": {"blue": 3}}
    found = []
    for colors in (("blue", "red"), ("red", "blue")):
        game = game_at(
            ("medic", "atlanta", []), ("scientist", "lima", []), cubes=cubes, outbreaks=6
        )
        for command in (*map(cmd.Treat, colors), cmd.Drive("chicago"), cmd.Treat("blue")):
            game.play(0, command)
        found.append(review(game.record() | {"status": "abandoned"}))
    assert [each["mistakes"] for each in found] == [[], []]


def test_no_better_move_is_one_that_was_made_in_the_same_turn():
    record = play(["heuristic"] * 2, seed="blame", epidemics=6).record()
    mistakes = review(record)["mistakes"]
    assert len(mistakes) > 2
    for mistake in mistakes:
        assert mistake["better"] in mistake["better_plan"]
        assert mistake["better"] not in mistake["played_plan"]
        assert Game.from_record(record, mistake["move"]).view().turn == mistake["turn"]


def test_nobody_is_blamed_for_a_pass_that_a_preference_made():
    seats = ("medic", "miami", [*BLUE, "borrowed_time"]), ("scientist", "paris", [])
    position = {"seats": [dict(zip(("role", "city", "hand"), s, strict=True)) for s in seats]}
    game = Game(position=position | LAST_TURN | {"actions_left": 1}, expansions=["on_the_brink"])
    game.play(0, cmd.Drive("atlanta"))
    game.play(0, cmd.Pass())
    record = game.record()
    assert [mistake["played"]["type"] for mistake in review(record)["mistakes"]] == ["pass"]
    record["moves"][1]["by"] = "preference"
    assert review(record)["mistakes"] == []
