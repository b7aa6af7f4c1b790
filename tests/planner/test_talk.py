"""The planner among teammates who talk."""

from itertools import islice
from random import Random

import pytest

from fourcures_bots.bot import without_says
from fourcures_bots.playing import play
from fourcures_bots.running.loading import load_bot
from fourcures_engine.core import commands as cmd
from fourcures_engine.game import Game
from fourcures_engine.messages import LANGUAGES
from fourcures_sim.model.from_command import move_for
from fourcures_sim.model.from_view import state_from
from fourcures_sim.model.to_command import command_for
from fourcures_sim.tables import mask_of
from tests.planner.test_decisions import BLUE, LAST_TURN, THREE_CURED, game_at, next_move, play_turn
from tests.sim.positions import random_game

SEATS = [{"role": "medic"}, {"role": "scientist"}]
RED = ["bangkok", "jakarta", "manila"]


def calm(mate_in="atlanta", **position):
    """Nearly won, so that little that a teammate could ask is costly."""
    full_set = ["essen", "london", "milan", "montreal", "paris"]
    seats = ("researcher", "atlanta", []), ("medic", mate_in, full_set)
    return game_at(
        *seats, **{"diseases": THREE_CURED, "player_deck": ["..."], "epidemics_left": 0} | position
    )


def advice(bot, game):
    return bot.explain(without_says(game.view(game.waiting_for[0])), Random(0))


@pytest.mark.parametrize("city", ["bogota", "madrid", "tokyo", "chicago"])
@pytest.mark.parametrize("is_waiting_there", [False, True])
def test_it_ends_its_turn_where_it_is_asked_to_meet(planner, city, is_waiting_there):
    game = calm(mate_in=city if is_waiting_there else "atlanta")
    game.play(1, cmd.Say("meet", teammate=0, city=city))
    play_turn(planner, game)
    assert game.view().seats[0].city == city


def test_it_treats_where_it_is_asked_to(planner):
    def treats_lima(*said):
        cubes = {"lima": {"yellow": 1}, "new_york": {"blue": 3}}
        game = calm(cubes=cubes, diseases={"black": "cured", "red": "cured"})
        for say in said:
            game.play(1, say)
        return cmd.Treat("yellow") in play_turn(planner, game)

    assert not treats_lima()
    assert treats_lima(cmd.Say("treat", city="lima"))


def test_it_hands_a_card_to_a_hidden_hand_that_collects_its_color(planner):
    def gives(*said):
        seats = ("medic", "tokyo", ["tokyo"]), ("scientist", "tokyo", RED)
        game = game_at(*seats, hands="private", diseases={"blue": "cured", "black": "cured"})
        for say in said:
            game.play(1, say)
        return cmd.GiveCard("tokyo", 1) in play_turn(planner, game)

    assert gives(cmd.Say("collecting", color="red"))


@pytest.mark.parametrize(
    ("say", "answer"),
    [
        (cmd.Say("meet", teammate=0, city="lima"), "I found no way to be in Lima"),
        (cmd.Say("treat", city="bogota"), "I found no way to treat Bogotá"),
        (cmd.Say("meet", teammate=0, city="delhi"), "Delhi is too far for this turn"),
    ],
)
def test_it_says_why_not_when_a_signal_would_lose_the_game(planner, say, answer):
    seats = ("medic", "miami", BLUE), ("scientist", "paris", [])
    game = game_at(*seats, actions_left=2, cubes={"bogota": {"yellow": 1}}, **LAST_TURN)
    game.play(1, say)
    aloud = advice(planner, game).aloud.text()
    assert aloud.startswith(answer)
    assert aloud.endswith("My plan: drive to Atlanta and cure blue.")
    play_turn(planner, game)
    assert game.status == "won"


def test_it_goes_for_a_card_that_a_hidden_hand_has_told_of(planner):
    seats = ("medic", "atlanta", BLUE[1:]), ("scientist", "chicago", ["chicago", "tokyo"])
    game = game_at(*seats, hands="private", **LAST_TURN)
    game.play(1, cmd.Say("holding", cards=["chicago"]))
    assert state_from(game.view(0)).hand[1] == mask_of(["chicago"])
    assert advice(planner, game).win_chance == 1


def test_it_does_not_ask_again_for_what_was_declined_this_turn(fast_planner):
    refused = 0
    for number in range(30):
        game, asked = random_game(Random(number), hands="open", consent="ask"), set()
        while game.status == "playing":
            view = game.view(game.waiting_for[0])
            if view.phase != "consent":
                next_move(fast_planner, game)
                continue
            request = view.turn, view.proposal.seat, view.proposal.command.type, view.you
            assert request not in asked
            asked.add(request)
            game.play(view.you, cmd.Decline())
        refused += len(asked)
    assert refused > 30


@pytest.mark.parametrize(
    "event_card",
    ["forecast", "one_quiet_night", "government_grant", "airlift", "resilient_population"],
)
@pytest.mark.parametrize("draw", [["epidemic", "osaka"], ["tokyo", "osaka"]])
def test_it_plays_an_event_card_rather_than_discard_it(planner, event_card, draw):
    for seed in range(4):
        seats = [
            {"role": "scientist", "hand": [*BLUE[:4], *RED[:2], event_card]},
            {"role": "medic"},
        ]
        position = {
            "seats": seats,
            "player_deck": [*draw, "..."],
            "epidemics_left": 0,
            "infection_discard": ["lagos"],
        }
        game = Game(position=position, hands="open", seed=seed)
        game.play(0, cmd.EndActions())
        assert cmd.Discard(event_card) not in play_turn(planner, game)


