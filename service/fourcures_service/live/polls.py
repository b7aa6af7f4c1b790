"""Long polls."""

import time

from fourcures_table.state import Table

from ..store.tables import Tables
from .watcher import Watcher


def wait_for_version(tables: Tables, watcher: Watcher, after: int, seconds: float) -> Table:
    """The table once it has left a version, or when the wait ends."""
    deadline = time.monotonic() + seconds
    while True:
        table = tables.load(watcher.game_id)
        if table.version != after or watcher.ended or time.monotonic() >= deadline:
            return table
        watcher.wait(deadline)
