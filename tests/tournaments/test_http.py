"""Tournaments over HTTP. Every reply is checked against the contract."""

import contextlib
import dataclasses
import subprocess
import sys
import time
import uuid

import pytest

from fourcures_bots.errors import BotLoadError
from fourcures_tournaments.jobs import tournament_worker as worker_module
from fourcures_tournaments.jobs.tournament_worker import tournament_worker
from fourcures_tournaments.report.page import report_html
from fourcures_tournaments.running import runner
from tests.support.api import Api
from tests.support.waiting import wait_until

ROUTE = "/v1/tournaments"
SMALL = {"teams": ["random"], "games": 1}


@pytest.fixture
def api_with(settings):
    """Apps on one empty store, with no worker."""
    with contextlib.ExitStack() as stack:
        yield lambda **changes: stack.enter_context(
            Api.in_process(dataclasses.replace(settings, **changes))
        )


def start(api, options=SMALL, **how):
    return f"{ROUTE}/{api.post(ROUTE, options, **how).ok(201)['id']}"


def ended(api, path):
    def over():
        time.sleep(0.1)  # Asking without a pause would take the games' CPU.
        return (tournament := api.get(path).ok())["status"] != "running" and tournament

    return wait_until(over, "the end", 180)


@pytest.fixture(scope="module")
def finished(service_url):
    api = Api(service_url)
    options = {"teams": ["random", "heuristic"], "games": 3, "players": [2, 3], "hands": "open"}
    path = start(api, options | {"cross_play": True})
    return api, path, ended(api, path)


def test_it_ends_with_standings(finished):
    _, _, tournament = finished
    assert tournament["status"] == "finished"
    assert tournament["progress"] == {"played": 18, "total": 18}
    assert tournament["teams"] == ["random", "heuristic", "random+heuristic"]
    assert [team["games"] for team in tournament["standings"]["teams"]] == [6, 6, 6]


def test_its_games_come_in_pages_and_their_records_import(finished):
    api, path, tournament = finished
    first = api.get(f"{path}/games", limit=10).ok()
    second = api.get(f"{path}/games", after=first["next"]).ok()
    games = first["games"] + second["games"]
    assert ([game["game"] for game in games], second["next"]) == (list(range(1, 19)), None)
    wins = sum(team["wins"] for team in tournament["standings"]["teams"])
    assert sum(game["status"] == "won" for game in games) == wins
    view = api.post("/v1/records", api.get(f"{path}/games/17/record").ok()).ok(201)
    assert (view["status"], view["turn"]) == (games[16]["status"], games[16]["turns"])
    for number in (0, 19, 10**30):
        api.get(f"{path}/games/{number}/record").refused(404, "no_such_game")


def test_its_games_are_filtered_by_team_setting_and_result(finished):
    api, path, _ = finished
    games = api.get(f"{path}/games").ok()["games"]
    wanted = [g for g in games if (g["team"], g["players"], g["status"]) == ("random", 3, "lost")]
    query = {"team": "random", "setting": 1, "status": "lost", "limit": 2}
    first = api.get(f"{path}/games", **query).ok()
    second = api.get(f"{path}/games", after=first["next"], **query).ok()
    assert (first["games"] + second["games"], len(wanted), second["next"]) == (wanted, 3, None)
    assert api.get(f"{path}/games", team="nobody").ok() == {"games": [], "next": None}


def test_its_report_is_a_page(finished):
    api, path, _ = finished
    reply = api.get(f"{path}/report")
    assert "<h2>Cross-play</h2>" in reply.text
    assert "<h2>Gemengde teams</h2>" in api.get(f"{path}/report", lang="nl").text
    assert reply.headers["Content-Security-Policy"].startswith("default-src 'none'")


