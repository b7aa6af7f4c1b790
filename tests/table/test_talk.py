from functools import partial
from random import Random

import pytest
from hypothesis import given

from fourcures import Refusal, commands
from fourcures_engine.wire.records import record_from_json, record_to_json
from fourcures_table import play, records, seating, talk
from fourcures_table.answers import Answer, play_answer
from fourcures_table.undo import undo
from tests.support.playouts import quickly, random_move, random_options, seeds

from .conftest import Bench

MEDIC, SCIENTIST, DISPATCHER = {"role": "medic"}, {"role": "scientist"}, {"role": "dispatcher"}
BESIDE_A_BOT, BOTS = [{}, {"bot": "random"}], [{"bot": "random"}] * 2
RED = {"kind": "collecting", "color": "red"}
REASON = "Because."


def types(moves):
    return [move["command"]["type"] for move in moves]


def test_a_signal_makes_no_view_stale_but_that_of_the_bot_that_gave_it(bench):
    table = bench(MEDIC, SCIENTIST, seats=BESIDE_A_BOT)
    seen = table.table.version
    table.move(0, "say", seen, **RED)
    table.move(1, "say", seen, **RED)
    with pytest.raises(Refusal, match="fetch the view"):
        table.move(1, "say", seen, **RED)
    table.move(0, "drive", seen, to="miami")


def test_what_was_said_stands_after_an_undo(bench):
    table = bench(MEDIC, SCIENTIST)
    table.move(0, "drive", to="miami")
    table.move(0, "drive", to="bogota")
    table.move(1, "say", **RED)
    table.do(undo, 0)
    table.do(undo, 0)
    assert [signal["seat"] for signal in table.view()["signals"]] == [1]
    assert types(table.record()["moves"]) == ["say"]


def test_an_undo_takes_a_card_out_of_what_its_receiver_said_it_holds(bench):
    table = bench(MEDIC | {"hand": ["atlanta"]}, SCIENTIST | {"hand": ["paris"]}, consent="auto")
    table.move(0, "give_card", card="atlanta", seat=1)
    table.move(1, "say", kind="holding", cards=["atlanta"])
    table.move(1, "say", kind="holding", cards=["atlanta", "paris"])
    table.do(undo, 0)
    assert [move["command"]["cards"] for move in table.record()["moves"]] == [["paris"]]


@quickly(25)
@given(seeds)
def test_a_record_replays_after_any_talk_and_undos(seed):
    rng = Random(seed)
    table = Bench(**random_options(rng))
    for seat in range(len(table.table.seats)):
        table.do(seating.set_preferences, seat, None, "auto")
    for _ in range(80):
        if not (game := table.table.live_game):
            break
        speaker, luck = rng.choice(game.players), rng.random()
        if luck < 0.15 and game.hands[speaker]:
            table.move(speaker, "say", kind="holding", cards=list(game.hands[speaker]))
        elif luck < 0.3:
            table.move(speaker, "say", kind="treat", city=game.pawns[game.active])
        elif luck < 0.6 and table.view(game.active)["can_undo"]:
            table.do(undo, game.active)
        else:
            table.do(play.play, *random_move(rng, game), None)
    assert len(table.record()["moves"]) == table.view()["moves"]


@pytest.mark.parametrize("speaker", [0, 1], ids=["a person", "a bot"])
def test_signals_are_among_the_moves(bench, speaker):
    table = bench(MEDIC, SCIENTIST, seats=BESIDE_A_BOT)
    table.move(speaker, "say", **RED)
    table.move(0, "drive", to="miami")
    table.move(0, "drive", to="bogota")
    record = table.record()
    assert (types(record["moves"]), table.view()["moves"]) == (["say", "drive", "drive"], 3)
    imported = records.imported(record_from_json(record), 0)
    again = records.record_of(imported.table, imported.events)
    assert record_to_json(again) == record
    fork = records.forked(again.first_moves(2), 0).table
    assert (fork.game.pawns[0], len(fork.game.signals), fork.recorded_moves) == ("miami", 1, 2)


def explained(seat, command):
    return partial(play_answer, seat, Answer((command,), REASON))


def test_a_reason_comes_with_a_turn_a_request_and_a_refusal(bench):
    table = bench(DISPATCHER, SCIENTIST, seats=BOTS)
    moves = [
        (0, commands.Say(**RED), False),
        (0, commands.Drive("miami"), True),
        (0, commands.Drive("bogota"), False),
        (0, commands.Drive("miami", 1), True),
        (1, commands.Accept(), False),
        (0, commands.Drive("bogota", 1), True),
        (1, commands.Decline(), True),
        (0, commands.EndActions(), False),
        (1, commands.EndActions(), True),
    ]
    for seat, command, is_explained in moves:
        events = table.do(explained(seat, command))
        assert (events[0] == "reason_given") == is_explained, command


def test_a_silent_game_has_no_chat_no_reasons_and_no_shown_hands(bench):
    table = bench(MEDIC, SCIENTIST, seats=BESIDE_A_BOT, hands="private", talk="none")
    with pytest.raises(Refusal, match="no table talk"):
        table.do(talk.chat, None, "hello")
    table.move(0, "end_actions")
    assert "reason_given" not in table.do(explained(1, commands.EndActions()))
    assert table.view(0)["seats"][1]["hand"] is None


def test_a_record_tells_who_moved_for_a_seat(bench):
    table = bench(MEDIC, SCIENTIST)
    table.move(0, "drive", to="miami")
    table.move(0, "drive", None, True, to="bogota")
    table.do(seating.hand_to_bot, 0, "planner")
    table.move(0, "end_actions")
    table.move(1, "drive", to="miami")
    table.do(seating.leave, 1)
    table.do(seating.hand_to_bot, 1, "random")
    table.move(1, "drive", to="bogota")
    record = table.record()
    by = [move.get("by") for move in record["moves"]]
    assert by == [None, "heuristic", "planner", "human", None]
    imported = records.imported(record_from_json(record), 0)
    assert record_to_json(records.record_of(imported.table, imported.events)) == record
