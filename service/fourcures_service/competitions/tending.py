"""Keeping competitions going: their entries, absent entrants, leaderboards, ends and removal.

Each step makes the store agree with a competition's stream, so any process may take it, and again.
"""

from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby, islice

from fourcures_storage.servers import Servers
from fourcures_table.entrant_seats import MARK
from fourcures_table.wire import Json
from fourcures_tournaments.store.events import BatchPlayed
from fourcures_tournaments.store.index import TournamentIndex

from ..entrants.game_lists import GameLists
from ..entrants.presence import Presence
from ..entrants.registry import Registry, Roll
from ..entrants.seating import REMOVED
from ..errors import NotFound
from ..store.tables import Tables
from ..store.uptime import Uptime
from .dealing import game_id_of
from .entries import first_event, plan_of, unplayed
from .leaderboard import board_of, ending
from .results import forfeited
from .state import Competition, Entry
from .store import CompetitionStore

TENDING_MS = 400
_FINAL_GRACE_MS = 10_000
"""For an entrant to come for its first game of the final, which cannot wait for ever."""
_MOST_FORFEITS_AT_ONCE = 500


class Tending:
    def __init__(
        self,
        servers: Servers,
        store: CompetitionStore,
        index: TournamentIndex,
        tables: Tables,
        registry: Registry,
        lists: GameLists,
        presence: Presence,
        uptime: Uptime,
    ) -> None:
        self._servers, self._store, self._index, self._tables = servers, store, index, tables
        self._registry, self._lists, self._presence = registry, lists, presence
        self._uptime = uptime

    def tend_all(self) -> None:
        for competition in self._store.running():
            if self._servers.takes_turn(f"tending:{competition.id}", TENDING_MS):
                self.tend(competition)

    def tend(self, competition: Competition) -> None:
        roll = self._registry.roll()
        for entry in competition.current.values() if competition.open else ():
            if _removed(entry, roll) and not competition.is_over:
                competition = self._append(competition, "withdrawn", team=entry.team.name)
        board = self._store.board(competition.id)
        rows = board["rows"] if board else {}
        unsettled = [
            e for e in competition.entries if not rows.get(str(e.number), {}).get("settled")
        ]
        if unsettled or not board or board["events"] != competition.events:
            self.settle(competition, unsettled)
            for entry in unsettled:
                if entry.team.entrants and competition.counts(entry) and not competition.is_over:
                    self._forfeit_if_gone(competition, entry, roll)
            board = self._refresh_board(competition, board)
        elif competition.is_over:
            self._store.roster.leave(competition.id)
        if status := ending(competition, board["rows"]):
            reason = next((row["reason"] for row in board["rows"].values() if row["reason"]), None)
            self._append(competition, "ended", status=status, reason=reason)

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
                self._remove_games(competition, entry)
                self._index.cancel(log.id)

    def remove_if_untouched(self, competition_id: str, since: int) -> bool:
        """It goes first, so that nobody enters. Entries that a kill leaves expire by themselves."""
        if (competition := self._store.find(competition_id)) is None:
            return False
        entries = {competition.id_of(entry): entry for entry in competition.entries}
        times = [max(e.at, self._index.log(key).last_write()) for key, e in entries.items()]
        if max([competition.at, *times]) >= since or not self._store.remove(competition):
            return False
        for entry in competition.current.values():
            self._remove_games(competition, entry)
        for tournament_id in entries:
            self._index.remove(tournament_id)
        return True

    def rebuild(self) -> int:
        """Makes their projections anew, after their entries'. Tells how many there are."""
        roster, competitions = self._store.roster, list(self._store.stored())
        for competition in competitions:
            roster.add_to_list(competition.id, competition.at)
            roster.enter(competition.id, is_limited=not competition.is_over)
            board = board_of(competition, self._index, None)
            self._store.save_board(competition, board, anew=True)
            if competition.is_over and all(row["settled"] for row in board["rows"].values()):
                roster.leave(competition.id)
        roster.prune()
        return len(competitions)

    def _refresh_board(self, competition: Competition, earlier: Json | None) -> Json:
        if (board := board_of(competition, self._index, earlier)) != earlier:
            self._store.save_board(competition, board, anew=False)
        return board

    def _append(self, seen: Competition, kind: str, **data: object) -> Competition:
        """Unless something else has happened since it was seen."""
        return self._store.change(
            seen.id, lambda now: (kind, data) if now.events == seen.events else None
        )

    def _dealt(self, entry: Entry) -> set[str]:
        """A game is on the list of each entrant that sits in it, and not all of a team need sit."""
        return {game for name in entry.team.entrants for game in self._lists.read(name)}

    def _remove_games(self, competition: Competition, entry: Entry) -> None:
        for game_id, table in self._tables.load_many(self._dealt(entry)).items():
            if table.fixture and table.fixture.tournament == competition.id_of(entry):
                with suppress(NotFound):
                    self._tables.remove(game_id)

    def _forfeit_if_gone(self, competition: Competition, entry: Entry, roll: Roll) -> None:
        """Games are dealt only on request, so an entrant that has gone leaves the rest unplayed.

        They are forfeited a few at first and then ever faster, so a short absence costs little.
        """
        log = self._index.log(competition.id_of(entry))
        allowed = max(1, round(1000 * competition.options["move_seconds"]))
        if absent := _removed(entry, roll):
            count, reason = _MOST_FORFEITS_AT_ONCE, REMOVED
        else:
            serving = self._uptime.read()
            present = self._presence.last_present(list(entry.team.entrants))
            start = entry.at + _FINAL_GRACE_MS * entry.final
            # A team plays on while any of its entrants asks for games; the others' then time out.
            late = serving.last - serving.deadline(max(start, *present.values()), allowed)
            periods = min(late // allowed, 8)
            if periods < 1 or not self._servers.takes_turn(f"forfeiting:{log.id}", allowed):
                return
            absent, reason = list(present), "had gone: it asked for no more games"
            count = min(4**periods, _MOST_FORFEITS_AT_ONCE)
        # The lists are read first, since a game leaves them only once it has its result.
        dealt = self._dealt(entry)
        played, indexes = unplayed(log, competition)
        if not (played or entry.final or reason == REMOVED):
            return
        lost = islice((i for i in indexes if game_id_of(log.id, i) not in dealt), count)
        plan, bots = plan_of(competition, entry), [MARK + name for name in absent]
        for _, run in groupby(enumerate(lost), key=lambda pair: pair[1] - pair[0]):
            games = [index for _, index in run]
            results = [forfeited(plan, index, bots, "exited", reason) for index in games]
            log.append(BatchPlayed.of(games[0], results))


def _removed(entry: Entry, roll: Roll) -> list[str]:
    return [name for name, number in entry.team.entrants.items() if number not in roll.by_number]
