"""Competitions' streams, and their projections: which are running, the list, each leaderboard."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import orjson

from fourcures_storage.ids import is_id
from fourcures_storage.log import EventLog
from fourcures_storage.notes import Event, Notes
from fourcures_storage.scripts import Script
from fourcures_tournaments.errors import NoSuchTournament
from fourcures_tournaments.store.roster import Roster

from ..errors import NotFound
from .state import Competition, fold

_SAVE = Script("""
if redis.call('EXISTS', KEYS[2]) == 0 then return end
if tonumber(redis.call('HGET', KEYS[1], 'progress') or -1) <= tonumber(ARGV[1]) then
  redis.call('HSET', KEYS[1], 'progress', ARGV[1], 'played', ARGV[2], 'board', ARGV[3])
end
""")


class CompetitionStore:
    def __init__(self, log: EventLog) -> None:
        self._log, self._redis, self._notes = log, log.redis, Notes(log, fold)
        self.roster = Roster(log, "competition")

    def find(self, competition_id: str) -> Competition | None:
        return self._notes.read(self._stream(competition_id)) if is_id(competition_id) else None

    def start(self, started: Mapping[str, Any], most_running: int) -> Competition:
        """Gives the one that stands, which may be an earlier one. Raises `TooManyRunning`."""
        self.roster.enter(started["id"], True, most_running)
        event, stream = ("started", started), self._stream(started["id"])
        competition = self._notes.change(stream, lambda was: None if was else event)
        assert competition is not None
        return competition

    def at_start(self, competition_id: str) -> Competition:
        return self._notes.at_start(self._stream(competition_id))

    def change(
        self, competition_id: str, decide: Callable[[Competition], Event | None]
    ) -> Competition:
        stream = self._stream(competition_id)
        changed = self._notes.change(stream, lambda was: decide(was) if was else None)
        if changed is None:
            raise NotFound("no_such_tournament", str(NoSuchTournament()))
        if changed.is_over:
            self.roster.free_place(competition_id)
        return changed

    def running(self) -> Iterator[Competition]:
        for competition_id in self.roster.running():
            if competition := self.find(competition_id):
                yield competition
            else:
                self.roster.leave_if_never_started(competition_id)

    def stored(self) -> Iterator[Competition]:
        return filter(None, map(self.find, self._log.ids("competition")))

    def board(self, competition_id: str) -> dict[str, Any] | None:
        stored = self._redis.hget(self._board(competition_id), "board")
        return dict(orjson.loads(stored)) if stored else None

    def played(self, competition_id: str) -> int:
        return int(self._redis.hget(self._board(competition_id), "played") or 0)

    def save_board(self, competition: Competition, board: Mapping[str, Any], anew: bool) -> None:
        """Unless the one that is there knows of more events, or of as many and more games."""
        keys = [self._board(competition.id), self._stream(competition.id)]
        played = sum(board["rows"][str(e.number)]["played"] for e in competition.current.values())
        if anew:
            self._redis.hset(keys[0], "progress", -1)
        progress = competition.events * 10**9 + played
        _SAVE.run(self._redis, keys, [progress, played, orjson.dumps(board)])

    def remove(self, seen: Competition) -> bool:
        """Unless something has happened since it was seen."""
        known = self._notes.folds.refresh(stream := self._stream(seen.id))
        if known is None or known.state.events != seen.events:
            return False
        if removed := self._log.remove(stream, known.position, [("DEL", self._board(seen.id))]):
            self.roster.forget(seen.id, seen.at)
        return removed

    def _stream(self, competition_id: str) -> str:
        return self._log.keys.stream("competition", competition_id)

    def _board(self, competition_id: str) -> str:
        return self._log.keys.beside(competition_id, f"leaderboard:{competition_id}")
