"""What a service's worker does for tournaments: it keeps their scores, and plays those it can."""

import logging
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from importlib.metadata import version
from time import monotonic

from fourcures_bots.arena.runner import Entrant, Runner
from fourcures_bots.errors import BotLoadError
from fourcures_bots.loading import identity, is_named
from fourcures_service.errors import NotFound
from fourcures_service.tournaments.events import Ended, Started
from fourcures_service.tournaments.register import Register
from fourcures_service.wiring import Service
from fourcures_storage.connection import STORE_ERRORS
from fourcures_storage.errors import UnknownFormat

from .dispatch import Dispatch
from .player import Player
from .scorekeeper import count

_PAUSE_SECONDS = 0.25
_TURN_SECONDS = 3.0
_IDLE_SECONDS = 10.0
# A quarter of a contested core. With much less, a busy service would have bots forfeit on time.
_NICENESS = 5
_log = logging.getLogger(__name__)


@contextmanager
def helping(service: Service, allowed_bots: Sequence[str] = ()) -> Iterator[None]:
    """Helps for the length of the block. Raises `BotLoadError` if an allowed bot is not there."""
    stopping, runner = threading.Event(), Runner(niceness=_NICENESS)
    helper = _Helper(service, {identity(spec): spec for spec in allowed_bots}, runner, stopping)
    threads = [
        threading.Thread(target=_repeat, args=(step, stopping), daemon=True)
        for step in (helper.play, lambda: keep_scores(service))
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopping.set()
        for thread in threads:
            thread.join(1)
        if not threads[0].is_alive():
            runner.close()


def keep_scores(service: Service) -> bool:
    register = Register(service.redis, service.keys)
    for tournament_id in register.running():
        # Counting twice would do no harm, but one worker at a time is enough.
        turn = service.keys.scratch(f"counting:{tournament_id}")
        if service.queue_redis.set(turn, 1, nx=True, px=int(1000 * _PAUSE_SECONDS)):
            log = register.log(tournament_id)
            try:
                if count(log, log.started().plan):
                    register.retire(tournament_id)
                    Dispatch(service, log).clear()
            except NotFound:
                register.retire_if_stillborn(tournament_id)
            except UnknownFormat:
                continue
    return False


def entrants(started: Started, allowed: Mapping[str, str]) -> dict[str, Entrant]:
    """The tournament's bots as this worker has them, given its own specs by their identity.

    What the store says of a file or a program is only compared, never run. Raises `BotLoadError`.
    """
    if (theirs := started.manifest["version"]) != version("fourcures"):
        raise BotLoadError(f"it needs version {theirs} of fourcures")
    found = {}
    for entry in started.manifest["bots"]:
        bot, wanted = entry["bot"], entry["identity"]
        if is_named(bot) and identity(bot) != wanted:
            raise BotLoadError(f"its {bot} is not the one installed here")
        if not is_named(bot) and wanted not in allowed:
            raise BotLoadError(f"it needs --allow-bot for {bot}, with SHA-256 {entry['sha256']}")
        found[bot] = Entrant(bot if is_named(bot) else allowed[wanted], wanted)
    return found


class _Helper:
    def __init__(
        self,
        service: Service,
        allowed: Mapping[str, str],
        runner: Runner,
        stopping: threading.Event,
    ) -> None:
        self._service, self._allowed = service, allowed
        self._runner, self._stopping = runner, stopping
        self._register = Register(service.redis, service.keys)
        self._players: dict[str, Player | None] = {}
        self._last_worked = monotonic()

    def play(self) -> bool:
        """Gives each running tournament a turn, and tells whether any had work."""
        running = self._register.running()
        self._players = {key: self._players[key] for key in running if key in self._players}
        worked = False
        for tournament_id in running:
            with suppress(NotFound):
                worked |= self._take_turn(tournament_id)
        if worked:
            self._last_worked = monotonic()
        elif monotonic() - self._last_worked > _IDLE_SECONDS:
            self._runner.close()
        return worked

    def _take_turn(self, tournament_id: str) -> bool:
        log = self._register.log(tournament_id)
        try:
            if tournament_id not in self._players:
                started = log.started()
                bots = entrants(started, self._allowed)
                player = Player(self._service, started, bots, self._runner, self._stopping)
                self._players[tournament_id] = player
            player_or_none = self._players[tournament_id]
            return player_or_none is not None and player_or_none.work(_TURN_SECONDS)
        except (BotLoadError, UnknownFormat) as error:
            _log.warning("not helping with tournament %s: %s", tournament_id, error)
            # Nobody watches over a hosted tournament, so it must say why it does not go on.
            if self._players.get(tournament_id) and log.started().hosted:
                log.append(Ended("failed", reason=str(error).partition("\n")[0]))
            self._players[tournament_id] = None
            return False


def _repeat(step: Callable[[], bool], stopping: threading.Event) -> None:
    while not stopping.is_set():
        try:
            pause = 0 if step() else _PAUSE_SECONDS
        except STORE_ERRORS:
            pause = 1  # The live worker reports an outage.
        except Exception:
            _log.exception("work on tournaments failed, and will be tried again")
            pause = 5
        stopping.wait(pause)
