"""What the planner does with In the Lab and against the Bio-Terrorist, where the move is plain."""

from random import Random

import pytest

from fourcures_bots.heuristic import Heuristic
from fourcures_engine.core import commands as cmd
from fourcures_engine.game import Game
from fourcures_sim.model.from_view import state_from
from tests.planner.test_decisions import BLUE, LAST_TURN, next_move, play_turn
from tests.planner.test_on_the_brink import FOUR_CURED, holding
from tests.support.twins import twin_of

BOTH = ["on_the_brink", "in_the_lab"]


def game_at(*seats, challenges=(), **position):
    described = [{"role": role, "city": city, "hand": hand} for role, city, hand in seats]
    options = {"challenges": challenges, "mode": "solo" if len(seats) == 1 else "standard"}
    position = {"seats": described, **LAST_TURN, **position}
    return Game(position=position, expansions=BOTH, consent="auto", seed=1, **options)


def in_the_lab(seat, dishes=None, actions_left=4, **line):
    line = {"sequence": "small_blue", "color": "blue", "characterized_by": "montreal"} | line
    lab = {"lines": [line, None], "dishes": dishes or {}}
    cubes = {"atlanta": {"blue": 1}}
    return game_at(
        seat, holding("tokyo"), challenges=["lab"], lab=lab, cubes=cubes, actions_left=actions_left
    )


def with_one_purple(seat, other, city, **position):
    position |= {"diseases": FOUR_CURED, "cubes": {city: {"purple": 1}}, "actions_left": 1}
    return game_at(seat, other, challenges=["worldwide_panic"], **position)


# In each, the deck runs out after this turn, and only the command named leads to a win.
ONLY_WAYS = {
    "fly": lambda: game_at(("pilot", "lima", BLUE), holding("tokyo"), actions_left=2),
    "move_teammate": lambda: game_at(
        ("field_director", "atlanta", BLUE[1:]),
        ("researcher", "miami", ["chicago"]),
        actions_left=2,
    ),
    "treat": lambda: with_one_purple(("field_director", "atlanta", []), holding("tokyo"), "miami"),
    "cure": lambda: game_at(
        ("virologist", "atlanta", [*BLUE[1:], "osaka", "seoul"]), holding("tokyo")
    ),
    "sequencing_breakthrough": lambda: game_at(
        ("medic", "atlanta", BLUE[1:]), holding("sequencing_breakthrough"), actions_left=1
    ),
    "process": lambda: in_the_lab(
        ("epidemiologist", "atlanta", BLUE[:4]), {"sample_a": {"blue": 2}}
    ),
    "test_cure": lambda: in_the_lab(("medic", "atlanta", BLUE[:4]), None, 2, cubes={"blue": 4}),
    "characterize": lambda: in_the_lab(
        ("medic", "atlanta", BLUE), {"growth": {"blue": 4}}, color=None, characterized_by=None
    ),
    # The builder's lab action is the one that is missing.
    "build_station": lambda: in_the_lab(("medic", "milan", BLUE), None, 2, cubes={"blue": 4}),
}


@pytest.mark.parametrize("command", ONLY_WAYS)
def test_it_finds_the_only_way_to_win(planner, command):
    game = ONLY_WAYS[command]()
    assert command in [played.type for played in play_turn(planner, game)]
    assert game.status == "won"


def at_the_cdcs_action(seat, cdc):
    """After it, the seat's turn is the last."""
    game = game_at(seat, cdc={"hand": cdc}, player_deck=["lima", "osaka"], actions_left=0)
    assert game.view().phase == "cdc"
    return game


@pytest.mark.parametrize(
    ("seat", "cdc", "command"),
    [
        (("medic", "tokyo", []), BLUE, "cure"),
        (("medic", "atlanta", BLUE[1:]), [], "reassign"),
        (("scientist", "atlanta", BLUE[2:]), ["chicago"], "exchange"),
        (("medic", "chennai", BLUE), ["washington"], "direct_flight"),
    ],
)
def test_the_cdc_prepares_the_seats_turn(planner, seat, cdc, command):
    game = at_the_cdcs_action(seat, cdc)
    assert next_move(planner, game).type == command
    play_turn(planner, game)
    assert game.status == "won"


def test_where_he_hides_changes_nothing_that_it_does(planner):
    game = Game(seats=3, expansions=BOTH[:1], challenges=["bio_terrorist"], seed=3)
    his = game.view().terrorist.seat
    while game.view().turn < 4:
        view = game.view(game.waiting_for[0])
        bot = Heuristic() if view.you == his else planner
        twin = twin_of(game, view.you, Random(view.turn)).view(view.you)
        assert (
            bot.choose(twin, Random(0)) == next_move(bot, game) == planner.choose(view, Random(0))
        )


def test_seats_after_his_are_named_rightly(planner):
    seats = [("bio_terrorist", "sydney", []), ("scientist", "atlanta", BLUE[2:])]
    game = game_at(
        *seats, ("researcher", "atlanta", ["chicago"]), challenges=["bio_terrorist"], active=1
    )
    assert play_turn(planner, game) == [
        cmd.TakeCard("chicago", 2),
        cmd.Cure("blue", ["chicago", *BLUE[2:]]),
    ]


def test_a_free_power_is_not_used_once_the_actions_are_over(planner):
    seats = [
        {"role": "field_director", "city": "atlanta", "hand": ["government_grant"]},
        {"role": "medic", "city": "atlanta", "hand": []},
    ]
    position = {"seats": seats, "diseases": {"blue": "cured"}, "cubes": {"chicago": {"blue": 3}}}
    game = Game(position=position, expansions=BOTH, seed=1)
    game.play(0, cmd.EndActions())
    assert game.view(0).phase == "before_draw"
    game.play(0, planner.choose(game.view(0), Random(0)))
    assert game.view(0).seats[1].city == "atlanta"


def test_a_builder_seated_after_the_bio_terrorist_works_with_its_own_cards(planner):
    seats = [("bio_terrorist", "sydney", []), ("medic", "lima", ["lima"]), holding("essen")]
    line = {"sequence": "small_blue", "cubes": {}}
    lab = {"lines": [line, None], "dishes": {}}
    later = {
        "player_deck": ["cairo", "delhi", "tokyo", "osaka", "seoul", "milan", "paris", "lagos"]
    }
    game = game_at(*seats, challenges=["lab", "bio_terrorist"], active=1, lab=lab, **later)
    game.play(1, cmd.BuildStation())
    assert game.view(1).phase == "lab_bonus"
    assert state_from(game.view(1)).lab.asked == 0
    assert planner.choose(game.view(1), Random(0)) in game.view(1).legal
