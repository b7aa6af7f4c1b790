"""A worker's bots, each loaded once and in the background, so that a slow one delays no other."""

import logging
import subprocess
import sys
import threading

from fourcures_bots.bot import Bot
from fourcures_bots.catalog import entry_point, load_named
from fourcures_bots.errors import BotLoadError
from fourcures_bots.planner import compiling

_QUICK_LOAD_SECONDS = 0.2
_log = logging.getLogger(__name__)


class BotCache:
    def __init__(self) -> None:
        self._loaded: dict[str, Bot | BotLoadError] = {}
        self._loading: set[str] = set()

    def get(self, name: str) -> Bot | None:
        """None while the bot is loading. Raises `BotLoadError` if it cannot be."""
        if name not in self._loading:
            self._loading.add(name)
            loader = threading.Thread(target=self._load, args=(name,), daemon=True)
            loader.start()
            loader.join(_QUICK_LOAD_SECONDS)
        bot = self._loaded.get(name)
        if isinstance(bot, BotLoadError):
            raise bot.with_traceback(None)
        return bot

    def _load(self, name: str) -> None:
        try:
            if _needs_compiling(name):
                # In a process of its own, since compiling holds the interpreter and much memory.
                subprocess.run([sys.executable, "-P", "-m", compiling.__name__], check=False)
            self._loaded[name] = load_named(name)
        except (BotLoadError, OSError) as error:
            _log.error("%s", error)
            self._loaded[name] = BotLoadError(f"{name} cannot be loaded in this worker")


def _needs_compiling(name: str) -> bool:
    is_planner = entry_point(name).module.startswith(f"{compiling.__package__}.")
    return is_planner and not compiling.is_compiled()
