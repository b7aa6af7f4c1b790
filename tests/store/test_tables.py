"""Atomic appends, caches and retries, between services that share only Redis."""

import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from fourcures import commands
from fourcures_engine.wire.options import options_from_json
from fourcures_service.errors import Conflict, NotFound, Unprocessable
from fourcures_service.store import history
from fourcures_service.store.receipts import Idempotency, version_reached, with_key
from tests.support.stores import create

POSITION = {"seats": [{"role": "medic"}, {"role": "scientist"}]}
MIAMI, CHICAGO = commands.Drive("miami"), commands.Drive("chicago")


def test_sixteen_simultaneous_retries_apply_once_and_get_one_reply(open_service):
    services = [open_service() for _ in range(4)]
    game, tokens = create(services[0], position=POSITION)
    retry = Idempotency("k", {"to": "miami"})
    with ThreadPoolExecutor(16) as pool:
        replies = list(
            pool.map(lambda s: s.play.command(game, tokens[0], MIAMI, None, retry), services * 4)
        )
    assert all(reply == replies[0] for reply in replies)
    assert services[1].views.view(game, None)["actions_left"] == 3


def test_of_racing_commands_for_one_version_one_stands(open_service):
    services = [open_service() for _ in range(8)]
    game, tokens = create(services[0], position=POSITION)
    version = services[0].views.view(game, None)["version"]

    def send(service):
        try:
            return service.play.command(game, tokens[0], MIAMI, version)["status"]
        except Conflict as conflict:
            return conflict.code

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(send, services)) == ["playing"] + ["stale_version"] * 7


def test_a_retry_gets_the_first_reply_however_the_game_has_moved_on(service, open_service):
    game, tokens = create(service, position=POSITION)
    retry = Idempotency("k", {"a": 1, "b": 2})
    first = service.play.command(game, tokens[0], MIAMI, None, retry)
    service.play.abandon(game, tokens[1])
    again = Idempotency("k", {"b": 2, "a": 1})
    assert open_service().play.command(game, tokens[0], MIAMI, None, again) == first
    with pytest.raises(Unprocessable, match="another body"):
        service.play.command(game, tokens[0], CHICAGO, None, Idempotency("k", {}))


def test_a_key_belongs_to_its_route_and_token_and_a_refusal_is_not_remembered(service):
    game, tokens = create(service, position=POSITION)
    retry = Idempotency("k", {})
    with pytest.raises(Conflict):
        service.play.undo(game, tokens[0], None, retry)
    service.play.command(game, tokens[0], MIAMI, None, retry)
    service.play.chat(game, tokens[0], "hello", retry)
    service.play.chat(game, tokens[1], "hello", retry)
    service.play.undo(game, tokens[0], None, retry)
    types = [event["type"] for event in service.views.events(game, None, 0, 100)["events"]]
    assert types[-3:] == ["chat_said", "chat_said", "action_undone"]


def test_a_retried_create_and_join_get_the_same_id_and_tokens(service, open_service):
    retry, other = Idempotency(str(uuid.uuid4()), {}), open_service()
    created = service.game_creation.create(options_from_json({}), None, retry)
    seat = service.seats.sit(created["id"], None, None, retry)
    assert other.game_creation.create(options_from_json({}), None, retry) == created
    assert other.seats.sit(created["id"], None, None, retry) == seat


def test_a_stale_cache_neither_refuses_nor_accepts_wrongly(service, open_service):
    game, tokens = create(service, position=POSITION)
    other = open_service()
    other.play.command(game, tokens[0], MIAMI)
    assert service.play.command(game, tokens[0], commands.Drive("bogota"))["actions_left"] == 2
    with pytest.raises(Conflict, match="not next to bogota") as refusal:
        other.play.command(game, tokens[0], commands.Drive("atlanta"))
    assert refusal.value.extra["version"] == service.views.view(game, None)["version"]


