"""Many games changed in one round trip."""

from fourcures_engine.wire.options import options_from_json
from fourcures_service.errors import NotFound
from fourcures_service.store.tables import Wanted
from fourcures_table import play, talk
from tests.support.stores import create


def saying(game, text, receipt=b""):
    return Wanted(game, receipt, lambda change: talk.chat(change, 0, text))


def test_each_change_has_its_own_outcome(service, open_service):
    (plain, _), (stale, tokens) = create(service), create(service)
    silent, _ = create(service, talk="none")
    open_service().play.chat(stale, tokens[0], "from another process")
    once = saying(plain, "once", b"k" * 12)
    wanted = [once, saying(stale, "b"), saying(silent, "c"), saying("a" * 24, "d"), once]
    first, second, refused, missing, again = service.tables.change_many(wanted)
    assert (first.entries, refused.code, type(missing)) == (again.entries, "no_talk", NotFound)
    assert service.tables.load_many([plain, stale, "a" * 24]) == {
        plain: first.table,
        stale: second.table,
    }


def test_cached_games_share_one_write_to_the_server(service):
    games = [letter * 24 for letter in "abcdefghij"]
    options = options_from_json({"seats": [{"bot": "random"}] * 2})
    service.tables.create_many([(game, lambda now: play.create(options, now)) for game in games])
    assert service.queues.lanes[1].queue.count == 10
    connection = service.redis.connection_pool.get_connection()
    writes, send = [], connection.send_packed_command
    connection.send_packed_command = lambda *a, **k: writes.append(1) or send(*a, **k)
    service.redis.connection_pool.release(connection)
    results = service.tables.change_many([saying(game, "hi") for game in games])
    assert ([result.entries[0].event.text for result in results], writes) == (["hi"] * 10, [1])
