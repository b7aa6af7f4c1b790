"""Signals, known cards and the silent game."""

from random import Random

import pytest

from fourcures import Game, Malformed, Refusal
from fourcures import commands as c
from fourcures_engine.game import make_move
from fourcures_engine.play.secrets import could_show_secret
from fourcures_engine.wire.events import event_to_json
from fourcures_engine.wire.views import view_to_json
from tests.support.inside import next_bot_seed, state_of

BLUE = ["atlanta", "chicago", "essen", "london", "madrid"]
DECK = ["lima", "osaka", "cairo", "lagos", "seoul", "tokyo", "delhi", "miami", "..."]


def table(hands="private", second="researcher", **options):
    seats = [{"role": "medic", "hand": BLUE}, {"role": second, "hand": ["paris", "sydney"]}]
    position = {
        "seats": seats,
        "player_deck": DECK,
        "epidemics_left": 0,
        "cubes": {"chicago": {"blue": 2}},
    }
    return Game(position=position, hands=hands, seed="talk", **options)


def refused(game, seat, command):
    with pytest.raises(Refusal) as refusal:
        game.play(seat, command)
    return refusal.value.code


def standing(game):
    return [(signal.seat, signal.kind) for signal in game.view().signals]


def test_a_signal_is_free_from_any_seat_and_reaches_viewers_in_words():
    game = table()
    before, seed = game.view(0), next_bot_seed(game, 0)
    (event,) = make_move(game, 1, {"type": "say", "kind": "meet", "teammate": 0, "city": "tokyo"})
    said = {"type": "say", "kind": "meet", "teammate": 0, "city": "tokyo"}
    assert event_to_json(event, None) == {
        "type": "signal_given",
        "seat": 1,
        "text": "Medic, meet me in Tokyo.",
        "signal": said,
    }
    assert view_to_json(game.view())["signals"] == [
        {"seat": 1, "turn": 1, "kind": "meet", "teammate": 0, "city": "tokyo"}
    ]
    assert (game.legal(0), next_bot_seed(game, 0)) == (before.legal, seed)
    assert game.record()["moves"] == [{"seat": 1, "command": said}]


def test_a_fourth_signal_pushes_out_the_oldest_and_never_mind_all_of_ones_own():
    game = table()
    game.play(1, c.Say("collecting", "red"))
    for color in ("blue", "yellow", "black", "black", "red"):
        game.play(0, c.Say("collecting", color))
    assert [s.color for s in game.view().signals] == ["red", "yellow", "black", "red"]
    assert [game.view(seat).says_left for seat in (0, 1, None)] == [0, 2, 0]
    game.play(0, c.Say("never_mind"))
    assert standing(game) == [(1, "collecting")]
    game.play(0, c.EndActions())
    assert game.view(0).says_left == 3


def test_signals_lapse_once_they_are_met():
    game = table(consent="auto")
    game.play(1, c.Say("collecting", "blue"))
    game.play(1, c.Say("treat", city="chicago"))
    game.play(0, c.Drive("chicago"))
    game.play(1, c.Say("meet", teammate=0, city="atlanta"))
    game.play(0, c.Treat("blue"))
    assert standing(game) == [(1, "collecting"), (1, "meet")]
    game.play(0, c.Drive("atlanta"))
    assert standing(game) == [(1, "collecting")]
    game.play(0, c.Cure("blue", BLUE))
    assert standing(game) == []


def test_signals_lapse_after_the_teammates_next_turn_or_a_round():
    game = table()
    game.play(0, c.Say("meet", teammate=1, city="tokyo"))
    game.play(1, c.Say("meet", teammate=0, city="tokyo"))
    game.play(1, c.Say("treat", teammate=0, city="chicago"))
    game.play(0, c.EndActions())
    assert len(standing(game)) == 3
    game.play(1, c.EndActions())
    assert standing(game) == [(1, "meet")]
    game.play(0, c.DirectFlight("essen"))
    game.play(0, c.DirectFlight("london"))
    game.play(0, c.EndActions())
    assert standing(game) == []


@pytest.mark.parametrize(
    ("code", "command"),
    [
        ("card_not_held", c.Say("holding", cards=("paris",))),
        ("wrong_signal_fields", c.Say("meet", city="paris")),
        ("wrong_signal_fields", c.Say("never_mind", color="red")),
        ("wrong_signal_fields", c.Say("holding", cards=())),
        ("signal_to_self", c.Say("meet", teammate=0, city="paris")),
        ("no_such_seat", c.Say("meet", teammate=3, city="paris")),
        ("unknown_value", c.Say("shouting")),
        ("nothing_to_withdraw", c.Withdraw()),
    ],
)
def test_what_cannot_be_said(code, command):
    assert refused(table(), 0, command) == code


def known(game):
    return [seat.known for seat in game.view().seats]


def test_cards_are_known_once_told_offered_or_handed_over_and_until_they_leave():
    game = table()
    game.play(0, c.Say("holding", cards=("essen",)))
    game.play(0, c.GiveCard("atlanta", 1))
    game.play(1, c.Decline())
    assert known(game) == [("atlanta", "essen"), ()]
    assert game.view().declined_this_turn[0].command == c.GiveCard("atlanta", 1)
    game.play(0, c.TakeCard("paris", 1))
    assert known(game) == [("atlanta", "essen"), ("paris",)]
    game.play(1, c.Accept())
    game.play(0, c.DirectFlight("essen"))
    assert known(game) == [("atlanta", "paris"), ()]
    samples = [Game.sample(game.view(1), Random(n)) for n in range(100)]
    assert all({"atlanta", "paris"} <= set(sample.view(0).seats[0].hand) for sample in samples)
    assert samples[0].view(1) == game.view(1)
    game.play(0, c.ShowHand())
    assert known(game) == [(), ()]


