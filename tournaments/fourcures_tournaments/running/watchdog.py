"""A built-in bot cannot be interrupted, so for one that hangs the referee's process must end."""

import sys
import threading
import traceback
from collections.abc import Callable
from time import process_time, sleep
from typing import NoReturn

from fourcures_bots.errors import BotFault

from .scoresheet import Played

_LOOK_SECONDS = 0.5


class Watchdog:
    asked: tuple[int | None, float] | None = None
    """While one is thinking: its seat, and the CPU time at which it began."""
    limit: float
    close_game: Callable[[BotFault], Played]

    def watch(self, leave_with: Callable[[Played, object], None]) -> NoReturn:
        """In a thread of its own. `leave_with` is given the forfeit, and what was `asked`."""
        last, waited = None, 0.0
        while True:
            sleep(_LOOK_SECONDS)
            # Counted in looks, so that a pause of ours is none of its time.
            last, waited = self.asked, waited + _LOOK_SECONDS if self.asked is last else 0
            if last and (process_time() - last[1] > self.limit + 1 or waited > 10 * self.limit + 5):
                frame = sys._current_frames()[threading.main_thread().ident or 0]
                reason = f"ran out of time: no answer within {self.limit:g} s"
                fault = BotFault("timeout", reason, "".join(traceback.format_stack(frame)), last[0])
                leave_with(self.close_game(fault), last)
