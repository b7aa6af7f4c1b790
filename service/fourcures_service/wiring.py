"""The one place where the service's parts are put together."""

from dataclasses import dataclass

from redis import Redis

from fourcures_storage.connection import open_server, open_store
from fourcures_storage.dispensable import Dispensable
from fourcures_storage.keys import Keys
from fourcures_storage.servers import Servers

from .entrants.wiring import Entrants
from .queues import Queues
from .settings import Settings
from .store.housekeeping import Housekeeping
from .store.log import GameLog
from .store.tables import Tables
from .store.uptime import Uptime
from .tokens import Tokens
from .usecases.changes import Changes
from .usecases.game_creation import GameCreation
from .usecases.hints import Hints
from .usecases.play import Play
from .usecases.reviews import Reviews
from .usecases.seats import Seats
from .usecases.turns import Turns
from .usecases.views import Views


@dataclass(frozen=True)
class Service:
    settings: Settings
    redis: Redis
    """The event store; it may be a cluster."""
    queue_redis: Redis
    keys: Keys
    tokens: Tokens
    queues: Queues
    tables: Tables
    housekeeping: Housekeeping
    views: Views
    seats: Seats
    play: Play
    turns: Turns
    uptime: Uptime
    game_creation: GameCreation
    hints: Hints
    entrants: Entrants
    reviews: Reviews

    @property
    def servers(self) -> Servers:
        return Servers(self.redis, self.queue_redis, queue_url(self.settings), self.keys)

    def close(self) -> None:
        self.entrants.clocks.close()
        self.redis.close()
        self.queues.dispensable.close()
        self.queue_redis.connection_pool.disconnect()


def connect(settings: Settings) -> Service:
    """Nothing is sent until first use, so this works while Redis is away."""
    if not settings.redis:
        raise ValueError("no Redis is set; give its URL in FOURCURES_REDIS")
    redis, queue_redis = open_store(settings.redis), open_server(queue_url(settings))
    keys = Keys(settings.prefix)
    tokens, queues = (
        Tokens(redis, keys),
        Queues(queue_redis, Dispensable(queue_url(settings)), keys),
    )
    tables = Tables(GameLog(redis, keys), settings.cached_games, queues.wake_many)
    views = Views(redis, keys, tables, tokens)
    changes = Changes(tables, views, settings.max_events)
    return Service(
        settings=settings,
        redis=redis,
        queue_redis=queue_redis,
        keys=keys,
        tokens=tokens,
        queues=queues,
        tables=tables,
        housekeeping=Housekeeping(redis, keys, tables, settings),
        views=views,
        seats=Seats(changes, tokens),
        play=Play(changes),
        turns=Turns(changes, tables, views),
        uptime=Uptime(redis, keys),
        game_creation=GameCreation(tables, tokens),
        reviews=Reviews(tables, queue_redis, keys),
        hints=Hints(changes, views, tables, queues, keys),
        entrants=Entrants(settings, redis, queues.dispensable, tables, tokens),
    )


def queue_url(settings: Settings) -> str:
    return settings.queue_redis or settings.redis