def test_it_grows_by_deals_and_teams_and_keeps_its_games(finished):
    api, path, smaller = finished
    more = {"games": 4, "teams": ["random", "three=random+random+heuristic"]}
    larger = ended(api, f"{ROUTE}/{api.post(f'{path}/growth', more).ok(201)['id']}")
    assert (larger["teams"], larger["progress"]["played"]) == ([*smaller["teams"], "three"], 32)
    assert larger["grown"] == [{"id": smaller["id"], "teams": smaller["teams"], "games": 3}]
    before, after = (api.get(f"{ROUTE}/{t['id']}/games").ok()["games"] for t in (smaller, larger))
    kept = [game for game in after if game["deal"] < 3 and game["team"] != "three"]
    assert [game | {"game": 0} for game in kept] == [game | {"game": 0} for game in before]
    assert "second look" in api.get(f"{ROUTE}/{larger['id']}/report").text
    for gain, cause in [({}, "adds nothing"), ({"games": 2}, "cannot shrink")]:
        assert cause in api.post(f"{path}/growth", gain).refused(422)["detail"]
    api.post(f"{path}/growth", {"teams": ["exec:true"]}).refused(422)


def test_expansions_positions_and_labels_are_settings_over_http_too(service_url):
    api, both = Api(service_url), ["on_the_brink", "in_the_lab"]
    rivals = {"expansions": both[:1], "challenges": ["bio_terrorist"], "terrorist": "random"}
    solo = {"expansions": both, "mode": "solo", "position": {"seats": [{"role": "medic"}]}}
    for options, field in [(rivals, "terrorist_won"), (solo, "position")]:
        path = start(api, options | {"teams": ["any=random"], "games": 1, "talk": "none"})
        tournament = ended(api, path)
        (game,) = api.get(f"{path}/games").ok()["games"]
        assert (tournament["status"], game["team"], field in game) == ("finished", "any", True)
        api.post("/v1/records", api.get(f"{path}/games/1/record").ok()).ok(201)


def test_cancelling_it_afterwards_changes_nothing(finished):
    api, path, tournament = finished
    assert api.send("DELETE", path).ok() == tournament


def test_live_bots_answer_while_the_only_worker_has_a_tournament(service_url):
    api = Api(service_url)
    path = start(api, {"teams": ["random"], "games": 100_000})
    try:
        wait_until(lambda: api.get(path).ok()["standings"], "the first games")
        game = api.lobby(seats=[{"bot": "random"}] * 2)
        wait_until(lambda: game.view()["status"] == "lost", "the live game's end")
        assert api.get(path).ok()["status"] == "running"
    finally:
        cancelled = api.send("DELETE", path).ok()
    assert cancelled["status"] == "cancelled"
    assert cancelled["standings"]["verdict"].startswith("No verdict: the tournament was cancelled")
    assert 0 < cancelled["progress"]["played"] < 100_000
    assert api.get(f"{path}/games/1/record").ok()["status"] == "lost"


def test_one_that_an_upgrade_stops_says_so(api_with, service, monkeypatch):
    api = api_with()
    started = start(api)
    monkeypatch.setattr("fourcures_tournaments.schedule.manifest.identity", lambda bot: "another")
    with tournament_worker(service.servers):
        tournament = ended(api, started)
    assert tournament["status"] == "failed"
    assert tournament["reason"].startswith("an upgrade stopped it: the built-in bot")


def test_one_ends_only_once_no_worker_has_its_plug_in(api_with, service, monkeypatch):
    monkeypatch.setattr(worker_module, "_VOUCHING_SECONDS", 0.05)
    monkeypatch.setattr(worker_module, "_PAUSE_SECONDS", 0.05)
    monkeypatch.setattr("fourcures_tournaments.running.local_bots.identity", lambda bot: "changed")
    api = api_with()
    path = start(api)
    others = service.keys.scratch(f"playable:{path.rpartition('/')[2]}")
    with tournament_worker(service.servers):
        for _ in range(15):
            service.queue_redis.set(others, 1)
            time.sleep(0.1)
        assert api.get(path).ok()["status"] == "running"
        service.queue_redis.delete(others)
        tournament = ended(api, path)
    assert tournament["status"] == "failed"
    assert tournament["reason"] == "no worker can play it: its random is not the one installed here"


def test_a_report_holds_no_direction_override(api_with, service):
    api = api_with()
    with tournament_worker(service.servers):
        tournament = ended(api, start(api, {"teams": ["random"], "games": 1}))
    manifest = service.tournaments.index.log(tournament["id"]).started().manifest
    standings = tournament["standings"]
    standings["teams"][0]["team"] = "\u202eodd\u2067 name"
    page = report_html(manifest, standings)
    assert "odd name" in page
    assert "\u202e" not in page


