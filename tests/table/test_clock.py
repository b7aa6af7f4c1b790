from fourcures_table import seating, talk
from fourcures_table.clock import DueMove, give_back, next_due_move
from fourcures_table.undo import undo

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
        lambda: table.move(0, "say", kind="collecting", color="red"),
        lambda: table.do(talk.note_hint, 0),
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


def test_undoing_a_move_that_a_bot_agreed_to_buys_no_time(bench):
    seats = [{}, {"bot": "random"}]
    table, deadlines = bench({"role": "dispatcher"}, SCIENTIST, move_seconds=30, seats=seats), set()
    for _ in range(3):
        table.now += 1000
        table.move(0, "drive", to="miami", pawn=1)
        table.move(1, "accept")
        deadlines.add(table.table.deadline)
        table.do(undo, 0)
    assert len(deadlines) == 1


def test_the_clock_starts_when_the_seat_has_watched_the_last_turn(bench):
    table = bench(MEDIC, SCIENTIST, move_seconds=30)
    table.do(seating.set_preferences, 1, None, None, 1.5)
    table.move(0, "drive", to="miami")
    assert table.table.deadline == table.now + 30_000
    table.now += 1000
    shown = table.move(0, "end_actions")[2:8]
    assert shown == ["cards_drawn", *["infection_card_drawn", "cubes_placed"] * 2, "turn_started"]
    assert table.table.deadline == table.now + 500 + 6 * 1500 + 30_000


def test_an_outage_is_given_back_as_far_as_it_fell_on_the_clock(bench):
    table = bench(MEDIC, SCIENTIST, move_seconds=30)
    start = table.now
    outages = [(start + 10_000, start + 65_000), (0, start + 2000), (0, start - 1)]
    table.now += 65_000
    assert table.do(give_back, outages) == ["clock_set"]
    assert table.table.deadline == table.now + 22_000
    table.now += 22_000
    assert table.do(give_back, outages) == []


def test_after_one_time_out_the_turn_is_finished_for_the_seat(bench):
    table = bench(MEDIC, SCIENTIST, move_seconds=30, bot_seconds=1)
    table.now += 30_000
    table.move(0, "drive", None, True, to="miami")
    assert next_due_move(table.table) == DueMove(table.now + 1000, 0, None)
    table.move(0, "end_actions", None, True)
    table.move(1, "end_actions")
    assert next_due_move(table.table) == DueMove(table.now + 30_000, 0, None)


def test_a_late_seat_that_comes_back_has_its_clock_again(bench):
    table = bench(MEDIC, SCIENTIST, move_seconds=30)
    table.move(0, "drive", None, True, to="miami")
    table.move(0, "drive", to="bogota")
    assert next_due_move(table.table) == DueMove(table.now + 30_000, 0, None)


def test_a_pass_by_preference_is_no_sign_of_a_late_seat(bench):
    table = bench(MEDIC | {"hand": ["airlift"]}, SCIENTIST, move_seconds=30)
    table.do(seating.set_preferences, 0, "key", None)
    table.move(0, "end_actions", None, True)
    assert table.view()["phase"] == "before_infection"
    assert next_due_move(table.table) == DueMove(table.now, 0, None)
