"""The folder of a private Redis, and the locks that keep its files to one writer."""

import contextlib
import json
import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import redis

from fourcures_storage.files import replacing, take_lock

from .errors import LaunchError
from .redis_program import Release

_FORMAT = 1
_ORPHAN_SECONDS = 15.0


class DataFolder:
    """Has two locks. The command that uses the folder holds one, and its servers the other.

    So a free `owner.lock` beside a held `servers.lock` means orphans, which may be stopped.
    """

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()

    @contextlib.contextmanager
    def claim(self) -> Iterator[int]:
        """Takes the folder, and yields the descriptor that its servers must inherit."""
        with self._open("owner.lock") as owner, self._open("servers.lock") as servers:
            if not take_lock(owner):
                owner.seek(0)
                raise LaunchError(
                    f"{self.path} is in use by another fourcures (process {owner.read(10)}). "
                    "Stop that one, or choose another folder."
                )
            owner.truncate(0)
            print(os.getpid(), end="", file=owner, flush=True)
            self._reap_orphans(servers)
            yield servers.fileno()

    def has_data(self) -> bool:
        return (self.path / "events").is_dir()

    def in_use(self) -> bool:
        with self._open("owner.lock") as owner:
            return not take_lock(owner, 0)

    def made_by(self) -> Release | None:
        """The server that last ran here."""
        note = self._read_note()
        return Release(note["kind"], tuple(note["version"])) if note else None

    def urls(self) -> dict[str, str]:
        """Where the servers listen, or last listened, by name."""
        return dict(self._read_note().get("urls", {}))

    def remember(self, release: Release, urls: dict[str, str]) -> None:
        note = {"format": _FORMAT, "kind": release.kind, "version": release.version, "urls": urls}
        with replacing(self.path / "servers.json") as file:
            file.write(json.dumps(note).encode())

    def _read_note(self) -> dict[str, Any]:
        path = self.path / "servers.json"
        try:
            note = json.loads(path.read_bytes())
            written_as = note["format"]
        except FileNotFoundError:
            return {}
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise LaunchError(f"cannot read {path} ({error}). It is safe to delete.") from error
        if written_as != _FORMAT:
            raise LaunchError(f"{self.path} was written by a later fourcures. Upgrade to open it.")
        return dict(note)

    def _open(self, name: str) -> IO[str]:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            return (self.path / name).open("a+")
        except OSError as error:
            cause = "it is a file" if self.path.is_file() else error.strerror
            raise LaunchError(f"cannot keep data in {self.path}: {cause}") from error

    def _reap_orphans(self, servers_lock: IO[str]) -> None:
        # Through their sockets, since a remembered process id may be somebody else's by now.
        deadline = time.monotonic() + _ORPHAN_SECONDS
        while not take_lock(servers_lock, 0):
            if time.monotonic() > deadline:
                raise LaunchError(
                    f"a Redis server left from an earlier run still holds {servers_lock.name} "
                    "and does not answer. End it (`lsof` on that file names it) and try again."
                )
            for url in self.urls().values():
                with (
                    contextlib.suppress(redis.RedisError),
                    redis.Redis.from_url(url, socket_timeout=1) as orphan,
                ):
                    orphan.shutdown(nosave=True)
            time.sleep(0.05)
