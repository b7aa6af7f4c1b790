from fourcures_service.store.projections.due import overdue
from fourcures_service.store.projections.rebuild import rebuild_games
from fourcures_storage.clock import now
from fourcures_storage.keys import SHARDS
from tests.support.stores import create

BOTS = [{"bot": "random"}] * 2


def listed(service, limit=100):
    games, after = [], None
    while True:
        page = service.views.lobby(after, limit)
        games += [game["id"] for game in page["games"]]
        if (after := page["next"]) is None:
            return games


def test_the_lobby_pages_through_listed_games_that_are_not_over(service):
    games = [create(service, listed=True) for _ in range(7)]
    create(service)
    ended, tokens = games.pop()
    service.play.abandon(ended, tokens[0])
    assert listed(service, limit=2) == listed(service)
    assert sorted(listed(service)) == sorted(game for game, _ in games)


def test_deleted_projections_are_rebuilt_as_they_were(service):
    create(service, listed=True)
    create(service, seats=BOTS)
    create(service, move_seconds=60)

    def projections():
        due = (
            overdue(service.redis, service.keys, now() + 10**6, 9, flag) for flag in (True, False)
        )
        return listed(service), *due

    keys = service.keys
    before = projections()
    assert [len(part) for part in before] == [1, 1, 1]
    for shard in range(SHARDS):
        service.redis.delete(keys.due(shard), keys.due(shard, False), keys.lobby(shard))
    assert projections() == ([], [], [])
    assert rebuild_games(service.log, service.tables) == 3
    assert projections() == before
