"""What the planner does in positions where the right move is plain."""

from random import Random

import pytest

from fourcures_engine.core import commands as cmd
from fourcures_engine.game import Game

BLUE = ["chicago", "essen", "london", "madrid", "milan"]
THREE_CURED = {"yellow": "cured", "black": "cured", "red": "cured"}
LAST_TURN = {"player_deck": ["lima"], "diseases": THREE_CURED}


def game_at(*seats, hands="open", **position):
    described = [{"role": role, "city": city, "hand": hand} for role, city, hand in seats]
    return Game(position={"seats": described, **position}, hands=hands, seed=1)


def next_move(bot, game):
    seat = game.waiting_for[0]
    command = bot.choose(game.view(seat), Random(0))
    game.play(seat, command)
    return command


def play_turn(bot, game):
    turn, played = game.view().turn, []
    while game.status == "playing" and game.view().turn == turn:
        played.append(next_move(bot, game))
    return played


def test_it_takes_the_shortest_way_to_a_win(planner):
    game = game_at(("medic", "miami", BLUE), ("scientist", "paris", []), diseases=THREE_CURED)
    assert play_turn(planner, game) == [cmd.Drive("atlanta"), cmd.Cure("blue", BLUE)]
    assert game.status == "won"


def far_from_a_station():
    return game_at(
        ("medic", "chennai", BLUE), ("scientist", "paris", ["airlift"]), actions_left=1, **LAST_TURN
    )


def test_it_asks_for_a_teammates_event_card_when_its_plan_needs_one(planner):
    game = far_from_a_station()
    asked, answer, _ = play_turn(planner, game)
    assert (asked, answer) == (cmd.Airlift(0, "atlanta", holder=1), cmd.Accept())
    assert game.status == "won"


def test_it_finds_another_way_when_refused(planner):
    game = game_at(
        ("medic", "chennai", BLUE),
        ("scientist", "paris", ["airlift", "government_grant"]),
        actions_left=1,
        **LAST_TURN,
    )
    refused = next_move(planner, game)
    game.play(1, cmd.Decline())
    assert play_turn(planner, game)[0].type != refused.type
    assert game.status == "won"


def test_it_carries_on_when_everything_is_refused(planner):
    game = far_from_a_station()
    while game.status == "playing":
        if game.view().phase == "consent":
            game.play(game.waiting_for[0], cmd.Decline())
        else:
            next_move(planner, game)
    assert game.loss == "cards"


def test_it_accepts_what_a_teammate_asks_even_if_it_would_not_ask_so_itself(planner):
    game = game_at(("medic", "chicago", []), ("scientist", "chicago", BLUE[:4]))
    game.play(0, cmd.TakeCard("chicago", 1))
    assert next_move(planner, game) == cmd.Accept()


def test_it_takes_a_card_that_it_can_see_only_among_its_legal_commands(planner):
    game = game_at(
        ("medic", "atlanta", BLUE[:4]),
        ("researcher", "atlanta", ["milan", "tokyo"]),
        hands="private",
        **LAST_TURN,
    )
    assert play_turn(planner, game)[0] == cmd.TakeCard("milan", 1)
    assert game.status == "won"


def about_to_lose(event_card, hands):
    """The next infection card ends the game, unless seat 1's event card stops it."""
    game = game_at(
        ("scientist", "atlanta", []),
        ("medic", "atlanta", [event_card, *BLUE]),
        hands=hands,
        diseases=THREE_CURED,
        outbreaks=7,
        cubes={"tokyo": {"red": 3}},
        player_deck=["lima", "osaka", "..."],
        epidemics_left=0,
        infection_deck=["tokyo", "..."],
        infection_layer_sizes=[1, 47],
    )
    game.play(0, cmd.EndActions())
    return game


@pytest.mark.parametrize("hands", ["open", "private"])
@pytest.mark.parametrize("event_card", ["one_quiet_night", "forecast"])
def test_it_plays_its_own_event_card_in_a_window_to_save_the_game(planner, event_card, hands):
    game = about_to_lose(event_card, hands)
    assert event_card in [command.type for command in play_turn(planner, game)]
    play_turn(planner, game)
    assert game.status == "won"


def test_it_removes_a_dangerous_city_before_an_epidemic_intensifies(planner):
    game = game_at(
        ("scientist", "atlanta", []),
        ("medic", "atlanta", ["resilient_population"]),
        outbreaks=7,
        cubes={"tokyo": {"red": 3}, "paris": {"blue": 1}},
        player_deck=["epidemic", "lima", "..."],
        epidemics_left=0,
        infection_deck=["...", "lagos"],
        infection_discard=["paris", "tokyo", "cairo"],
    )
    game.play(0, cmd.EndActions())
    either = {cmd.ResilientPopulation("tokyo"), cmd.ResilientPopulation("lagos")}
    assert either & set(play_turn(planner, game))


def test_it_discards_a_card_of_a_cured_color_and_keeps_its_set(planner):
    game = game_at(
        ("medic", "atlanta", [*BLUE, "tokyo", "osaka"]),
        ("scientist", "atlanta", []),
        diseases={"red": "cured"},
        cubes={"seoul": {"red": 1}},
        player_deck=["seoul", "manila", "..."],
        epidemics_left=0,
    )
    game.play(0, cmd.EndActions())
    play_turn(planner, game)
    assert set(BLUE) <= set(game.view().seats[0].hand)


def test_it_explains_a_move_by_what_it_leads_to(planner):
    game = game_at(("medic", "miami", BLUE), ("scientist", "paris", []), diseases=THREE_CURED)
    advice = planner.explain(game.view(0), Random(0))
    assert advice.reason == "Drive to Atlanta, so as to cure blue."
    assert advice.plan == (cmd.Drive("atlanta"), cmd.Cure("blue", BLUE))
    assert advice.win_chance == 1


def test_a_hopeless_position_has_no_chance(planner):
    game = game_at(("medic", "chennai", []), ("scientist", "paris", []), **LAST_TURN)
    assert planner.explain(game.view(0), Random(0)).win_chance == pytest.approx(0, abs=1e-9)


def test_a_seat_that_is_not_waited_for_gets_a_clear_error(planner):
    with pytest.raises(ValueError, match="not waiting for seat 1"):
        planner.explain(far_from_a_station().view(1), Random(0))
