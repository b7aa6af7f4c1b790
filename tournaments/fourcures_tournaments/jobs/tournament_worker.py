"""What a service's worker does for tournaments: it keeps their scores, and plays those it can."""

import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from time import monotonic

from fourcures_bots.errors import BotLoadError
from fourcures_bots.running.fingerprints import identity
from fourcures_storage.chores import start_chore
from fourcures_storage.errors import UnknownFormat
from fourcures_storage.servers import Servers

from ..errors import NoSuchTournament
from ..running.local_bots import allowed_copies
from ..running.runner import Runner
from ..schedule.building import MOST_TEAMS
from ..schedule.manifest import is_later, is_remote, left_behind
from ..schedule.teams import swept_bots
from ..store.counting import count
from ..store.events import Ended, Started
from ..store.index import TournamentIndex
from .batch_worker import BatchWorker
from .dispatch import Dispatch

_PAUSE_SECONDS = 0.25
_TURN_SECONDS = 3.0
_IDLE_SECONDS = 10.0
_VOUCHING_SECONDS = 1.0
_LOOKS_UNVOUCHED = 10
# A quarter of a contested core. With much less, a busy service would have bots forfeit on time.
_NICENESS = 5
_log = logging.getLogger(__name__)


@contextmanager
def tournament_worker(servers: Servers, allowed_bots: Sequence[str] = ()) -> Iterator[None]:
    """Works for the length of the block. Raises `BotLoadError` if an allowed bot is not there."""
    stopping, runner = threading.Event(), Runner(niceness=_NICENESS)
    allowed = [bot for spec in allowed_bots for bot in swept_bots(spec, MOST_TEAMS)]
    for spec in allowed:
        identity(spec)
    worker = _TournamentWorker(servers, allowed, runner, stopping)
    threads = [
        start_chore("playing tournaments", worker.play, _PAUSE_SECONDS, stopping),
        start_chore("vouching", worker.end_the_unplayable, _VOUCHING_SECONDS, stopping),
        start_chore("counting", lambda: update_standings(servers), _PAUSE_SECONDS, stopping),
    ]
    try:
        yield
    finally:
        stopping.set()
        for thread in threads:
            thread.join(1)
        if not threads[0].is_alive():
            runner.close()


def update_standings(servers: Servers) -> None:
    index = TournamentIndex(servers.redis, servers.keys)
    for tournament_id in index.running():
        # Counting twice would do no harm, but one worker at a time is enough.
        if servers.takes_turn(f"counting:{tournament_id}", int(1000 * _PAUSE_SECONDS)):
            log = index.log(tournament_id)
            try:
                if count(log, log.started().plan):
                    index.roster.leave(tournament_id)
                    Dispatch(servers, log).clear()
            except NoSuchTournament:
                index.roster.leave_if_never_started(tournament_id)
            except UnknownFormat:
                continue


class _TournamentWorker:
    def __init__(
        self,
        servers: Servers,
        allowed: Sequence[str],
        runner: Runner,
        stopping: threading.Event,
    ) -> None:
        self._servers, self._allowed = servers, allowed
        self._runner, self._stopping = runner, stopping
        self._index = TournamentIndex(servers.redis, servers.keys)
        self._batch_workers: dict[str, BatchWorker | None] = {}
        self._refused: dict[str, tuple[str, int]] = {}
        """Of unwatched ones with other bots than ours: why, and the looks since any vouching."""
        self._last_worked = monotonic()

    def end_the_unplayable(self) -> None:
        """Workers vouch for what they may play; after a plug-in's change, none does."""
        running, queue = self._index.running(), self._servers.queue_redis
        for tournament_id in set(self._refused).difference(running):
            del self._refused[tournament_id]
        for tournament_id in running:
            key = self._servers.keys.scratch(f"playable:{tournament_id}")
            if tournament_id not in self._refused:
                queue.set(key, 1, px=round(3000 * _VOUCHING_SECONDS))
                continue
            cause, looks = self._refused[tournament_id]
            looks = 0 if queue.exists(key) else looks + 1
            self._refused[tournament_id] = cause, looks
            if looks > _LOOKS_UNVOUCHED:
                reason = f"no worker can play it: {cause}"
                self._index.log(tournament_id).append(Ended("failed", reason=reason))

    def play(self) -> bool:
        """Gives each running tournament a turn, and tells whether any had work."""
        running = self._index.running()
        self._batch_workers = {
            key: self._batch_workers[key] for key in running if key in self._batch_workers
        }
        worked = False
        for tournament_id in running:
            with suppress(NoSuchTournament):
                worked |= self._take_turn(tournament_id)
        if worked:
            self._last_worked = monotonic()
        elif monotonic() - self._last_worked > _IDLE_SECONDS:
            self._runner.close()
        return worked

    def _take_turn(self, tournament_id: str) -> bool:
        log = self._index.log(tournament_id)
        try:
            if tournament_id not in self._batch_workers:
                started = log.started()
                if any(map(is_remote, started.plan.bots)):
                    self._batch_workers[tournament_id] = None  # Its games are played at tables.
                    return False
                if _is_unwatched(started) and (causes := left_behind(started.manifest)):
                    log.append(
                        Ended("failed", reason=f"an upgrade stopped it: {'; '.join(causes)}")
                    )
                    return False
                bots = allowed_copies(started.manifest, self._allowed)
                worker = BatchWorker(self._servers, started, bots, self._runner, self._stopping)
                self._batch_workers[tournament_id] = worker
            known = self._batch_workers[tournament_id]
            return known is not None and known.work(_TURN_SECONDS)
        except (BotLoadError, UnknownFormat) as error:
            _log.warning("not helping with tournament %s: %s", tournament_id, error)
            # Nobody watches over a hosted tournament, so it must say why it does not go on.
            is_readable = isinstance(error, BotLoadError) or self._batch_workers.get(tournament_id)
            if is_readable and _is_unwatched(started := log.started()):
                cause = str(error).partition("\n")[0]
                if self._batch_workers.get(tournament_id):
                    log.append(Ended("failed", reason=cause))
                elif not is_later(started.manifest):
                    self._refused[tournament_id] = cause, 0
            self._batch_workers[tournament_id] = None
            return False


def _is_unwatched(started: Started) -> bool:
    return started.hosted or "part_of" in started.manifest
