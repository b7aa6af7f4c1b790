"""How the planner's cache is filled once for all processes.

Run as a module, it fills the cache. Importing it loads neither numba nor numpy.
"""

import fcntl
import sys
from collections.abc import Callable
from pathlib import Path

from fourcures_sim.cache import CodeCache

_COMPILED_FOLDERS = ("search", "value", "training")
CACHE: CodeCache = CodeCache("planner", *map(Path(__file__).with_name, _COMPILED_FOLDERS))
_NOTICE = "Compiling the planner. This takes about a minute and happens once."


def is_compiled() -> bool:
    """Whether a planner can be made without compiling."""
    return (CACHE.folder / "ready").exists()


def compile_once(load: Callable[[], object]) -> None:
    """Call `load`, which compiles or reads the cache. One process compiles; the others wait."""
    if not is_compiled():
        print(_NOTICE, file=sys.stderr, flush=True)
        with (CACHE.folder / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not is_compiled():
                load()
                (CACHE.folder / "ready").touch()
    load()


if __name__ == "__main__":
    from fourcures_bots.planner.bot import Planner

    Planner()
