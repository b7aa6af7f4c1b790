"""Where compiled code is cached. Importing this module loads neither numba nor numpy.

numba checks only an entry point's own file, and misses changes in the functions that it calls and
the constants that it reads. So each version of all these gets a folder of its own.
"""

import contextlib
import functools
import hashlib
import os
import sys
import tempfile
from importlib import metadata
from pathlib import Path

from . import tables

_PACKAGE = Path(__file__).parent
_NOT_THE_MODEL = "learning"


class CodeCache:
    """For compiled code that draws on nothing but the model and the packages given."""

    def __init__(self, name: str, *packages: Path) -> None:
        self.name = name
        self.packages = (_PACKAGE, *packages)

    @functools.cached_property
    def folder(self) -> Path:
        key = self._key()
        for root in (user_cache(), Path(tempfile.gettempdir()) / f"fourcures-{os.getuid()}"):
            folder = root / self.name / key
            with contextlib.suppress(OSError):
                root.mkdir(mode=0o700, parents=True, exist_ok=True)
                # The cache holds machine code, so a shared place will do only if it is our own.
                if root == user_cache() or root.lstat().st_uid == os.getuid():
                    folder.mkdir(parents=True, exist_ok=True)
                    if os.access(folder, os.W_OK):
                        return folder
        raise OSError(f"cannot write to {user_cache()}; set FOURCURES_CACHE to a writable folder")

    def _key(self) -> str:
        """Of contents alone, so that every copy of the same code shares a folder."""
        values = {name: value for name, value in vars(tables).items() if name.isupper()}
        sources = [
            (source.relative_to(package).as_posix(), source.read_bytes())
            for package in self.packages
            for source in sorted(package.rglob("*.py"))
            if not source.is_relative_to(package / _NOT_THE_MODEL)
        ]
        return hashlib.sha256(repr((_compiler(), values, sources)).encode()).hexdigest()[:20]


def _compiler() -> list[object]:
    """What numba's own cache tells apart, the CPU included, and numba's settings."""
    from llvmlite import binding  # large, so only for those who ask about the cache

    cpu = binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()
    versions = [metadata.version(name) for name in ("numba", "llvmlite", "numpy")]
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    return [sys.version, binding.get_process_triple(), cpu, versions, settings]


def user_cache() -> Path:
    if chosen := os.environ.get("FOURCURES_CACHE"):
        return Path(chosen).absolute()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "fourcures"
