"""The heuristic as a teammate: it listens, speaks, and keeps hidden cards to itself."""

from random import Random

import pytest

from fourcures import Game
from fourcures import commands as cmd
from fourcures_engine.messages import LANGUAGES
from tests.bots.test_heuristic import BLUE, BOT, table

CHORE = {"chicago": {"blue": 2}}


def move(game):
    return BOT.choose(game.view(game.waiting_for[0]), Random(0))


def actions(game):
    """Plays the first turn's actions, and gives them with what was said among them."""
    commands = []
    while (view := game.view()).turn == 1 and view.step == "actions":
        commands.append(move(game))
        game.play(game.waiting_for[0], commands[-1])
    return commands


def aloud(game):
    return BOT.explain(game.view(game.waiting_for[0]), Random(0)).aloud.text()


def test_it_treats_where_it_is_asked_to():
    game = table({}, cubes=CHORE | {"bogota": {"yellow": 1}}, actions_left=3)
    assert cmd.Treat("yellow") not in actions(game.copy())
    game.play(1, cmd.Say("treat", city="bogota"))
    assert aloud(game) == "My plan: go to Bogotá and treat yellow there."
    assert cmd.Treat("yellow") in actions(game)


@pytest.mark.parametrize("venue", ["miami", "bogota", "lima", "santiago"])
@pytest.mark.parametrize("asker_is_there", [True, False])
def test_it_ends_its_turn_where_it_is_asked_to_meet(venue, asker_is_there):
    game = table({}, {"city": venue if asker_is_there else "sydney"}, "private", cubes=CHORE)
    game.play(1, cmd.Say("meet", teammate=0, city=venue))
    actions(game)
    assert game.view().seats[0].city == venue


def test_it_brings_cards_to_a_private_hand_that_collects_them():
    game = table({"hand": ["chicago"]}, {"city": "chicago", "hand": BLUE[1:]}, "private")
    assert cmd.GiveCard("chicago", 1) not in actions(game.copy())
    game.play(1, cmd.Say("collecting", "blue"))
    assert cmd.GiveCard("chicago", 1) in actions(game)


def test_it_fetches_a_card_that_it_was_told_of():
    game = table({"hand": BLUE[1:4]}, {"city": "chicago", "hand": ["chicago"]}, "private")
    assert cmd.TakeCard("chicago", 1) not in actions(game.copy())
    game.play(1, cmd.Say("holding", cards=("chicago",)))
    assert cmd.TakeCard("chicago", 1) in actions(game)


@pytest.mark.parametrize(
    ("hand", "signal", "answer"),
    [
        (BLUE[1:], cmd.Say("treat", city="bogota"), "I found no way to treat Bogotá"),
        ([], cmd.Say("treat", city="lima"), "Lima has no cube to treat."),
        ([], cmd.Say("meet", teammate=0, city="jakarta"), "Jakarta is too far"),
        (BLUE[1:], cmd.Say("meet", teammate=0, city="jakarta"), "I found no way to be in Jakarta"),
        (["delhi"], cmd.Say("meet", teammate=0, city="delhi", card="delhi"), "I could reach Delhi"),
        (BLUE[2:], cmd.Say("collecting", "blue"), "I am keeping my blue cards"),
    ],
)
def test_it_says_why_it_does_not_heed_a_signal(hand, signal, answer):
    game = table({"hand": hand}, cubes=CHORE | {"bogota": {"yellow": 1}}, actions_left=3)
    game.play(1, signal)
    while move(game).type == "say":
        game.play(0, move(game))
    assert aloud(game).startswith(answer)


def test_it_does_not_ask_again_in_the_turn_in_which_it_was_declined():
    game = table({"role": "dispatcher"}, {"hand": BLUE}, cubes=CHORE)
    asked = 0
    while game.view().step == "actions" and game.view().turn == 1:
        is_asking = game.view().phase == "consent"
        asked += is_asking
        game.play(game.waiting_for[0], cmd.Decline() if is_asking else move(game))
    assert asked == 1


def test_it_says_what_it_collects_and_where_it_waits():
    said = actions(table({"hand": BLUE[1:4]}))[:2]
    assert said == [cmd.Say("listening"), cmd.Say("collecting", "blue")]
    game = table({"role": "medic", "hand": ["chicago"]}, {"city": "montreal", "hand": BLUE[1:]})
    assert actions(game).count(cmd.Say("meet", teammate=1, city="chicago")) == 1


def test_with_a_private_hand_it_tells_the_table_nothing_of_its_cards():
    hands = (BLUE[1:], ["miami", "lima", "lagos", "bogota"])
    games = [table({"city": "montreal", "hand": hand}, hands="private") for hand in hands]
    assert aloud(games[0]) == aloud(games[1])
    assert BOT.explain(games[0].view(0), Random(0)).reason == "To cure blue in Atlanta."
    assert move(table({"hand": BLUE[1:4]}, hands="private")).type != "say"


def test_it_signals_a_few_times_a_game_and_has_every_reason_in_every_language():
    says = []
    for deal in range(6):
        game = Game(seed=f"talk {deal}", seats=2 + deal % 3)
        while game.waiting_for:
            advice = BOT.explain(game.view(game.waiting_for[0]), Random(0))
            assert len({advice.aloud.text(language) for language in LANGUAGES}) == len(LANGUAGES)
            says.append(advice.command.type == "say")
            game.play(game.waiting_for[0], advice.command)
    assert 2 <= sum(says) / 6 <= 10
