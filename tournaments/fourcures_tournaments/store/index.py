"""All the tournaments of a store."""

from contextlib import suppress

from redis import Redis

from fourcures_storage.keys import Keys
from fourcures_storage.log import EventLog

from ..errors import NoSuchTournament
from .events import Ended, Started
from .log import TournamentLog
from .roster import Roster


class TournamentIndex:
    def __init__(self, redis: Redis, keys: Keys) -> None:
        self._log = EventLog(redis, keys)
        self.roster = Roster(self._log, "tournament")

    def log(self, tournament_id: str) -> TournamentLog:
        return TournamentLog(self._log, tournament_id)

    def stored(self) -> list[TournamentLog]:
        return [*map(self.log, self._log.ids("tournament"))]

    def start(self, started: Started, most_running: int | None = None) -> Started:
        """Starts a tournament, or takes up the one that has its id. Raises `TooManyRunning`."""
        log = self.log(started.id)
        self.roster.enter(started.id, started.hosted and not log.ended(), most_running)
        started = log.start(started)
        if started.hosted:
            self.roster.add_to_list(started.id, started.at)
        return started

    def running(self) -> list[str]:
        return self.roster.running()

    def cancel(self, tournament_id: str) -> None:
        if self.log(tournament_id).append(Ended("cancelled")):
            self.roster.free_place(tournament_id)

    def remove(self, tournament_id: str, untouched_since: int | None = None) -> bool:
        """Removes a tournament whole, unless it has been written to since a time."""
        log = self.log(tournament_id)
        with suppress(NoSuchTournament):
            started = log.started()
            if log.remove(untouched_since):
                self.roster.forget(tournament_id, started.at)
                return True
        return False

    def remove_if_untouched(self, tournament_id: str, since: int) -> bool:
        """A competition's entry stays for as long as the competition does."""
        with suppress(NoSuchTournament):
            whole = self.log(tournament_id).started().manifest.get("part_of")
            if not (whole and self._log.tail(self._log.keys.stream("competition", whole)).version):
                return self.remove(tournament_id, since)
        return False
