"""A worker's bots, each loaded in the background, so that a slow one delays no other."""

import logging
import subprocess
import sys
import threading
from concurrent.futures import Future

from fourcures_bots.bot import Bot
from fourcures_bots.errors import BotLoadError
from fourcures_bots.planner import compiling
from fourcures_bots.running.catalog import entry_point, load_named

_QUICK_LOAD_SECONDS = 0.2
_log = logging.getLogger(__name__)


class BotCache:
    """Keeps the bots that were last asked for, and any that are still loading."""

    def __init__(self, size: int = 32) -> None:
        self._size = size
        self._bots: dict[str, Future[Bot]] = {}
        """The least recently used first."""

    def get(self, name: str) -> Bot | None:
        """None while the bot is loading. Raises `BotLoadError` if it cannot be."""
        bot = self._bots.pop(name) if name in self._bots else _start_loading(name)
        self._bots[name] = bot
        loaded = [other for other, future in self._bots.items() if future.done()]
        for other in loaded[: -self._size]:
            del self._bots[other]
        if not bot.done():
            return None
        if bot.exception():
            raise BotLoadError(f"{name} cannot be loaded in this worker")
        return bot.result()


def _start_loading(name: str) -> Future[Bot]:
    """Waits a moment, which is enough for most bots."""
    bot: Future[Bot] = Future()
    # A daemon, unlike an executor's thread, does not hold up the worker's exit.
    loader = threading.Thread(target=_load, args=(name, bot), daemon=True)
    loader.start()
    loader.join(_QUICK_LOAD_SECONDS)
    return bot


def _load(name: str, bot: Future[Bot]) -> None:
    try:
        if _needs_compiling(name):
            # In a process of its own, since compiling holds the interpreter and much memory.
            subprocess.run([sys.executable, "-P", "-m", compiling.__name__], check=False)
        bot.set_result(load_named(name))
    except (BotLoadError, OSError) as error:
        _log.error("%s", error)
        bot.set_exception(error)


def _needs_compiling(name: str) -> bool:
    is_planner = entry_point(name).module.startswith(f"{compiling.__package__}.")
    return is_planner and not compiling.is_compiled()
