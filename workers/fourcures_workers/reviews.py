"""Reviewing finished games, one at a time and in a niced process, so that no live game waits.

Run as a module, it reviews the game whose id it is given.
"""

import logging
import os
import subprocess
import sys
import threading
from contextlib import suppress

from fourcures_bots.review import review
from fourcures_service.settings import Settings
from fourcures_service.wiring import Service, connect

_NICENESS = 5
_LONGEST_SECONDS = 900
"""Enough to compile the planner on a busy machine."""
_log = logging.getLogger(__name__)


def review_next(service: Service, stopping: threading.Event) -> None:
    if game_id := service.reviews.take():
        _supervise(service, game_id, stopping)


def _supervise(service: Service, game_id: str, stopping: threading.Event) -> None:
    with subprocess.Popen([sys.executable, "-P", "-m", __name__, game_id]) as child:
        try:
            for _ in range(_LONGEST_SECONDS * 2):
                with suppress(subprocess.TimeoutExpired):
                    child.wait(0.5)
                if child.returncode == 0 or stopping.is_set():
                    return
                if child.returncode:
                    break
                service.reviews.renew(game_id)
        finally:
            child.kill()
    _log.error("a review failed", extra={"game": game_id})
    service.reviews.finish(game_id, None)


def _review(game_id: str) -> None:
    os.nice(_NICENESS)
    service = connect(Settings.from_environment())

    def report(done: int, total: int) -> None:
        service.reviews.report(game_id, done / max(total, 1))

    tournament, _, game = game_id.rpartition("/")
    if tournament:
        record = service.directory.get(tournament).record(int(game))
    else:
        record = service.game_creation.record(game_id)
    service.reviews.finish(game_id, review(record, report))


if __name__ == "__main__":
    _review(sys.argv[1])
