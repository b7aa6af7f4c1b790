"""The one place where the service's parts are put together."""

from functools import partial

from redis import Redis

from fourcures_storage.connection import open_server, open_store
from fourcures_storage.dispensable import Dispensable
from fourcures_storage.keys import Keys
from fourcures_storage.log import EventLog
from fourcures_storage.servers import Servers

from .competitions.dealing import Dealing
from .competitions.hosting import Competitions
from .competitions.results import Results
from .competitions.store import CompetitionStore
from .competitions.tending import Tending
from .entrants.decisions import Decisions
from .entrants.game_lists import GameLists
from .entrants.lateness import Lateness
from .entrants.presence import Presence
from .entrants.registry import Registry
from .entrants.seating import Seating
from .queues import Queues
from .settings import Settings
from .store.housekeeping import Housekeeping
from .store.tables import Tables
from .store.uptime import Uptime
from .tokens import Tokens
from .usecases import named_bots
from .usecases.changes import Changes
from .usecases.game_creation import GameCreation
from .usecases.hints import Hints
from .usecases.hosted import Directory
from .usecases.pictures import Pictures
from .usecases.play import Play
from .usecases.rematches import Rematches
from .usecases.reviews import Reviews
from .usecases.seats import Seats
from .usecases.tournaments import Tournaments
from .usecases.turns import Turns
from .usecases.views import Views


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings, queue_url = settings, settings.queue_redis or settings.redis
        self.redis: Redis = open_store(settings.redis)
        """The event store; it may be a cluster."""
        self.queue_redis = open_server(queue_url)
        self.keys = keys = Keys(settings.prefix)
        self.servers = Servers(self.redis, self.queue_redis, queue_url, keys)
        self.log = log = EventLog(self.redis, keys)
        self.tokens = tokens = Tokens(self.redis, keys)
        self.queues = Queues(self.queue_redis, Dispensable(queue_url), keys)
        self.uptime = uptime = Uptime(self.redis, keys)

        self.tables = tables = Tables(log, settings.cached_games, self.queues.wake_many)
        self.housekeeping = Housekeeping(log, tables, settings)
        self.views = views = Views(self.redis, keys, tables, tokens)
        changes = Changes(tables, views, settings.max_events)
        self.seats = Seats(changes, tokens)
        self.play = Play(changes)
        self.turns = Turns(changes, tables, views)
        presence = Presence(self.queues.dispensable, keys)
        hiding = partial(named_bots.hiding, presence.showing_hands)
        self.game_creation = GameCreation(tables, tokens, settings.max_record_bytes, hiding)
        self.rematches = Rematches(tables, views, tokens, hiding)
        self.pictures = Pictures()
        self.reviews = Reviews(self.queue_redis, keys)
        self.hints = Hints(changes, views, tables, self.queues, keys)
        self.tournaments = Tournaments(settings, log, tokens)

        index, store = self.tournaments.index, CompetitionStore(log)
        lists, most_games = GameLists(self.redis, keys), settings.max_entrant_games
        self.registry = registry = Registry(log, tokens, settings.max_entrants)
        self.seating = Seating(registry, tables, lists, most_games)
        self.lateness = Lateness(registry, tables, uptime)
        dealing = Dealing(tables, store, index, presence, most_games)
        self.decisions = Decisions(registry, tables, lists, presence, uptime, dealing.deal)
        self.results = Results(index, tables)
        self.tending = Tending(
            self.servers, store, index, tables, registry, lists, presence, uptime
        )
        self.competitions = Competitions(
            settings,
            tokens,
            store,
            self.tournaments,
            self.tending,
            registry,
            self.seating,
            presence,
        )
        self.directory = Directory(self.tournaments, self.competitions)

    def close(self) -> None:
        self.uptime.close()
        self.redis.close()
        self.queues.dispensable.close()
        self.queue_redis.connection_pool.disconnect()


def connect(settings: Settings) -> Service:
    """Nothing is sent until first use, so this works while Redis is away."""
    if not settings.redis:
        raise ValueError("no Redis is set; give its URL in FOURCURES_REDIS")
    return Service(settings)