def test_a_bot_that_cannot_be_loaded_fails_it_with_the_reason(api_with, service, monkeypatch):
    def refuse(*_):
        raise BotLoadError("cannot load random: it raised OSError\nTraceback with /paths")

    monkeypatch.setattr(runner, "_next_message", refuse)
    api = api_with()
    with tournament_worker(service.servers):
        tournament = ended(api, start(api))
    assert tournament["status"] == "failed"
    assert tournament["reason"] == "cannot load random: it raised OSError"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"teams": ["exec:true"]}, "is not a bot on offer"),
        ({"teams": [f"random+{__file__}:Bot"]}, "is not a bot on offer"),
        ({"teams": ["heuristc"]}, "did you mean heuristic?"),
        ({"games": 26, "players": [2, 3]}, "52 games in all"),
        ({"teams": ["a=random(depth=1|2)"]}, "random has no parameter 'depth'"),
        ({"teams": ["a"], "lineups": [["exec:true"]]}, "is not a bot on offer"),
        ({"teams": ["planner(samples=1000000)"]}, "must be a whole number from"),
        ({"workers": 2}, "unknown field 'workers'"),
    ],
)
def test_only_named_bots_and_only_so_many_games(api_with, options, cause):
    api = api_with(max_tournament_games=50)
    assert cause in api.post(ROUTE, SMALL | options).refused(422)["detail"]
    assert api.get(ROUTE).ok()["tournaments"] == []


def test_only_so_many_run_at_once(api_with):
    api = api_with(max_running_tournaments=1)
    path = start(api)
    api.post(ROUTE, SMALL).refused(429, "too_many_tournaments")
    api.get(f"{path}/report").refused(409, "no_standings")
    api.post(f"{path}/growth", {"games": 2}).refused(409, "cannot_grow")
    api.send("DELETE", path).ok()
    start(api)


def test_a_retry_gets_the_first_reply(api_with):
    api, key = api_with(max_running_tournaments=1), str(uuid.uuid4())
    first = api.post(ROUTE, SMALL, key=key).ok(201)
    assert api.post(ROUTE, SMALL, key=key).ok(201) == first
    api.post(ROUTE, SMALL | {"games": 2}, key=key).refused(422, "idempotency_key_reused")
    api.send("DELETE", f"{ROUTE}/{first['id']}").ok()
    assert api.post(ROUTE, SMALL, key=key).ok(201) == first
    assert len(api.get(ROUTE).ok()["tournaments"]) == 1
    start(api)


def test_starting_and_cancelling_need_the_key_or_loopback(api_with):
    keyed, public = api_with(operator_key="sesame", host="0.0.0.0"), api_with(host="0.0.0.0")
    keyed.post(ROUTE, SMALL).refused(401)
    public.post(ROUTE, SMALL).refused(403, "tournaments_off")
    path = start(keyed, token="sesame")
    keyed.send("DELETE", path).refused(401)
    public.send("DELETE", path).refused(403, "tournaments_off")
    assert keyed.get(path).ok()["status"] == "running"
    assert keyed.send("DELETE", path, token="sesame").ok()["status"] == "cancelled"


def test_the_list_comes_in_pages(api_with):
    api = api_with()
    paths = {start(api) for _ in range(3)}
    first = api.get(ROUTE, limit=2).ok()
    second = api.get(ROUTE, after=first["next"]).ok()
    listed = [f"{ROUTE}/{row['id']}" for row in first["tournaments"] + second["tournaments"]]
    assert (sorted(listed), second["next"]) == (sorted(paths), None)


@pytest.mark.parametrize("unknown", ["a" * 24, "{x}"])
def test_an_unknown_id(api_with, unknown):
    api = api_with()
    for method, route in [("GET", ""), ("DELETE", ""), ("GET", "/games"), ("GET", "/report")]:
        api.send(method, f"{ROUTE}/{unknown}{route}").refused(404, "no_such_tournament")


def test_the_api_can_do_all_this_without_scipy():
    code = "import sys, fourcures_service.api.tournaments; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert not {b"scipy", b"numpy", b"numba"} & set(modules.split())