def test_a_proposal_can_be_withdrawn_by_its_sender_alone():
    game = table()
    game.play(0, c.GiveCard("atlanta", 1))
    assert refused(game, 1, c.Withdraw()) == "nothing_to_withdraw"
    game.play(0, c.Withdraw())
    assert (game.view().phase, game.view().actions_left) == ("actions", 4)
    assert c.GiveCard("atlanta", 1) in game.legal(0)


def test_in_the_silent_game_only_a_hand_over_makes_a_card_known():
    game = table(talk="none")
    game.play(0, c.GiveCard("atlanta", 1))
    for command in (c.ShowHand(), c.Say("never_mind"), c.Withdraw()):
        assert refused(game, 0, command) == "no_talk"
    assert (known(game), game.view(0).says_left) == ([(), ()], 0)
    game.play(1, c.Accept())
    assert known(game) == [(), ("atlanta",)]


@pytest.mark.parametrize(
    ("options", "talk"),
    [
        ({"hands": "private"}, "free"),
        ({"hands": "private", "talk": "none"}, "none"),
        ({"epidemics": 5}, "free"),
        ({"hands": "private", "seats": [{"bot": "random"}, {}]}, "free"),
    ],
)
def test_talk_is_free_unless_it_is_named_and_records_keep_it(options, talk):
    game = Game(**{"seats": [{"bot": "random"}] * 2} | options)
    record = game.record()
    for same in (game, Game.from_record(record), Game(**record["options"])):
        assert same.view().options.talk == talk


def test_format_1_had_twins_for_mutation_cards():
    seats = [{"role": "medic", "hand": ["forecast"]}, {"role": "scientist"}]
    deck = ["lima", "mutation_1", "paris"]
    position = {"seats": seats, "infection_discard": [], "full_infection_deck": deck}
    options = {"seed": "a", "expansions": ["on_the_brink"], "challenges": ["mutation"]}
    commands = [{"type": "forecast"}, {"type": "arrange_cards", "order": deck[::-1]}]
    record = {
        "format": 1,
        "options": options | {"position": position},
        "moves": [{"seat": 0, "command": command} for command in commands],
    }
    assert Game.from_record(record).view().infection_layers == tuple(zip(deck[::-1]))
    with pytest.raises(Malformed, match="full_infection_deck"):
        Game.from_record(record | {"format": 2})


def test_a_record_keeps_its_stand_ins_and_format_1_its_signals_apart():
    game = table()
    for seat, command in [(0, c.Drive("miami")), (1, c.Say("never_mind")), (0, c.Drive("bogota"))]:
        game.play(seat, command)
    record = game.record()
    record["moves"][2]["by"] = "heuristic"
    first, signal, last = record["moves"]
    apart = record | {"format": 1, "moves": [first, last], "said": [signal | {"before": 1}]}
    assert Game.from_record(apart).record() == record
    assert Game.from_record(record, moves=1).view().seats[0].city == "miami"
    with pytest.raises(Malformed, match="from 0 to 3"):
        Game.from_record(record, moves=4)


@pytest.mark.parametrize(
    ("hands", "moves", "expected"),
    [
        ("private", [c.Drive("miami")], False),
        ("private", [c.Drive("miami"), c.Drive("atlanta")], True),
        ("open", [c.Drive("miami"), c.Drive("atlanta")], False),
        ("open", [c.EndActions()], True),
        ("private", [c.Cure("blue", BLUE)], False),
    ],
)
def test_which_commands_could_show_a_secret(hands, moves, expected):
    game = table(hands)
    for move in moves[:-1]:
        game.play(0, move)
    assert could_show_secret(state_of(game), 0, moves[-1]) is expected


def test_an_announced_event_card_can_be_asked_for():
    seats = [{"role": "medic"}, {"role": "scientist", "hand": ["airlift", "forecast"]}]
    game, lift = Game(position={"seats": seats}, hands="private"), c.Airlift(0, "paris", holder=1)
    assert refused(game, 0, lift) == "event_not_seen"
    game.play(1, c.Say("holding", cards=["airlift"]))
    assert lift in game.legal(0) and c.Forecast(holder=1) not in game.legal(0)
    assert Game.sample(game.view(0), Random(0)).view(0) == game.view(0)
    game.play(0, lift)
    game.play(1, c.Accept())
    assert (game.view().seats[0].city, game.view().told) == ("paris", ())


def test_a_meeting_for_a_card_stands_until_that_has_changed_hands():
    seats = [{"role": "medic", "hand": ["miami"]}, {"role": "scientist", "city": "miami"}]
    game = Game(position={"seats": seats}, consent="auto")
    assert refused(game, 1, c.Say("meet", None, 0, "miami", card="airlift")) == "not_a_city_card"
    game.play(1, c.Say("meet", teammate=0, city="miami", card="miami"))
    game.play(0, c.Drive("miami"))
    assert [signal.card for signal in game.view().signals] == ["miami"]
    game.play(0, c.GiveCard("miami", 1))
    assert game.view().signals == ()
