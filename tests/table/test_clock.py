from fourcures_service.table import seating, talk
from fourcures_service.table.clock import DueMove, next_due_move
from fourcures_service.table.undo import undo

MEDIC, SCIENTIST = {"role": "medic"}, {"role": "scientist"}


def test_the_clock_starts_with_the_game_and_anew_with_each_decision(bench):
    table = bench(MEDIC, SCIENTIST, move_seconds=30)
    assert table.view()["deadline"] == "1970-01-01T00:17:10.000Z"
    table.now += 7000
    table.move(0, "drive", to="miami")
    assert next_due_move(table.table) == DueMove(table.now + 30_000, 0, None)


def test_nothing_but_a_new_decision_buys_time(bench):
    table = bench(MEDIC, SCIENTIST, move_seconds=30, hands="private")
    table.move(0, "drive", to="miami")
    deadline = table.table.deadline
    for stall in (
        lambda: table.do(talk.chat, 0, "thinking"),
        lambda: table.do(undo, 0),
        lambda: table.move(0, "drive", to="chicago"),
        lambda: table.move(0, "show_hand"),
        lambda: table.do(seating.hand_to_bot, 0, "random"),
        lambda: table.do(seating.take_back, 0),
        lambda: table.do(seating.set_preferences, 0, "key", None),
    ):
        table.now += 1000
        stall()
        assert table.table.deadline == deadline


def test_the_next_seat_gets_its_whole_time_after_an_undo(bench):
    table = bench(MEDIC, SCIENTIST, move_seconds=30)
    table.move(0, "drive", to="miami")
    table.do(undo, 0)
    table.now += 20_000
    table.move(0, "end_actions")
    assert next_due_move(table.table) == DueMove(table.now + 30_000, 1, None)


def test_a_teammate_s_pass_gives_the_others_no_more_time(bench):
    table = bench(MEDIC | {"hand": ["forecast"]}, SCIENTIST | {"hand": ["airlift"]}, move_seconds=9)
    table.move(0, "end_actions")
    deadline = table.table.deadline
    table.now += 5000
    table.move(0, "pass")
    assert next_due_move(table.table) == DueMove(deadline, 1, None)


def test_a_bot_pauses_before_an_action_and_not_in_a_window(bench):
    seats = [{"bot": "random"}] * 2
    table = bench(
        MEDIC | {"hand": ["forecast"]},
        SCIENTIST | {"hand": ["airlift"]},
        seats=seats,
        bot_seconds=2,
    )
    started = table.now
    table.now += 500
    table.do(talk.chat, None, "chat delays no bot")
    assert next_due_move(table.table) == DueMove(started + 2000, 0, "random")
    table.move(0, "end_actions")
    assert next_due_move(table.table) == DueMove(table.now, 0, "random")


def test_a_game_of_people_without_a_clock_needs_no_worker(bench):
    assert next_due_move(bench().table) is None
