"""Making the store agree with a competition's stream. Any process may, at any time, and again."""

from collections.abc import Iterable
from contextlib import suppress

from fourcures_tournaments.competitions.entries import first_event
from fourcures_tournaments.competitions.state import Competition, Entry
from fourcures_tournaments.store.index import TournamentIndex

from ..errors import NotFound
from ..store.tables import Tables
from .game_lists import GameLists


class RunningEntries:
    def __init__(self, index: TournamentIndex, tables: Tables, lists: GameLists) -> None:
        self._index, self._tables, self._lists = index, tables, lists

    def settle(self, competition: Competition, entries: Iterable[Entry]) -> None:
        """Of these entries, starts those that count, and stops the others."""
        for entry in entries:
            log = self._index.log(competition.id_of(entry))
            if competition.counts(entry) and not competition.is_over:
                if not log.exists():
                    self._index.start(first_event(competition, entry))
                    for name in entry.team.entrants:
                        self._lists.ring(name)
            elif not log.ended():
                self._remove_games(entry, log.id)
                self._index.cancel(log.id)

    def _remove_games(self, entry: Entry, tournament_id: str) -> None:
        # A game is on the list of each entrant that sits in it, and a team may have more than sit.
        listed = {game for name in entry.team.entrants for game in self._lists.read(name)}
        for game_id, table in self._tables.load_many(listed).items():
            if table.fixture and table.fixture.tournament == tournament_id:
                with suppress(NotFound):
                    self._tables.remove(game_id)
