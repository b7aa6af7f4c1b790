from random import Random

import pytest

from tests.api.positions import DRIVE, PLAIN
from tests.support.api import HostedGame


@pytest.fixture(scope="module")
def finished(api):
    game = api.game(seed="finished", seats=[{"name": "Ada"}, {}, {"role": "dispatcher"}])
    game.play_out(Random(1))
    return game


def test_a_game_without_options_has_two_open_seats(api):
    reply = api.post("/v1/games")
    game = reply.ok(201)
    assert (game["status"], game["version"], game["you"]) == ("lobby", 1, None)
    assert [seat["open"] for seat in game["seats"]] == [True, True]
    assert api.get(reply.headers["Location"]).ok()["id"] == game["id"]


def test_play_starts_when_the_last_seat_is_taken(api):
    game = api.lobby(**PLAIN)
    assert game.sit(seat=1, name="Ada") == 1
    game.command(1, DRIVE).refused(409, "not_started")
    api.post(f"{game.path}/seats", {"seat": 1}).refused(409, "seat_not_open")
    assert game.sit() == 0
    view = game.view(1)
    assert (view["status"], view["you"], view["seats"][1]["name"]) == ("playing", 1, "Ada")
    api.post(f"{game.path}/seats").refused(409, "table_full")


def test_a_command_gives_the_new_view_and_its_events(api):
    game = api.game(**PLAIN)
    before = game.view(0)["version"]
    reply = game.command(0, DRIVE).ok(200)
    assert reply.pop("events") == game.events(0, after=before)
    assert reply == game.view(0)
    assert reply["seats"][0]["city"] == "chicago"


def test_an_illegal_move_is_told_why(api):
    game = api.game(**PLAIN)
    problem = game.command(0, {"type": "drive", "to": "paris"}).refused(409, "not_adjacent")
    assert problem["detail"] == (
        "paris is not next to atlanta; you can drive to chicago, miami, washington"
    )
    assert problem["params"]["to"] == "paris"


def test_a_stale_command_is_refused_but_chat_makes_nothing_stale(api):
    game = api.game(**PLAIN)
    seen = game.view(0)["version"]
    game.post(1, "/chat", {"text": "go on"}).ok()
    now = game.command(0, DRIVE, expected_version=seen).ok()["version"]
    back = {"type": "drive", "to": "atlanta"}
    for wrong in (seen, now + 1):
        problem = game.command(0, back, expected_version=wrong).refused(409, "stale_version")
        assert problem["version"] == now
    game.command(0, back, expected_version=now).ok()


def test_the_view_as_it_was(api):
    game = api.game(**PLAIN)
    before = game.view(0)
    after = game.do(0, **DRIVE)
    assert game.view(0, at=before["version"]) == before
    assert game.view(0, at=1)["status"] == "lobby"
    game.get(0, at=after["version"] + 1).refused(422, "no_such_version")
    game.get(0, at=1, wait=1).refused(422, "malformed")


def test_every_past_view_fits_the_contract(finished):
    last = finished.view()["version"]
    versions = [*range(1, 30), *range(last - 10, last + 1)]
    assert [finished.view(0, at=version)["version"] for version in versions] == versions


def test_pages_of_events_join_without_a_gap(finished):
    events, after = [], 0
    while page := (reply := finished.get(0, "/events", after=after, limit=37).ok())["events"]:
        assert len(page) <= 37
        events, after = events + page, reply["next"]
    assert events == finished.events(0)
    assert [event["version"] for event in events] == list(range(1, finished.view()["version"] + 1))
    finished.get(0, "/events", after=after + 1).refused(422, "no_such_version")


def test_the_record_waits_for_the_end(api, finished):
    api.game(**PLAIN).get(None, "/record").refused(409, "not_over")
    record = finished.get(None, "/record").ok()
    assert record["options"]["seed"] == "finished"
    assert [seat["role"] for seat in record["options"]["seats"]] == [None, None, "dispatcher"]


def test_a_record_imports_as_the_same_game(api, finished):
    record = finished.get(None, "/record").ok()
    copy = HostedGame(api, api.post("/v1/records", record).ok(201))
    for field in ("status", "loss", "turn", "cubes", "player_discard"):
        assert copy.view()[field] == finished.view()[field]
    assert copy.get(None, "/record").ok() == record


def test_a_bad_record_is_refused_with_the_move_and_the_reason(api, finished):
    record = finished.get(None, "/record").ok()
    record["moves"][0]["command"] = {"type": "drive", "to": "sydney"}
    detail = api.post("/v1/records", record).refused(422)["detail"]
    assert "move 1 " in detail
    assert "sydney is not next to atlanta" in detail


def test_a_fork_plays_on_from_any_move(api, finished):
    moves = finished.get(None, "/record").ok()["moves"]
    fork = HostedGame(api, finished.post(None, "/forks", {"move": 5}).ok(201)).fill()
    assert fork.view()["moves"] == 5
    for move in moves[5:]:
        end = fork.command(move["seat"], move["command"]).ok()
    assert (end["status"], end["cubes"]) == (finished.view()["status"], finished.view()["cubes"])
    finished.post(None, "/forks", {"move": len(moves) + 1}).refused(422)


def test_a_game_in_play_cannot_be_forked(api):
    api.game(**PLAIN).post(0, "/forks", {"move": 0}).refused(409, "not_over")


def test_the_lobby_pages_through_listed_games_that_are_not_over(api_with):
    api = api_with()
    games = [api.lobby(listed=True) for _ in range(4)]
    api.lobby()
    games.pop().post("host", "/abandon").ok()
    first = api.get("/v1/games", limit=2).ok()
    second = api.get("/v1/games", limit=2, after=first["next"]).ok()
    listed = [game["id"] for game in first["games"] + second["games"]]
    assert sorted(listed) == sorted(game.created["id"] for game in games)
    assert second["next"] is None


def test_the_board_the_bots_and_health(api):
    assert len(api.get("/v1/board").ok()["cities"]) == 48
    names = [bot["name"] for bot in api.get("/v1/bots").ok()["bots"]]
    assert names[0] == "planner-deep"
    assert {"heuristic", "random"} <= set(names)
    assert api.get("/healthz").ok()["status"] == "ok"


@pytest.mark.parametrize("game_id", ["a" * 24, "nonsense", "%00", "%F0%9F%98%80", "%ff"])
def test_an_unknown_game_is_not_found(api, game_id):
    for route in ("", "/events", "/stream", "/record"):
        api.get(f"/v1/games/{game_id}{route}").refused(404, "no_such_game")
    api.post(f"/v1/games/{game_id}/commands", DRIVE, token="x").refused(404, "no_such_game")


def test_flasks_own_errors_are_problems_too(api):
    assert "did you mean commands" in api.post("/v1/games/x/command").refused(404)["detail"]
    reply = api.send("DELETE", "/v1/games")
    reply.refused(405, "method_not_allowed")
    assert reply.headers["Allow"] == "GET, HEAD, OPTIONS, POST"
