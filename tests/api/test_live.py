"""Streams and long polls. These services' heartbeat is slow unless a test is about it."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from random import Random

import pytest
import redis

from tests.api.positions import DRIVE, PLAIN, position
from tests.support.api import Api, Stream
from tests.support.waiting import wait_until


def stream(game, who=None, query="", **options):
    return Stream(f"{game.api.url}{game.path}/stream{query}", game.tokens[who], **options)


def wait_for_gauge(api, name, value):
    line = f"\nfourcures_{name} {value}.0\n"
    wait_until(lambda: line in api.get("/metrics").text, line)


def test_streams_carry_a_whole_game_and_close_at_its_end(live):
    game = live.lobby(hands="private", seed="streamed")
    game.sit()
    viewers = [0, None, "host"] * 2
    with ExitStack() as stack:
        streams = [stack.enter_context(stream(game, who)) for who in viewers]
        game.sit()
        game.play_out(Random(2))
        assert [list(each) for each in streams] == [game.events(who) for who in viewers]


def test_a_stream_resumes_exactly_wherever_it_was_cut(live):
    game = live.game(seats=[{"bot": "heuristic"}, {"bot": "heuristic"}], bot_seconds=0.005)
    got, rng = [], Random(3)
    while True:
        with stream(game, last_event=len(got)) as resumed:
            if resumed.reply.status_code == 204:
                break
            got += [event for _, event in zip(range(rng.randint(1, 60)), resumed, strict=False)]
    assert got == game.events()
    assert got[-1]["type"] in ("game_won", "game_lost")


def test_last_event_id_overrules_the_url(api):
    game = api.game(**PLAIN)
    last = game.post(0, "/abandon").ok()["version"]
    assert game.get(0, "/stream", after=2).text.startswith("id: 3\n")
    resumed = game.get(0, "/stream", after=2, headers={"Last-Event-ID": "3"})
    assert resumed.text.startswith("id: 4\n")
    assert game.get(0, "/stream", headers={"Last-Event-ID": str(last)}).status == 204


@pytest.mark.parametrize(("cursor", "code"), [("999", "no_such_version"), ("x", "malformed")])
def test_a_cursor_ahead_of_the_game_is_an_error_not_a_wait(api, cursor, code):
    game = api.game(**PLAIN)
    game.get(0, "/stream", headers={"Last-Event-ID": cursor}).refused(422, code)
    game.get(0, after=cursor, wait=60).refused(422, code)


def test_chat_cannot_forge_or_break_an_event(live):
    game, text = live.game(**PLAIN), "a\n\nid: 99\ndata: {}\r\u2028b\u2029"
    version = game.post(0, "/chat", {"text": text}).ok()["version"]
    with stream(game, query=f"?after={version - 1}") as watching:
        assert [event["text"] for event in watching.until(version)] == [text]


def test_a_revoked_token_stops_seeing_its_hand(live):
    game = live.game(hands="private", position=position())
    version = game.view()["version"]
    with stream(game, 0, last_event=version) as revoked, ThreadPoolExecutor() as pool:
        poll = pool.submit(live.get, game.path, token=game.tokens[0], after=version, wait=50)
        wait_for_gauge(live, "open_polls", 1)
        game.put("host", "/seats/0", {"bot": None}).ok()
        game.sit()
        game.do(0, "end_actions")
        assert list(revoked) == []
        poll.result().refused(401, "token_revoked")


def test_a_long_poll_returns_when_the_version_passes(live):
    game = live.game(**PLAIN)
    version = game.view()["version"]
    with ThreadPoolExecutor() as pool:
        polls = [pool.submit(game.view, 1, after=version, wait=120) for _ in range(4)]
        wait_for_gauge(live, "open_polls", 4)
        moved = game.do(0, **DRIVE)
        assert [poll.result()["version"] for poll in polls] == [moved["version"]] * 4
    assert game.view(1, after=version, wait=120)["version"] == moved["version"]


def test_a_long_poll_gives_the_same_view_when_its_time_is_up(live):
    game = live.game(**PLAIN)
    view, began = game.view(0), time.monotonic()
    assert game.view(0, after=view["version"], wait=0.3) == view
    assert time.monotonic() - began >= 0.3


def test_a_long_poll_on_a_finished_game_does_not_wait(live):
    game = live.game(**PLAIN)
    version = game.post(0, "/abandon").ok()["version"]
    assert game.view(after=version, wait=120)["status"] == "abandoned"


def test_streams_share_one_subscription_a_process_and_go_when_clients_hang_up(live, two_processes):
    game = live.game(**PLAIN)
    wait_for_gauge(live, "open_streams", 0)
    with ExitStack() as stack, closing(redis.from_url(two_processes.redis_url)) as store:
        streams = [stack.enter_context(stream(game)) for _ in range(30)]
        wait_for_gauge(live, "open_streams", 30)
        version = game.do(0, **DRIVE)["version"]
        assert all(len(each.until(version)) == version for each in streams)
        assert len(store.client_list("pubsub")) <= 2
    wait_for_gauge(live, "open_streams", 0)


def test_a_stream_loses_nothing_when_the_subscription_is_cut(live, two_processes):
    game = live.game(**PLAIN)
    with stream(game) as watching, closing(redis.from_url(two_processes.redis_url)) as store:
        seen = watching.until(game.do(0, **DRIVE)["version"])
        wait_until(lambda: store.client_kill_filter(_type="pubsub"), "a subscription to cut")
        seen += watching.until(game.do(0, "end_actions")["version"])
    assert seen == game.events()


def test_heartbeats_come_and_find_what_no_wake_up_announced(api_with, settings):
    game = api_with(heartbeat_seconds=1).game(**PLAIN)
    version = game.view()["version"]
    client = game.api.app.test_client()
    with client.get(f"{game.path}/stream?after={version}") as reply:
        chunks = iter(reply.response)
        assert [next(chunks), next(chunks)] == [b": heartbeat\n\n"] * 2
        with closing(redis.from_url(settings.redis)) as store:
            (key,) = store.scan_iter(f"{settings.prefix}:*:game:*")
            said = game.api.game(**PLAIN)
            said.post(0, "/chat", {"text": "unannounced"}).ok()
            (other,) = store.scan_iter(f"{settings.prefix}:*:game:{said.created['id']}")
            ((entry_id, entry),) = store.xrange(other, version + 1)
            store.xadd(key, entry, entry_id)
        assert b"unannounced" in next(chunks)


def test_streams_and_long_polls_end_cleanly_on_shutdown(start_service):
    service = start_service(workers=0)
    game = Api(service.url).game(**PLAIN)
    version = game.view()["version"]
    with stream(game) as watching, ThreadPoolExecutor() as pool:
        poll = pool.submit(game.view, 0, after=version, wait=120)
        wait_for_gauge(game.api, "open_polls", 1)
        assert service.stop() == 0
        # Had they been killed at the end of the grace period, both would raise.
        assert len(list(watching)) == version
        assert poll.result()["version"] == version
