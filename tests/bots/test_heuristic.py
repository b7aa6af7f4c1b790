from random import Random

from fourcures import Game, play
from fourcures import commands as cmd
from fourcures_bots.bot import without_says
from fourcures_bots.heuristic import Heuristic
from tests.support.playing import Playing

BLUE = ["chicago", "essen", "london", "madrid", "milan"]
BOT = Heuristic()


def table(me, mate=None, hands="open", talk="free", **position):
    seats = [
        {"role": "scientist"} | me,
        {"role": "contingency_planner", "city": "sydney"} | (mate or {}),
    ]
    return Game(seed="1", hands=hands, talk=talk, position={"seats": seats, **position})


def move(game):
    return BOT.choose(without_says(game.view(game.waiting_for[0])), Random(0))


def after_turn(game):
    playing = Playing(game, [BOT, BOT])
    return next(playing.table.state for _ in playing if playing.table.state.turn > 1)


def turn(game):
    """The commands of the first turn, from every seat, less the signals."""
    commands = []
    for events in (playing := Playing(game, [BOT, BOT])):
        commands.append(events[0].command)
        if playing.table.state.turn > 1:
            break
    return [command for command in commands if command.type != "say"]


def test_it_wins_about_two_thirds_of_two_seat_games():
    """A bot that wins 69% passes 98 times in 100, and one that wins half of them 3 times."""
    assert sum(play([BOT, BOT], seed=f"test {n}").status == "won" for n in range(100)) >= 60


def test_it_takes_a_full_set_to_a_station_and_cures():
    commands = turn(table({"city": "montreal", "hand": BLUE[1:]}))
    assert commands[2] == cmd.Cure("blue", BLUE[1:])


def test_it_uses_government_grant_to_cure_far_from_a_station():
    game = table({"city": "kolkata", "hand": BLUE[1:]}, {"hand": ["government_grant"]})
    asked = cmd.GovernmentGrant("kolkata", holder=1)
    assert turn(game)[:3] == [asked, cmd.Accept(), cmd.Cure("blue", BLUE[1:])]


def test_it_treats_the_city_that_is_about_to_break_out():
    cubes = {"miami": {"yellow": 3}, "chicago": {"blue": 3}}
    for doomed in cubes:
        deck = {"infection_deck": [doomed, "..."], "infection_layer_sizes": [1]}
        game = table({}, cubes=cubes, actions_left=2, **deck)
        assert turn(game)[0] == cmd.Drive(doomed)
        assert game.view().outbreaks == 0


def test_it_brings_a_teammate_the_card_that_completes_a_set():
    game = table({"role": "medic", "hand": ["chicago"]}, {"city": "chicago", "hand": BLUE[1:]})
    assert turn(game)[:2] == [cmd.Drive("chicago"), cmd.GiveCard("chicago", 1)]


def test_it_waits_in_the_cards_city_for_a_teammate_who_is_near():
    game = table({"role": "medic", "hand": ["chicago"]}, {"city": "montreal", "hand": BLUE[1:]})
    assert after_turn(game).pawns[0] == "chicago"


def test_it_takes_what_it_needs_from_the_researcher_even_unseen():
    researcher = {"role": "researcher", "city": "atlanta", "hand": ["paris", "lima"]}
    game = table({"hand": BLUE[:3]}, researcher, hands="private")
    assert move(game) == cmd.TakeCard("paris", 1)


def test_it_does_something_else_when_declined():
    game = table({"hand": BLUE[:3]}, {"role": "researcher", "city": "atlanta", "hand": ["paris"]})
    game.play(0, cmd.TakeCard("paris", 1))
    game.play(1, cmd.Decline())
    assert move(game) in game.legal(0)


def test_it_agrees_unless_the_asker_cannot_see_the_set_that_it_would_break():
    for hands, answer in (("open", cmd.Accept()), ("private", cmd.Decline())):
        game = table({"city": "chicago"}, {"city": "chicago", "hand": BLUE}, hands=hands)
        game.play(0, cmd.TakeCard("chicago", 1))
        assert move(game) == answer


def test_the_operations_expert_builds_far_from_the_stations():
    assert cmd.BuildStation() in turn(table({"role": "operations_expert", "city": "delhi"}))


def test_the_dispatcher_brings_a_full_set_to_a_station():
    assert move(table({"role": "dispatcher"}, {"hand": BLUE})) == cmd.Dispatch(1, "atlanta")


def test_the_contingency_planner_takes_an_event_card_back():
    game = table({"role": "contingency_planner"}, {"role": "medic"}, player_discard=["airlift"])
    assert move(game) == cmd.StoreEvent("airlift")


def test_it_discards_a_cured_color_and_keeps_its_set():
    hand = [*BLUE[:3], "cairo", "delhi", "lima", "lagos"]
    game = table(
        {"hand": hand},
        diseases={"red": "cured"},
        player_deck=["tokyo", "forecast", "..."],
        epidemics_left=0,
    )
    game.play(0, cmd.EndActions())
    assert move(game) == cmd.Discard("tokyo")


def threatened(event_card, cubes):
    game = table(
        {"hand": [event_card]},
        cubes={"delhi": {"black": cubes}},
        player_deck=["lima", "lagos", "..."],
        epidemics_left=0,
        infection_deck=["delhi", "paris", "tokyo", "..."],
        infection_layer_sizes=[3],
    )
    game.play(0, cmd.EndActions())
    return game


def test_it_keeps_one_quiet_night_for_a_likely_outbreak():
    assert cmd.OneQuietNight() in turn(threatened("one_quiet_night", cubes=3))
    assert cmd.OneQuietNight() not in turn(threatened("one_quiet_night", cubes=1))


def test_it_forecasts_to_put_an_outbreak_off():
    game = threatened("forecast", cubes=3)
    (arranged,) = [command for command in turn(game) if command.type == "arrange"]
    assert arranged.order[-1] == "delhi"


def test_it_removes_the_city_that_an_epidemic_has_just_filled():
    decks = {
        "player_deck": ["epidemic", "..."],
        "epidemics_left": 0,
        "infection_deck": ["...", "lagos"],
    }
    game = table({"hand": ["resilient_population"]}, infection_discard=["paris"], **decks)
    assert cmd.ResilientPopulation("lagos") in turn(game)


def test_it_explains_itself():
    view = table({}, cubes={"sao_paulo": {"yellow": 3}}).view(0)
    assert (
        BOT.explain(without_says(view), Random(0)).reason
        == "To treat yellow in São Paulo, which could break out."
    )


def test_the_researcher_goes_where_a_private_hand_can_ask_for_her_cards():
    researcher = {"role": "researcher", "hand": ["lima", "cairo"]}
    game = table(researcher, {"city": "london"}, "private", "none")
    assert after_turn(game).pawns[0] == "london"
