"""Removing games, filtering the lobby, and what a page or a refusal costs."""

import pytest

from fourcures import ApiError, Client
from fourcures_service.api.routes import BACKEND
from fourcures_service.usecases import lobby
from fourcures_storage.log import EventLog
from tests.support.api import Stream


def listed(api, **filters):
    games = []
    while True:
        page = api.get("/v1/games", **filters).ok()
        games += [game["id"] for game in page["games"]]
        if page["next"] is None:
            return games
        filters["after"] = page["next"]


def service_of(api):
    return api.app.extensions[BACKEND].service


def test_the_host_or_the_operator_removes_a_game_whole(api_with, prefix):
    api, other = (api_with(operator_key="sesame", public_games=True) for _ in range(2))
    for who in ("host", "operator"):
        game = api.game(listed=True, move_seconds=60)
        game.tokens["operator"] = "sesame"
        other.get(game.path).ok()
        api.send("DELETE", game.path).refused(401, "token_required")
        api.send("DELETE", game.path, token="sesame2").refused(401, "bad_token")
        api.send("DELETE", game.path, token=game.tokens[0]).refused(403, "host_required")
        assert api.send("DELETE", game.path, token=game.tokens[who]).status == 204
        api.send("DELETE", game.path, token=game.tokens[who]).refused(404, "no_such_game")
        other.post(f"{game.path}/chat", {"text": "?"}, token=game.tokens[0]).refused(404)
    left = {key.rpartition(b":")[2] for key in service_of(api).redis.keys(f"{prefix}:*")}
    assert left == {b"secret", b"uptime"}


def test_a_removed_games_streams_close_and_the_client_can_do_it_all(live):
    with Client(live.url) as client:
        game = client.create(listed=True, seats=4, epidemics=6, move_seconds=99)
        assert game.id in [g["id"] for g in client.lobby(open_seats=4, epidemics=6, clock=True)]
        assert game.id not in [g["id"] for g in client.lobby(clock=False)]
        with Stream(f"{live.url}/v1/games/{game.id}/stream") as stream:
            stream.until(1)
            game.remove()
            assert list(stream) == []
        game.remove()
        with pytest.raises(ApiError, match="no game"):
            game.view()


def test_lists_drop_what_was_deleted_by_hand(api_with):
    api = api_with()
    service = service_of(api)
    gone, kept = (api.lobby(listed=True).created["id"] for _ in range(2))
    tournament = api.post("/v1/tournaments", {"teams": ["random"], "games": 2}).ok(201)["id"]
    service.redis.delete(service.keys.game(gone))
    service.redis.delete(service.keys.beside(tournament, f"tournament:{tournament}"))
    competition = api.post("/v1/tournaments", {"open": True, "teams": [], "games": 2}).ok(201)["id"]
    service.redis.delete(service.keys.beside(competition, f"competition:{competition}"))
    assert listed(api, limit=1) == [kept]
    assert api.get("/v1/tournaments").ok()["tournaments"] == []
    lists = service.redis.keys(f"{service.keys.prefix}:*:lobby")
    assert sum(map(service.redis.zcard, lists)) == 1


def test_the_lobbys_filters_combine_and_page(api_with, monkeypatch):
    monkeypatch.setattr(lobby, "MOST_SEARCHED", 2)
    api = api_with()
    full = api.game(listed=True, consent="auto").created["id"]
    hard = api.lobby(listed=True, epidemics=6, seats=[{}, {}, {"bot": "random"}]).created["id"]
    timed = api.lobby(listed=True, move_seconds=9, seats=[{}, {"bot": "random"}]).created["id"]
    for filters, expected in [
        ({"open_seats": 1}, {timed, hard}),
        ({"open_seats": 2}, {hard}),
        ({"status": "playing"}, {full}),
        ({"players": 2, "clock": "false"}, {full}),
        ({"epidemics": 4, "open_seats": 1}, {timed}),
        ({"hands": "private"}, {hard}),
        ({"consent": "auto"}, {full}),
        ({"talk": "none"}, set()),
    ]:
        for limit in (1, 50):
            assert sorted(listed(api, limit=limit, **filters)) == sorted(expected), filters


def test_a_page_of_a_long_log_reads_a_page(api_with, monkeypatch):
    api = api_with()
    game = api.lobby()
    for _ in range(40):
        game.post("host", "/chat", {"text": "🦠" * 2000}).ok()
    read, page = [], EventLog.read

    def counted(*arguments):
        found = page(*arguments)
        read.append(len(found.entries))
        return found

    monkeypatch.setattr(EventLog, "read", counted)
    assert len(game.get(None, "/events", limit=1).ok()["events"]) == 1
    assert sum(read) == 2
    assert len(game.get(None, "/events", limit=30).ok()["events"]) == 30
    game.post("host", "/abandon").ok()
    with api.app.test_client().get(f"{game.path}/stream") as stream:
        chunks = list(stream.response)
    assert b"".join(chunks).count(b"\ndata: ") == 42
    assert max(map(len, chunks)) < 60_000


@pytest.mark.parametrize("route", ["games", "records", "tournaments", f"games/{'a' * 24}/forks"])
def test_the_key_is_checked_first_then_the_size_then_the_content(api_with, route):
    api, large = api_with(operator_key="sesame"), b"{" * 2_000_000
    api.post(f"/v1/{route}", data=large).refused(401, "operator_key_required")
    api.post(f"/v1/{route}", data=large, token="sesame").refused(413)
    api.post(f"/v1/{route}", data=b"{", token="sesame").refused(400)


def test_a_long_record_is_refused_at_its_first_fault_or_for_its_signals(api):
    record = {"format": 1, "options": {"seed": "1"}}
    say = {"seat": 0, "command": {"type": "say", "kind": "collecting", "color": "red"}}
    illegal = {"seat": 0, "command": {"type": "drive", "to": "tokyo"}}
    refusal = api.post("/v1/records", record | {"moves": [illegal] * 600 + [1]}).refused(422)
    assert "move 1 " in refusal["detail"]
    assert (
        "600 signals"
        in api.post("/v1/records", record | {"moves": [say] * 601}).refused(422)["detail"]
    )
    api.post("/v1/records", record | {"moves": [say] * 600}).ok(201)
