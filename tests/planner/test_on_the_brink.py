"""What the planner does with On the Brink, in positions where the right move is plain."""

from random import Random

import pytest

from fourcures_bots.review import review
from fourcures_engine.game import Game
from tests.planner.test_decisions import BLUE, LAST_TURN, play_turn

NO_DECK = {"player_deck": []}
FOUR_CURED = dict.fromkeys(["blue", "yellow", "black", "red"], "cured")


def game_at(*seats, challenges=(), hands="open", **position):
    described = [{"role": role, "city": city, "hand": hand} for role, city, hand in seats]
    described[0] |= {"samples": position.pop("samples")} if "samples" in position else {}
    options = {"expansions": ["on_the_brink"], "challenges": challenges, "hands": hands}
    return Game(position={"seats": described, **LAST_TURN, **position}, seed=1, **options)


def holding(card, city="paris"):
    return "quarantine_specialist", city, [card]


# In each, the deck runs out after this turn, and only the command named leads to a win.
ONLY_WAYS = {
    "retrieve_card": lambda: game_at(
        ("archivist", "chicago", BLUE[1:]), holding("lima"), player_discard=["chicago"], **NO_DECK
    ),
    "acquire_card": lambda: game_at(
        ("epidemiologist", "atlanta", BLUE[1:]), holding("chicago", "atlanta"), actions_left=1
    ),
    "take_sample": lambda: game_at(
        ("field_operative", "atlanta", BLUE[:3]),
        holding("tokyo"),
        samples={"blue": 2},
        cubes={"atlanta": {"blue": 1}},
    ),
    "borrowed_time": lambda: game_at(
        ("medic", "miami", BLUE), holding("borrowed_time"), actions_left=1
    ),
    "new_assignment": lambda: game_at(("medic", "atlanta", BLUE[1:]), holding("new_assignment")),
    "reexamined_research": lambda: game_at(
        ("medic", "atlanta", BLUE[1:]), holding("reexamined_research"), player_discard=["chicago"]
    ),
    "special_orders": lambda: game_at(
        ("medic", "atlanta", [*BLUE[1:], "special_orders"]),
        ("researcher", "miami", ["chicago"]),
        actions_left=3,
    ),
    "remote_treatment": lambda: game_at(
        ("medic", "atlanta", ["remote_treatment"]),
        holding("tokyo"),
        challenges=["mutation"],
        diseases=FOUR_CURED,
        cubes={"delhi": {"purple": 1}, "osaka": {"purple": 1}, "cairo": {"black": 3}},
    ),
    "mobile_hospital": lambda: game_at(
        ("scientist", "atlanta", ["mobile_hospital"]),
        holding("tokyo"),
        challenges=["mutation"],
        diseases=FOUR_CURED,
        cubes={"miami": {"purple": 1}, "bogota": {"purple": 1}},
        actions_left=2,
    ),
    "treat": lambda: game_at(
        ("generalist", "miami", BLUE),
        holding("tokyo"),
        challenges=["virulent_strain"],
        epidemics_drawn=1,
        virulent={"strain": "blue", "drawn": ["government_interference"]},
        cubes={"miami": {"blue": 1}},
    ),
}


@pytest.mark.parametrize("command", ONLY_WAYS)
def test_it_finds_the_only_way_to_win(planner, command):
    game = ONLY_WAYS[command]()
    assert command in [played.type for played in play_turn(planner, game)]
    assert game.status == "won"


def test_it_cures_purple_with_mixed_cards_when_that_wins(planner):
    hand = ["tokyo", "cairo", "bogota", "paris", "delhi"]
    game = game_at(
        ("medic", "atlanta", hand),
        holding("osaka"),
        challenges=["mutation"],
        diseases=FOUR_CURED,
        cubes={"delhi": {"purple": 2}},
        actions_left=1,
    )
    assert [(played.type, played.color) for played in play_turn(planner, game)] == [
        ("cure", "purple")
    ]


def test_a_teammate_averts_the_last_outbreak_with_rapid_vaccine_deployment(planner):
    game = game_at(
        ("scientist", "atlanta", BLUE[:4]),
        holding("rapid_vaccine_deployment", "tokyo"),
        diseases={},
        cubes={"essen": {"blue": 3}, "milan": {"blue": 2}},
        player_deck=["..."],
        epidemics_left=0,
        actions_left=1,
        outbreaks=7,
        infection_deck=["essen", "milan", "..."],
        infection_layer_sizes=[2],
    )
    game.play(0, {"type": "cure", "color": "blue", "cards": BLUE[:4]})
    advice = planner.explain(game.view(1), Random(0))
    assert advice.reason.startswith("Take cubes from Essen, Milan with Rapid Vaccine Deployment")
    game.play(1, advice.command)
    assert game.view().diseases["blue"] == "eradicated"


def test_a_review_finds_the_win_that_was_thrown_away():
    game = ONLY_WAYS["acquire_card"]()
    game.play(0, {"type": "end_actions"})
    (mistake,) = review(game.record())["mistakes"]
    assert (mistake["better"]["type"], mistake["cost"]) == ("acquire_card", 1)
