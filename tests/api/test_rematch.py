"""Sitting down in one request, slow games, chat after the end, and playing again."""

import pytest

from tests.support.api import HostedGame

QUIET = {"windows": "never", "consent": "auto"}


@pytest.fixture
def finished(api):
    seats = [{"role": "medic"}, {}, {"bot": "heuristic", "name": "Hal"}]
    game = api.lobby(seats=seats, epidemics=5, seed="old", move_seconds=600)
    game.sit(name="Ada", preferences=QUIET, show_hand=True)
    game.sit(name="Bob")
    game.post(1, "/abandon").ok()
    return game


def again(old, *callers, new=None):
    for who in callers:
        reply = old.post(who, "/rematch").ok(200)
        new = new or HostedGame(old.api, reply | {"host_token": None})
        assert reply["id"] == new.created["id"]
        new.tokens[who] = reply["token"]
    return new


def test_joining_sets_the_seat_up_even_before_the_deal(finished):
    ada, bob, _ = finished.view()["seats"]
    assert (ada["preferences"], ada["hand_open"], len(ada["hand"])) == (QUIET, True, 3)
    assert (bob["preferences"], bob["hand"]) == ({"windows": "always", "consent": "ask"}, None)


def test_a_wish_to_show_ones_hand_binds_neither_a_silent_game_nor_the_next_occupant(api):
    silent, left = api.lobby(hands="private", talk="none"), api.lobby(hands="private")
    for game in (silent, left):
        game.sit(show_hand=True)
    left.put("host", "/seats/0", {"bot": None}).ok()
    left.sit()
    for game in (silent, left):
        game.sit()
        assert [seat["hand_open"] for seat in game.view()["seats"]] == [False, False]


def test_a_slow_game_s_seats_start_with_the_fewest_stops(api):
    game = api.lobby(slow=True)
    game.sit()
    game.sit(preferences={"windows": "key"})
    wanted = [QUIET, QUIET | {"windows": "key"}]
    assert [seat["preferences"] for seat in game.view()["seats"]] == wanted


def test_chat_goes_on_after_the_end(api, finished):
    silent = api.game(talk="none")
    silent.post("host", "/abandon").ok()
    for game in (finished, silent):
        record = game.get(None, "/record").ok()
        game.post(0, "/chat", {"text": "again?"}).ok()
        assert game.events()[-1]["text"] == "again?"
        assert game.get(None, "/record").ok() == record


def test_a_rematch_keeps_the_table_and_holds_each_seat(finished):
    was = finished.view()
    new = again(finished, 1)
    view = new.view(1)
    assert (was["rematch"], finished.view()["rematch"]) == (None, view["id"])
    assert (view["you"], view["status"], view["deadline"]) == (1, "playing", None)
    assert view["options"] | {"seats": 0} == was["options"] | {"seats": 0}
    for field in ("name", "bot", "preferences", "hand_open"):
        assert [seat[field] for seat in view["seats"]] == [seat[field] for seat in was["seats"]]
    assert [seat.get("held") for seat in view["seats"]] == [True, None, None]
    assert view["seats"][0]["role"] == "medic"
    new.post(None, "/seats").refused(409, "table_full")
    new.api.get(new.path, token=finished.tokens[0]).refused(401, "bad_token")

    tokens = dict(again(finished, 0, "host", new=new).tokens)
    version = new.view()["version"]
    assert again(finished, 0, 1, "host", new=new).tokens == tokens
    assert (new.view(0)["you"], new.view()["version"]) == (0, version)
    assert new.view()["deadline"]
    new.post("host", "/abandon").ok()
    assert new.get(None, "/record").ok()["options"]["seed"] != "old"
    assert [e["game"] for e in finished.events() if e["type"] == "rematch_made"] == [view["id"]]
    assert again(new, 0).path not in (new.path, finished.path)


def test_only_a_finished_game_s_members_may_ask(api, finished):
    finished.post(None, "/rematch").refused(401, "token_required")
    api.game().post(0, "/rematch").refused(409, "not_over")


def test_a_seat_that_the_host_has_opened_or_a_removed_rematch_stays_so(api, finished):
    new = again(finished, "host")
    new.put("host", "/seats/1", {"bot": None}).ok()
    new.sit(name="Eve")
    finished.post(1, "/rematch").refused(401, "token_revoked")
    api.send("DELETE", new.path, token=new.tokens["host"])
    finished.post(0, "/rematch").refused(404, "rematch_removed")


def test_a_bot_minds_a_seat_until_its_player_comes(api):
    old = api.game()
    old.put(1, "/seats/1", {"bot": "random"}).ok()
    old.post(0, "/abandon").ok()
    new = again(old, 0)
    assert new.view()["seats"][1]["bot"] == "random"
    assert again(old, 1, new=new).view()["seats"][1]["bot"] is None


def test_a_record_s_labels_seat_nobody(api, finished):
    api.post("/v1/entrants", {"name": "shy"}).ok()
    record = finished.get(None, "/record").ok()
    for seat, label in zip(record["options"]["seats"], ["@shy", "exec:x", "random"], strict=True):
        seat["bot"] = label
    new = again(HostedGame(api, api.post("/v1/records", record).ok()), "host")
    assert [seat["bot"] for seat in new.view()["seats"]] == [None, None, "random"]


def test_it_counts_once_as_a_new_game(api_with):
    old = api_with(limits=True, games_per_hour=2).game()
    old.post(0, "/abandon").ok()
    new = again(old, 0, 1, "host")
    new.post(0, "/abandon").ok()
    new.post(0, "/rematch").refused(429, "too_many_games")
