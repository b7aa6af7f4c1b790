"""A tournament's games are dealt when their entrant asks for more, so it sets its own pace."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, islice, zip_longest

from fourcures_engine.core.options import Options
from fourcures_storage.clock import now
from fourcures_storage.ids import derived_id
from fourcures_table.change import Change
from fourcures_table.entrant_seats import WITH_TEAMMATE, is_tournaments
from fourcures_table.events import Fixture
from fourcures_table.play import create
from fourcures_table.state import Table
from fourcures_tournaments.store.index import TournamentIndex

from ..entrants.game_lists import GameList
from ..entrants.presence import Presence
from ..entrants.registry import Entrant
from ..store.tables import Tables
from ..usecases.named_bots import hiding
from .entries import plan_of, plan_of_game, unplayed
from .state import Competition, Entry
from .store import CompetitionStore

_LATELY_MS = 30_000


@lru_cache(maxsize=16384)
def game_id_of(tournament_id: str, index: int) -> str:
    """It never leaves the service, so no route can be asked about the game."""
    return derived_id(f"{tournament_id}|game|{index}")


class Dealing:
    def __init__(
        self,
        tables: Tables,
        competitions: CompetitionStore,
        index: TournamentIndex,
        presence: Presence,
        most_games: int,
    ) -> None:
        self._tables, self._competitions, self._index = tables, competitions, index
        self._presence, self._most_games = presence, most_games

    def deal(self, entrant: Entrant, listed: GameList, room: int) -> dict[str, Table]:
        """Up to `room` new games, of each of its entries in turn.

        Nothing notes what was dealt: a game is either in `listed`, or has its result by now.
        """
        listed = {game_id: score for game_id, score in listed.items() if is_tournaments(score)}
        room = min(room, self._most_games - len(listed))
        offers = [
            self._undealt(competition, entry, entrant, listed, room)
            for competition in (self._competitions.running() if room > 0 else ())
            for entry in competition.current.values()
            if entry.team.entrants.get(entrant.name) == entrant.number and not competition.is_over
        ]
        begun = list(filter(None, chain.from_iterable(zip_longest(*offers))))[:room]
        self._tables.create_many(begun)
        return {game: table for game, _ in begun if (table := self._tables.cached(game))}

    def _undealt(
        self, competition: Competition, entry: Entry, entrant: Entrant, listed: GameList, room: int
    ) -> Iterator[tuple[str, "partial[Change]"]]:
        log = self._index.log(competition.id_of(entry))
        played, indexes = unplayed(log, competition)
        games = ((index, game_id_of(log.id, index)) for index in indexes)
        wanted, begun = [], bool(played or entry.final)
        for index, game_id in islice(games, len(listed) + room):
            if game_id in listed:
                begun, room = True, room - (listed[game_id] == WITH_TEAMMATE)
            else:
                wanted.append((index, game_id))
        if wanted and room > 0 and log.exists() and (begun or self._is_here(entry, entrant)):
            plan = plan_of(competition, entry)
            shown = self._presence.showing_hands([*entry.team.entrants])
            for index, game_id in wanted[:room]:
                options = plan_of_game(plan, index).fixture(index).game_options()
                fixture = Fixture(log.id, index, plan.move_seconds)
                yield game_id, partial(_begin, replace(options, hints=False), fixture, shown)

    def _is_here(self, entry: Entry, caller: Entrant) -> bool:
        """A team's first game waits until all of its entrants have come."""
        others = [name for name in entry.team.entrants if name != caller.name]
        return all(at > now() - _LATELY_MS for at in self._presence.last_present(others).values())


def _begin(options: Options, fixture: Fixture, shown: set[str], moment: int) -> Change:
    return create(options, moment, hiding(lambda _: shown, options.seats), fixture)