def test_a_log_that_was_rolled_back_is_not_taken_for_the_cached_one(service, open_service):
    game, tokens = create(service, position=POSITION)
    key = service.keys.game(game)
    backup = service.redis.dump(key)
    service.play.command(game, tokens[0], MIAMI)
    service.redis.restore(key, 0, backup, replace=True)
    open_service().play.command(game, tokens[0], CHICAGO)
    with pytest.raises(Conflict, match="not next to chicago"):
        service.play.command(game, tokens[0], commands.Drive("bogota"))


def test_games_beyond_the_cache_still_load(settings, open_service):
    service = open_service(replace(settings, cached_games=1))
    games = [create(service, position=POSITION) for _ in range(3)]
    for game, tokens in games:
        assert service.play.command(game, tokens[0], MIAMI)["seats"][0]["city"] == "miami"


def test_every_version_has_a_view_and_only_those_at_rest_have_legal_commands(service):
    game, tokens = create(service, position=POSITION)
    before = service.views.view(game, tokens[0])
    after = service.play.command(game, tokens[0], MIAMI)["version"]
    service.play.command(game, tokens[0], commands.EndActions())
    views = [service.views.view(game, tokens[0], at) for at in range(1, after + 1)]
    assert [view["version"] for view in views] == list(range(1, after + 1))
    assert [view["version"] for view in views if view["legal"]] == [before["version"], after]
    assert views[before["version"] - 1] == before


def test_pages_of_events_join_up_whatever_their_size(service):
    game, tokens = create(service, position=POSITION)
    service.play.command(game, tokens[0], commands.EndActions())
    whole = service.views.events(game, None, 0, 1000)["events"]
    paged, after = [], 0
    while (page := service.views.events(game, None, after, 3))["events"]:
        paged, after = paged + page["events"], page["next"]
    assert paged == whole


def test_a_full_game_takes_only_moves(settings, open_service):
    service = open_service(replace(settings, max_events=5))
    game, tokens = create(service, position=POSITION)
    service.play.chat(game, tokens[0], "the fifth event")
    with pytest.raises(Conflict, match="takes only moves"):
        service.play.chat(game, tokens[0], "one too many")
    assert service.play.command(game, tokens[0], MIAMI)["actions_left"] == 3


def test_no_token_is_stored(service):
    game, tokens = create(service, position=POSITION)
    service.play.chat(game, tokens[0], "in clear", Idempotency("k", {}))
    stored = repr(service.redis.xrange(service.keys.game(game)))
    assert "in clear" in stored
    assert tokens[0][-20:] not in stored


@pytest.mark.parametrize("game", ["a" * 24, "*", "", "{0}"])
def test_an_unknown_game_is_not_found(service, game):
    with pytest.raises(NotFound):
        service.views.view(game, "any token")


def test_a_key_index_finds_a_key_only_where_one_was_noted():
    first, second = bytes(range(12)), bytes(range(20, 32))
    key_index = with_key(with_key(b"", first, 7), second, 300)
    assert [version_reached(key_index, receipt) for receipt in (first, second)] == [7, 300]
    assert version_reached(key_index, key_index[3:15]) is None
    assert version_reached(key_index, b"") is None


def test_a_long_games_past_is_folded_from_near_by_and_only_from_its_own(service, monkeypatch):
    game, tokens = create(service, position=POSITION)
    retry, key = Idempotency("k", {}), service.keys.game(game)
    for number in range(1200):
        first = service.play.chat(game, tokens[0], "hello", retry if number == 1199 else None)
    folded, real = [], history.after_append
    monkeypatch.setattr(history, "after_append", lambda *a: folded.append(1) or real(*a))
    assert service.play.chat(game, tokens[0], "hello", retry) == first
    assert 0 < len(folded) <= 128
    assert service.views.view(game, None, at=1100)["seats"][0]["city"] == "atlanta"
    kept = service.redis.xrange(key, count=1000)
    service.redis.delete(key)
    for entry_id, fields in kept:
        service.redis.xadd(key, fields, entry_id)
    service.play.command(game, tokens[0], MIAMI)
    for _ in range(110):
        service.play.chat(game, tokens[0], "another past")
    assert service.views.view(game, None, at=1100)["seats"][0]["city"] == "miami"
