"""An RQ worker for one tournament at a time, and the job that plays a batch."""

import threading
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from contextvars import ContextVar
from time import monotonic
from typing import Any

from rq.serializers import JSONSerializer
from rq.timeouts import BaseDeathPenalty

from fourcures_bots.errors import BotLoadError
from fourcures_storage.chores import QuietWorker
from fourcures_storage.connection import STORE_ERRORS, open_server
from fourcures_storage.servers import Servers

from ..running.runner import LocalBot, Runner
from ..running.scoresheet import Played
from ..schedule.bot_files import expected_hashes
from ..store.events import BatchPlayed, Started
from ..store.index import TournamentIndex
from ..store.inheritance import inherited
from .dispatch import LEASE_SECONDS, Dispatch

_BATCH_SECONDS = 1.5
_MOST_GAMES = 500
_STORE_SECONDS = 2.5
_current: ContextVar["BatchWorker"] = ContextVar("batch_worker")


def play_batch(tournament_id: str, start: int, stop: int) -> None:
    """The job. It may run any number of times: the stream takes each game once."""
    _current.get().play(tournament_id, range(start, stop))


class _Unwanted(Exception):
    """The rest of a batch is not wanted."""


class BatchWorker:
    def __init__(
        self,
        servers: Servers,
        started: Started,
        local_bots: Mapping[str, LocalBot],
        runner: Runner,
        stopping: threading.Event,
    ) -> None:
        self._servers, self._plan, self._local_bots = servers, started.plan, local_bots
        self._runner, self._stopping = runner, stopping
        self._started, self._index = started, TournamentIndex(servers.redis, servers.keys)
        self._log = self._index.log(started.id)
        self._dispatch = Dispatch(servers, self._log)
        self._size, self._games, self._seconds = 1, 0, 0.0
        self._failure: Exception | None = None

    def work(self, seconds: float) -> bool:
        """Takes jobs for about so long, and tells whether there were any.

        Raises `BotLoadError`, and what Redis raises.
        """
        deadline = monotonic() + seconds
        if not self._offer():
            return False
        _current.set(self)
        connection = open_server(self._servers.queue_url)
        try:
            queues = [self._dispatch.queue.name]
            worker = _ThreadWorker(queues, connection=connection, serializer=JSONSerializer)
            worker.wanted = lambda: monotonic() < deadline and not self._failure and self._offer()
            worker.work(burst=True, logging_level="WARNING")
        finally:
            connection.connection_pool.disconnect()
        failure, self._failure = self._failure, None
        if failure:
            raise failure
        return True

    def play(self, tournament_id: str, games: range) -> None:
        assert tournament_id == self._log.id
        began = monotonic()
        try:
            try:
                with suppress(_Unwanted):
                    self._play(games)
            finally:
                self._dispatch.release(games)
        except Exception as error:  # RQ would only log it, and take the next job.
            self._failure = error
        self._games, self._seconds = self._games + len(games), self._seconds + monotonic() - began
        fitting = int(_BATCH_SECONDS * self._games / self._seconds)
        self._size = max(1, min(fitting, 3 * self._size, _MOST_GAMES))
        if self._games == 1:  # The first job's time is mostly the bots' loading.
            self._seconds = min(self._seconds, 0.01)

    def _play(self, games: range) -> None:
        renewed = stored = monotonic()

        def heartbeat() -> None:
            nonlocal renewed
            if self._stopping.is_set():
                raise _Unwanted
            if monotonic() - renewed > LEASE_SECONDS / 4:
                renewed = monotonic()
                # A game in progress may well outlast an outage.
                with suppress(*STORE_ERRORS):
                    self._dispatch.renew(games)
                    if self._log.ended():
                        raise _Unwanted

        start = games.start
        pending: list[Played] = []
        known = inherited(self._index, self._started, games)
        missing = [index for index in games if index not in known]
        fresh = self._runner.play(self._plan, self._local_bots, missing, heartbeat, self._agree_on)
        with closing(fresh):
            for index in games:
                pending.append(known.get(index) or next(fresh))
                if index == games[-1] or monotonic() - stored > _STORE_SECONDS:
                    if not self._log.append(BatchPlayed.of(start, pending)):
                        return
                    start, pending, stored = index + 1, [], monotonic()

    def _agree_on(self, bot: str, reads: Mapping[str, str]) -> None:
        """No game counts in which a bot read other data than it did elsewhere, or earlier."""
        entry = next(entry for entry in self._started.manifest["bots"] if entry["bot"] == bot)
        expected = expected_hashes(entry)
        wanted = {name: hashed and expected.get(name, hashed) for name, hashed in reads.items()}
        for name, agreed in self._log.agree_on_files(bot, wanted).items():
            if agreed and agreed != reads[name]:
                spec = self._local_bots[bot].spec
                raise BotLoadError(f"{spec} read a {name} that is not the one the tournament has")

    def _offer(self) -> bool:
        if self._stopping.is_set() or self._log.ended():
            return False
        return self._dispatch.offer(self._plan, self._size)


class _NoPenalty(BaseDeathPenalty):
    """RQ's own needs the main thread. The runner keeps the time, move by move."""

    def setup_death_penalty(self) -> None:
        pass

    def cancel_death_penalty(self) -> None:
        pass


class _ThreadWorker(QuietWorker):
    death_penalty_class = _NoPenalty
    wanted: Callable[[], bool]

    def dequeue_job_and_maintain_ttl(self, timeout: int | None, max_idle_time: Any = None) -> Any:
        with suppress(*STORE_ERRORS):
            while self.wanted():
                if taken := super().dequeue_job_and_maintain_ttl(None):
                    return taken
        return None
