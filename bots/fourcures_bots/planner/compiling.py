"""Where the compiled planner is cached, and how the cache is filled once for all processes.

Run as a module, it fills the cache. Importing it loads neither numba nor numpy.
"""

import contextlib
import fcntl
import functools
import hashlib
import os
import platform
import sys
import tempfile
from collections.abc import Callable
from importlib import metadata
from pathlib import Path

import fourcures_engine

_PACKAGE = Path(__file__).parent
_NOTICE = "Compiling the planner. This takes about a minute and happens once."


@functools.cache
def cache_folder() -> Path:
    """The folder for this very code: numba alone misses changes in the files that a file calls."""
    for root in (_user_cache(), Path(tempfile.gettempdir()) / f"fourcures-{os.getuid()}"):
        folder = root / "planner" / _fingerprint()
        with contextlib.suppress(OSError):
            root.mkdir(mode=0o700, parents=True, exist_ok=True)
            # The cache holds machine code, so a shared place will do only if it is our own.
            if root == _user_cache() or root.lstat().st_uid == os.getuid():
                folder.mkdir(parents=True, exist_ok=True)
                if os.access(folder, os.W_OK):
                    return folder
    raise OSError(f"cannot write to {_user_cache()}; set FOURCURES_CACHE to a writable folder")


def is_compiled() -> bool:
    """Whether a planner can be made without compiling."""
    return (cache_folder() / "ready").exists()


def compile_once(load: Callable[[], object]) -> None:
    """Call `load`, which compiles or reads the cache. One process compiles; the others wait."""
    if not is_compiled():
        print(_NOTICE, file=sys.stderr, flush=True)
        with (cache_folder() / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not is_compiled():
                load()
                (cache_folder() / "ready").touch()
    load()


def _user_cache() -> Path:
    if chosen := os.environ.get("FOURCURES_CACHE"):
        return Path(chosen).absolute()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "fourcures"


def _fingerprint() -> str:
    """A hash of all that makes numba compile anew, which includes the sources' place and date."""
    facts = [sys.version, platform.machine(), metadata.version("numba")]
    facts += [os.environ.get(name, "") for name in ("NUMBA_BOUNDSCHECK", "NUMBA_CPU_NAME")]
    digest = hashlib.sha256(repr(facts).encode())
    digest.update((Path(fourcures_engine.__file__).parent / "core" / "board.json").read_bytes())
    for source in sorted(_PACKAGE.rglob("*.py")):
        digest.update(os.fsencode(f"{source} {source.stat().st_mtime}") + source.read_bytes())
    return digest.hexdigest()[:20]


if __name__ == "__main__":
    from fourcures_bots.catalog import load_named

    load_named("planner")
