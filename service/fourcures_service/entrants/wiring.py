"""The entrants' parts, put together."""

from redis import Redis

from fourcures_storage.dispensable import Dispensable
from fourcures_storage.keys import Keys
from fourcures_tournaments.competitions.store import CompetitionStore
from fourcures_tournaments.store.index import TournamentIndex

from ..settings import Settings
from ..store.tables import Tables
from ..tokens import Tokens
from .clocks import Clocks
from .dealing import Dealing
from .decisions import Decisions
from .game_lists import GameLists
from .registry import Registry
from .running_entries import RunningEntries
from .seating import Seating


class Entrants:
    def __init__(
        self, settings: Settings, redis: Redis, queue: Dispensable, tables: Tables, tokens: Tokens
    ) -> None:
        keys, most_games = Keys(settings.prefix), settings.max_entrant_games
        index, clocks = TournamentIndex(redis, keys), Clocks(redis, queue, keys)
        self.clocks, self.lists = clocks, GameLists(redis, keys)
        self.registry = Registry(redis, keys, tokens, settings.max_entrants)
        self.competitions = CompetitionStore(redis, keys)
        self.entries = RunningEntries(index, tables, self.lists)
        self.seating = Seating(self.registry, tables, self.lists, most_games)
        dealing = Dealing(tables, self.competitions, index, clocks, most_games)
        self.decisions = Decisions(self.registry, tables, self.lists, clocks, dealing)
