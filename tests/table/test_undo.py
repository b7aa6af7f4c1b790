import pytest

from fourcures import Refusal
from fourcures_table import play, records, seating, talk
from fourcures_table.evolve import evolve
from fourcures_table.undo import reach, undo

MEDIC, SCIENTIST = {"role": "medic"}, {"role": "scientist"}


def assert_stands(table, seat, code):
    assert (table.view(seat)["can_undo"], table.view(seat)["why_no_undo"]) == (False, code)
    with pytest.raises(Refusal) as refusal:
        table.do(undo, seat)
    assert refusal.value.code == code


def test_actions_are_taken_back_one_by_one_and_leave_the_record(bench):
    table = bench(MEDIC | {"hand": ["paris"]}, SCIENTIST, position={"cubes": {"paris": {"red": 2}}})
    start = table.table.game
    table.move(0, "direct_flight", to="paris")
    table.move(0, "treat", color="red")
    table.do(talk.chat, 1, "no, wait")
    assert table.view(0)["can_undo"]
    assert table.do(undo, 0) == table.do(undo, 0) == ["action_undone"]
    assert table.table.game == start
    assert_stands(table, 0, "nothing_to_undo")
    table.move(0, "drive", to="miami")
    table.do(play.abandon, None)
    assert [m.command.type for m in records.record_of(table.table, table.events).moves] == ["drive"]


def test_only_the_active_seat_undoes(bench):
    table = bench(MEDIC, SCIENTIST)
    table.move(0, "drive", to="miami")
    assert_stands(table, 1, "nothing_to_undo")


def test_the_fourth_action_stands_even_while_a_window_is_open(bench):
    table = bench(MEDIC | {"hand": ["airlift"]}, SCIENTIST, position={"actions_left": 1})
    table.move(0, "drive", to="miami")
    assert_stands(table, 0, "undo_after_actions")


def test_an_action_stands_once_a_teammate_has_acted(bench):
    table = bench(MEDIC, SCIENTIST | {"hand": ["one_quiet_night"]})
    table.move(0, "drive", to="miami")
    table.move(1, "one_quiet_night")
    assert_stands(table, 0, "undo_after_others")


def test_a_forecast_cannot_be_unseen(bench):
    table = bench(MEDIC | {"hand": ["forecast"]}, SCIENTIST)
    table.move(0, "drive", to="miami")
    table.move(0, "forecast")
    assert_stands(table, 0, "undo_not_an_action")


def test_a_private_card_in_the_legal_commands_has_been_shown(bench):
    table = bench(
        MEDIC, {"role": "researcher", "city": "miami", "hand": ["paris"]}, hands="private"
    )
    table.move(0, "drive", to="miami")
    assert_stands(table, 0, "undo_after_secret")


def test_a_private_card_that_was_already_on_offer_is_no_news(bench):
    researcher = {"role": "researcher", "hand": ["paris"]}
    table = bench(MEDIC, researcher, hands="private", position={"cubes": {"atlanta": {"blue": 1}}})
    table.move(0, "treat", color="blue")
    assert table.view(0)["can_undo"]


def test_a_card_played_from_a_private_hand_has_been_shown(bench):
    table = bench(MEDIC | {"hand": ["paris"]}, SCIENTIST, hands="private")
    table.move(0, "direct_flight", to="paris")
    assert_stands(table, 0, "undo_after_secret")


def test_a_move_made_for_a_late_seat_stands(bench):
    table = bench(MEDIC, SCIENTIST, move_seconds=1)
    table.move(0, "drive", None, True, to="miami")
    assert_stands(table, 0, "undo_after_others")


def asked_to_move(bench, **options):
    table = bench({"role": "dispatcher"}, SCIENTIST, **options)
    table.move(0, "drive", to="chicago")
    before = table.table.game
    table.move(0, "drive", to="miami", pawn=1)
    return table, before


def test_a_bot_s_consent_is_undone_with_the_move(bench):
    table, before = asked_to_move(bench, seats=[{}, {"bot": "random"}])
    assert_stands(table, 0, "undo_not_an_action")
    table.move(1, "accept")
    assert table.do(undo, 0) == ["action_undone"] * 2
    assert table.table.game == before
    assert len(table.record()["moves"]) == 1


def test_consent_by_a_preference_is_undone_with_the_move(bench):
    table, before = asked_to_move(bench)
    table.do(seating.set_preferences, 1, None, "auto")
    table.do(undo, 0)
    assert table.table.game == before


def test_a_person_s_consent_stands(bench):
    table, _ = asked_to_move(bench)
    table.move(1, "accept")
    assert_stands(table, 0, "undo_after_others")


@pytest.mark.parametrize("answer", [(1, "decline"), (0, "withdraw")])
def test_a_request_that_came_to_nothing_goes_with_the_action_before_it(bench, answer):
    table, _ = asked_to_move(bench, seats=[{}, {"bot": "random"}])
    table.move(*answer)
    table.do(undo, 0)
    assert (table.view()["actions_left"], table.record()["moves"]) == (4, [])


def test_a_private_card_that_was_offered_in_vain_has_been_shown(bench):
    seats = [{}, {"bot": "random"}]
    table = bench(MEDIC | {"hand": ["atlanta"]}, SCIENTIST, hands="private", seats=seats)
    table.move(0, "give_card", card="atlanta", seat=1)
    table.move(1, "decline")
    assert_stands(table, 0, "undo_after_secret")


def test_seeing_that_a_teammate_lacks_a_card_is_news_too(bench):
    table = bench(MEDIC, SCIENTIST | {"city": "miami", "hand": ["paris"]}, hands="private")
    table.move(0, "drive", to="miami")
    assert_stands(table, 0, "undo_after_secret")


def test_the_moves_that_a_fork_starts_with_are_undone_one_by_one(bench):
    table = bench(MEDIC, SCIENTIST)
    table.turn(0, {"type": "drive", "to": "miami"}, {"type": "drive", "to": "bogota"})
    table.do(play.abandon, None)
    fork = records.forked(records.record_of(table.table, table.events).first_moves(2), 0)
    assert evolve(None, fork.events, 0) == fork.table
    assert reach(fork.table, 0) == (1, None)
