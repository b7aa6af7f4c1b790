"""One request that follows many games."""

import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from fourcures import Client
from fourcures_service.api.routes import BACKEND
from fourcures_service.live import inbox
from tests.api.positions import DRIVE, PLAIN
from tests.api.test_live import wait_for_gauge


def followed(game, who=None, after=None):
    after = game.view()["version"] if after is None else after
    return {"id": game.created["id"], "after": after, "token": game.tokens[who]}


def news(api, *games, text="en", **body):
    return api.post("/v1/inbox", {"games": games, **body}, text=text).ok()["games"]


def test_it_gives_each_token_its_own_news_and_leaves_idle_games_out(api):
    game, idle = api.game(hands="private", move_seconds=600), api.game()
    told = news(api, followed(game, 0, 1), followed(idle, 0), followed(game, None, 1))
    for entry, who in zip(told, (0, None), strict=True):
        view = game.view(who)
        events = game.get(who, "/events", after=1, text="en").ok()["events"]
        named = ("id", "version", "status", "you", "waiting_for", "deadline")
        assert entry == {name: view[name] for name in named} | {"events": events}
    assert told[0]["events"] != told[1]["events"]
    assert news(api, followed(game, 0, 1), events=False) == [told[0] | {"events": []}]
    assert news(api, followed(idle, 0), wait=0.01) == news(api, wait=0.01) == []


def test_a_bad_game_spoils_no_other(api):
    good, gone, revoked = api.game(), api.game(), api.game()
    revoked.put("host", "/seats/0", {"bot": None}).ok()
    asked = [followed(gone), followed(revoked, 0), followed(good, after=999), {"id": "no {id}"}]
    asked += [followed(good) | {"token": gone.tokens[0]}, followed(good, 0, 0)]
    api.send("DELETE", gone.path, token=gone.tokens["host"])
    told = {(e["id"], e.get("problem", {}).get("code")) for e in news(api, *asked, wait=60)}
    codes = ["no_such_game", "token_revoked", "no_such_version", "no_such_game", "bad_token", None]
    assert told == {(game["id"], code) for game, code in zip(asked, codes, strict=True)}


@pytest.mark.parametrize(
    "games", [[{"id": "a"}] * 501, [None], ["a"], [{"id": ["a"]}], [{"id": "a", "after": True}]]
)
def test_a_malformed_list_is_refused(api, games):
    news(api, {"id": "a", "after": 1})
    assert api.post("/v1/inbox", {"games": games}).refused(422)["errors"][0]["field"][:5] == "games"


def test_long_histories_come_in_parts_with_nothing_lost(api, monkeypatch):
    monkeypatch.setattr(inbox, "_MOST_EVENTS", 30)
    game, got = api.game(seed="inbox"), []
    last = game.play_out(Random(1))["version"]
    while told := news(api, followed(game, 0, len(got))):
        got += told[0]["events"]
        assert (told[0]["version"], "more" in told[0]) == (len(got), len(got) < last)
    assert [event["version"] for event in got] == [*range(1, last + 1)]
    assert last > 60


def test_idle_games_are_not_folded_even_if_packed(api_with):
    api, cold = api_with(), api_with()
    games, service = [api.game() for _ in range(3)], cold.app.extensions[BACKEND].service
    asked = [followed(game, 0) for game in games]
    assert service.log.pack(service.keys.game(asked[0]["id"]))
    assert news(cold, *asked) == []
    assert not any(service.tables.cached(game["id"]) for game in asked)
    games[0].post(1, "/chat", {"text": "still there?"}).ok()
    assert service.log.pack(service.keys.game(asked[0]["id"]))
    assert [entry["events"][0]["text"] for entry in news(cold, *asked)] == ["still there?"]


def test_it_counts_as_one_stream(api_with):
    api = api_with(limits=True, streams_per_client=1)
    asked = [followed(api.game()) for _ in range(3)]
    with ThreadPoolExecutor() as pool:
        both = [pool.submit(api.post, "/v1/inbox", {"games": asked, "wait": 0.5}) for _ in "ab"]
    assert sorted(reply.result().status for reply in both) == [200, 429]


def test_it_wakes_for_a_move_for_chat_after_the_end_and_for_a_removal(live):
    playing, over = live.game(**PLAIN), live.game()
    over.post(0, "/abandon").ok()
    deeds = [
        (playing, lambda: playing.command(0, DRIVE), "events"),
        (over, lambda: over.post(0, "/chat", {"text": "again?"}), "events"),
        (over, lambda: live.send("DELETE", over.path, token=over.tokens["host"]), "problem"),
    ]
    with ThreadPoolExecutor() as pool, Client(live.url) as client:
        for game, do, field in deeds:
            waiting = pool.submit(client.inbox, [followed(playing, 1), followed(over)], 100)
            wait_for_gauge(live, "open_polls", 1)
            began = time.monotonic()
            do()
            (entry,) = waiting.result()
            assert entry["id"] == game.created["id"] and entry[field]
            assert time.monotonic() < began + 50