def test_it_speaks_a_few_times_a_game_and_not_at_all_in_a_silent_one(fast_planner):
    def signals(**options):
        games = [play([fast_planner] * 3, seed=seed, epidemics=5, **options) for seed in range(4)]
        commands = [move["command"] for game in games for move in game.record()["moves"]]
        return [command["kind"] for command in commands if command["type"] == "say"]

    said = signals()
    assert {"collecting", "meet"} <= set(said)
    assert 4 <= len(said) <= 4 * 3 * 5
    assert signals(talk="none") == []


def test_what_it_says_aloud_is_the_same_whatever_the_hidden_cards(fast_planner):
    """Each view is set against another that looks the same to a spectator."""
    compared = 0
    for number in range(25):
        rng = Random(number)
        game = Game(seats=3, epidemics=5, seed=number)
        for seat in rng.sample(range(3), rng.randrange(3)):
            game.play(seat, cmd.ShowHand())
        while game.status == "playing" and game.view().turn < 7:
            seat = game.waiting_for[0]
            one, other = advice(fast_planner, game), Game.sample(game.view(), rng)
            if (two := advice(fast_planner, other)).command == one.command:
                assert one.aloud == two.aloud
                compared += one.why != two.why
            game.play(seat, one.command)
    assert compared > 10


def test_a_hint_may_name_what_the_table_is_not_told(planner):
    seats = ("medic", "miami", BLUE), ("scientist", "paris", [])
    told = advice(planner, game_at(*seats, hands="private", diseases=THREE_CURED))
    assert told.why.text("nl") == "Naar Atlanta reizen, en dan het medicijn voor blauw ontwikkelen."
    assert told.aloud.text() == "My plan: drive to Atlanta."


def test_every_reason_reads_in_every_language_and_every_command_has_its_move(fast_planner):
    for number in range(10):
        rng = Random(number)
        game = random_game(rng, hands="open")
        while game.status == "playing":
            view = game.view(game.waiting_for[0])
            told = advice(fast_planner, game)
            for text in (r.text(each) for r in (told.why, told.aloud) for each in LANGUAGES):
                assert not set(text) & set("_{}") and text[-1] in ".。"
            if view.phase != "consent":
                for command in rng.sample(view.legal, min(10, len(view.legal))):
                    back = command_for(move_for(command, view), view)
                    assert back == command or back.type == command.type == "pass"
            game.play(view.you, rng.choice([told.command, rng.choice(view.legal)]))


def test_its_budgets_are_parameters(planner):
    game = Game(seats=2, seed=1)
    view = game.view(game.waiting_for[0])
    chances = {
        load_bot(spec).explain(view, Random(0)).win_chance
        for spec in ("planner", "planner(width=1.0, samples=9, turns=2)")
    }
    assert chances == {planner.explain(view, Random(0)).win_chance}
    assert (
        load_bot("planner(width=0.1, samples=0)").explain(view, Random(0)).win_chance not in chances
    )


@pytest.mark.parametrize("named", [None, "madrid"])
def test_it_does_not_spend_the_card_that_a_meeting_is_for(planner, named):
    seats = ("medic", "atlanta", ["madrid"]), ("scientist", "madrid", ["essen", "london"])
    game = game_at(*seats, hands="private", diseases=THREE_CURED)
    game.play(0, cmd.ShowHand())
    game.play(1, cmd.Say("collecting", "blue"))
    game.play(1, cmd.Say("meet", teammate=0, city="madrid", card=named))
    turn = planner.choose_turn(without_says(game.view(0)), Random(0))
    assert cmd.DirectFlight("madrid") not in turn and turn[-1] == cmd.GiveCard("madrid", 1)


def test_it_plans_the_turns_of_the_listening_seats_after_it_and_the_heuristic_follows(planner):
    heuristic = load_bot("heuristic")
    planned = followed = 0
    for seed in range(4):
        moves = play([planner, heuristic, heuristic], seed=seed, epidemics=5).record()["moves"]
        for number, move in enumerate(moves):
            if (said := move["command"]).get("kind") == "plan":
                later = (m["command"] for m in moves[number:] if m["seat"] == said["teammate"])
                planned += 1
                followed += all(step in islice(later, 4) for step in said["steps"])
        told = {move["command"]["teammate"] for move in moves if "steps" in move["command"]}
        assert told == {1, 2}
    assert followed > 0.7 * planned


def test_it_gives_no_plan_to_a_seat_that_has_not_asked_or_whose_hand_is_private(planner):
    def plans(*said):
        game = Game(seed=1, hands="private", position={"seats": SEATS})
        for seat, command in ((0, cmd.ShowHand()), *((1, each) for each in said)):
            game.play(seat, command)
        return [c for c in planner.choose_turn(game.view(0), Random(0)) if getattr(c, "steps", 0)]

    assert not plans(cmd.ShowHand()) and not plans(cmd.Say("listening"))
    assert len(plans(cmd.ShowHand(), cmd.Say("listening"))) == 1
