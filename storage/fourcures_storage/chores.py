"""What every kind of worker needs: a chore that is repeated, and RQ as a loop that can be ended."""

import logging
import threading
from collections.abc import Callable

from rq import SimpleWorker

from .connection import REPLY_SECONDS, STORE_ERRORS

_AFTER_FAILURE_SECONDS = 1
_log = logging.getLogger(__name__)


def start_chore(
    name: str,
    step: Callable[[], object],
    pause: float,
    stopping: threading.Event,
    first_pause: float | None = None,
) -> threading.Thread:
    """Repeats a step through any failure: after the pause, or at once if it gives True."""

    def repeat() -> None:
        wait = pause if first_pause is None else first_pause
        failure: type | None = None
        while not stopping.wait(wait):
            try:
                wait, failure = 0 if step() is True else pause, None
            except Exception as error:
                if type(error) is not failure and isinstance(error, STORE_ERRORS):
                    _log.warning("%s cannot reach Redis: %s", name, error)
                elif type(error) is not failure:
                    _log.exception("%s failed, and will be tried again", name)
                wait, failure = max(pause, _AFTER_FAILURE_SECONDS), type(error)

    thread = threading.Thread(target=repeat, name=name, daemon=True)
    thread.start()
    return thread


class QuietWorker(SimpleWorker):
    max_connection_wait_time = 1.0
    connection_timeout = REPLY_SECONDS  # RQ's own would wait seven minutes on a lost connection.

    def _install_signal_handlers(self) -> None:
        """Signals are the main thread's; RQ's handlers talk to Redis, which may be away."""

    def subscribe(self) -> None:
        """Nobody sends these workers commands."""
