import pytest

from fourcures import Refusal
from fourcures_table import play, seating, talk

MEDIC, SCIENTIST = {"role": "medic"}, {"role": "scientist"}
HOLDER = {"role": "scientist", "hand": ["airlift"]}


def refused(code):
    return pytest.raises(Refusal, check=lambda refusal: refusal.code == code and bool(str(refusal)))


def test_nothing_is_dealt_until_every_seat_is_filled(bench):
    table = bench(sit=False)
    table.do(seating.sit, 1, "Ann")
    assert (table.view(1)["status"], table.view(1)["seats"][1]["hand"]) == ("lobby", None)
    with refused("not_started"):
        table.move(1, "end_actions")
    with refused("seat_not_open"):
        table.do(seating.sit, 1, None)
    assert table.do(seating.hand_to_bot, 0, "random") == ["seat_handed_to_bot", "game_started"]
    with refused("table_full"):
        table.do(seating.sit, None, None)


def test_a_lobby_s_view_has_every_field_of_a_game_s(bench):
    lobby, playing = bench(sit=False).view(), bench().view()
    assert set(lobby) == set(playing)
    assert set(lobby["seats"][0]) == set(playing["seats"][0])


def test_a_bot_from_the_start_shows_its_private_hand_to_people(bench):
    table = bench(seats=[{}, {"bot": "random"}], hands="private", hiding=(1,))
    assert [seat["hand"] is not None for seat in table.view()["seats"]] == [False, True]


def test_bots_among_themselves_may_keep_their_hands_private(bench):
    table = bench(seats=[{"bot": "random"}] * 2, hands="private", hiding=(0, 1))
    assert table.table.moves == 0


def test_a_person_s_hand_is_never_shown_by_a_bot_that_minds_it(bench):
    table = bench(hands="private")
    table.do(seating.hand_to_bot, 1, "random")
    table.do(seating.open_seat, 1)
    table.do(seating.hand_to_bot, 1, "random")
    assert table.view(0)["seats"][1]["hand"] is None


@pytest.mark.parametrize(
    ("windows", "asked_in"),
    [
        ("always", ["before_draw", "before_infection", "before_infection"]),
        ("key", ["before_infection"]),
        ("never", []),
    ],
)
def test_a_seat_is_asked_in_the_windows_that_it_prefers(bench, windows, asked_in):
    table = bench(MEDIC, HOLDER)
    table.do(seating.set_preferences, 1, windows, None)
    table.move(0, "end_actions")
    phases = []
    while table.view()["turn"] == 1:
        phases.append(table.view()["phase"])
        table.move(1, "pass")
    assert phases == asked_in


def test_a_preference_answers_the_question_that_is_already_open(bench):
    table = bench({"role": "dispatcher"}, SCIENTIST)
    table.move(0, "drive", to="miami", pawn=1)
    assert "pawn_moved" in table.do(seating.set_preferences, 1, None, "auto")


def test_chat_and_a_teammate_s_pass_leave_a_version_current(bench):
    table = bench({"role": "medic", "hand": ["forecast"]}, HOLDER)
    table.move(0, "end_actions")
    seen = table.table.version
    table.do(talk.chat, 1, "after you")
    table.move(1, "pass", seen)
    with refused("stale_version"):
        table.move(1, "airlift", seen, pawn=1, to="lima")
    assert "cards_drawn" in table.move(0, "pass", seen)


def test_a_pass_that_closes_the_window_makes_a_version_stale(bench):
    table = bench({"role": "medic", "hand": ["forecast"]}, HOLDER)
    table.move(0, "end_actions")
    table.move(0, "pass")
    seen = table.table.version
    table.move(1, "pass")
    for version in (seen, table.table.version + 1):
        with refused("stale_version"):
            table.move(0, "pass", version)


def test_an_abandoned_game_waits_for_nobody(bench):
    table = bench(MEDIC, SCIENTIST, move_seconds=5)
    table.do(play.abandon, 1)
    view = table.view(0)
    assert (view["status"], view["phase"], view["deadline"]) == ("abandoned", None, None)
    assert not view["waiting_for"] and not view["legal"]
    with refused("game_over"):
        table.move(0, "end_actions")


def test_among_bots_all_but_those_that_decline_show_their_hands(bench):
    seats = [{"bot": name} for name in ("planner", "random", "heuristic")]
    table = bench(seats=seats, hands="private", talk="free", hiding=(1,))
    assert [seat["hand_open"] for seat in table.view()["seats"]] == [True, False, True]
