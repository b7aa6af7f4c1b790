"""Finds a Redis or Valkey server to run, fetching one if the machine has none."""

import re
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from fourcures_sim.cache import user_cache

from . import conda
from .errors import LaunchError

_OLDEST = (7, 0)
_LAST_SHARED_FORMAT = (7, 2)  # Valkey forked here; later files of one are closed to the other.
_FETCHED = "valkey/bin/valkey-server"
_HOW_TO_INSTALL = (
    "Install one (`sudo apt install redis-server` or `brew install valkey`), "
    "or name a running server with --redis."
)


@dataclass(frozen=True)
class Release:
    """What decides which data files a server can read."""

    kind: str  # "redis" or "valkey"
    version: tuple[int, int]

    def __str__(self) -> str:
        return f"{self.kind.title()} {self.version[0]}.{self.version[1]}"

    def reads_files_of(self, maker: "Release") -> bool:
        related = self.kind == maker.kind or maker.version <= _LAST_SHARED_FORMAT
        return related and self.version >= maker.version


@dataclass(frozen=True)
class RedisProgram:
    path: Path
    release: Release


def find_redis(data_made_by: Release | None = None) -> RedisProgram:
    """A server that can read the given release's files, and that very release if it is here."""

    def suits(program: RedisProgram) -> bool:
        release = program.release
        return release.version >= _OLDEST and release.reads_files_of(data_made_by or release)

    suitable = [program for program in _installed() if suits(program)]
    if suitable:
        return min(suitable, key=lambda program: program.release != data_made_by)
    lack = (
        f"these games were saved by {data_made_by}, and no server on PATH can read its files"
        if data_made_by
        else "no valkey-server or redis-server (7 or later) is on PATH"
    )
    try:
        fetched = fetch_valkey()
    except Exception as error:  # rattler's errors share no base class
        raise LaunchError(
            f"{lack}. Fetching Valkey from conda-forge failed: {error or type(error).__name__}\n"
            + _HOW_TO_INSTALL
        ) from error
    if not suits(fetched):
        raise LaunchError(f"{lack}. Put {data_made_by} or a later release on PATH.")
    return fetched


def fetch_valkey() -> RedisProgram:
    conda.fetch("valkey", "valkey-server", "Valkey, a Redis server,", _fetched)
    if program := _fetched():
        return program
    raise OSError(f"{user_cache() / _FETCHED} does not run on this machine")


def _installed() -> Iterator[RedisProgram]:
    for name in ("valkey-server", "redis-server"):
        if (path := shutil.which(name)) and (program := _identify(Path(path))):
            yield program
    if program := _fetched():
        yield program


def _fetched() -> RedisProgram | None:
    return _identify(user_cache() / _FETCHED) if conda.is_fetched("valkey") else None


def _identify(path: Path) -> RedisProgram | None:
    """Goes by what the program says: `redis-server` is often a link to Valkey."""
    try:
        banner = subprocess.run([path, "--version"], capture_output=True, timeout=30).stdout
    except (OSError, subprocess.TimeoutExpired):
        return None
    version = re.search(rb"v=(\d+)\.(\d+)", banner)
    if not version:
        return None
    kind = "redis" if banner.startswith(b"Redis") else "valkey"
    return RedisProgram(path.absolute(), Release(kind, (int(version[1]), int(version[2]))))
