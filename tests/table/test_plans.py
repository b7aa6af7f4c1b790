"""The table plays a bot's list on, and stops for people wherever a held card matters."""

from functools import partial

import pytest

from fourcures import commands as c
from fourcures_engine.messages.reasons import Reason
from fourcures_table import seating, talk
from fourcures_table.answers import Answer, follow_plan, has_plan, play_answer

GIVER, SCIENTIST = {"role": "medic", "hand": ["atlanta"]}, {"role": "scientist"}
BOT_AND_PERSON = [{"bot": "heuristic"}, {}]
TURN = c.GiveCard("atlanta", 1), c.Drive("miami"), c.Drive("bogota")
WHY = Reason("planner.signal")
BRINK = {"expansions": ["on_the_brink"]}


def answer(table, *commands):
    table.do(partial(play_answer, 0, Answer(commands, WHY)))
    return [event.english for event in table.events if event.type == "reason_given"]


def test_a_list_goes_on_after_consent(bench):
    table = bench(GIVER, SCIENTIST, seats=BOT_AND_PERSON)
    answer(table, *TURN)
    table.move(1, "accept")
    assert has_plan(table.table, 0)
    table.do(follow_plan)
    assert table.table.game.pawns[0] == "bogota"


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ([("decline", {})], "My request was declined"),
        ([("accept", {}), ("say", {"kind": "treat", "city": "lima"})], "After that signal"),
        ([("accept", {}), ("one_quiet_night", {})], "After a teammate"),
    ],
)
def test_a_bot_is_asked_again_after_news_and_says_that_its_plan_has_changed(bench, moves, cause):
    table = bench(GIVER, SCIENTIST | {"hand": ["one_quiet_night"]}, seats=BOT_AND_PERSON)
    answer(table, *TURN)
    for kind, fields in moves:
        table.move(1, kind, **fields)
    assert not has_plan(table.table, 0)
    assert answer(table, c.Drive("chicago"))[-1].startswith(cause)


def test_people_who_watch_get_a_list_one_action_at_a_time(bench):
    table = bench(GIVER, SCIENTIST, seats=BOT_AND_PERSON, bot_seconds=1)
    answer(table, *TURN[1:])
    assert table.table.game.pawns[0] == "miami"
    table.do(follow_plan)
    assert table.table.game.pawns[0] == "bogota"


@pytest.mark.parametrize(
    ("card", "deck", "stops"),
    [("borrowed_time", 2, True), ("airlift", 2, False), ("airlift", 1, True)],
)
def test_key_windows_include_a_card_s_last_chance(bench, card, deck, stops):
    position = {"player_deck": ["lima", "osaka"][:deck]}
    table = bench({"role": "medic", "hand": [card]}, SCIENTIST, position=position, **BRINK)
    table.do(seating.set_preferences, 0, "key", None)
    table.move(0, "end_actions")
    assert (table.view()["phase"] == "before_draw") == stops


def test_a_hint_s_turn_has_the_windows_that_it_counts_on(bench):
    table = bench({"role": "medic", "hand": ["airlift"]}, SCIENTIST)
    table.do(seating.set_preferences, 0, "never", None)
    table.do(talk.note_hint, 0)
    table.move(0, "end_actions")
    for phase in ("before_draw", "before_infection"):
        assert table.view()["phase"] == phase
        table.move(0, "pass")
    table.move(1, "end_actions")
    assert table.view()["turn"] == 3
    by = [move.get("by") for move in table.record()["moves"]]
    assert by == [None, None, None, "preference", None, *["preference"] * 3]
