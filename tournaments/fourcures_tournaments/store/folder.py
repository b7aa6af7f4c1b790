"""The folder given as `--out`. Its manifest says which tournament it belongs to."""

import fcntl
import json
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import orjson

from fourcures_storage.ids import is_id

from ..errors import TournamentError
from ..report.page import report_html
from ..report.spreadsheet import standings_csv
from ..schedule.manifest import MANIFEST_FORMAT, changes

Json = Mapping[str, Any]
_RESULTS = ("games.jsonl", "standings.json", "standings.csv", "report.html")
_MANIFEST_FIELDS = {"id": str, "version": str, "seed": str, "options": dict, "bots": list}
_LOCK_SECONDS = 1.0  # A command that was just killed needs a moment to let go.


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.games = path / "games.jsonl"
        self.bots_log = path / "bots.log"
        self.store = path / "store"
        self._manifest = path / "manifest.json"

    def manifest(self) -> Json | None:
        """That of the tournament begun here, if any."""
        if not self._manifest.exists():
            for name in _RESULTS:
                if (self.path / name).exists():
                    raise TournamentError(
                        f"{self.path / name} would be overwritten, and no manifest.json says that "
                        "it is this tournament's. Choose another --out."
                    )
            return None
        try:
            found: Json = json.loads(self._manifest.read_bytes())
            if found["format"] > MANIFEST_FORMAT:
                raise TournamentError(f"{self.path} was written by a later fourcures; upgrade.")
            complete = all(isinstance(found[name], kind) for name, kind in _MANIFEST_FIELDS.items())
            hashed = all({"bot", "identity"} <= set(bot) for bot in found["bots"])
            if complete and hashed and is_id(found["id"]):
                return found
        except (ValueError, KeyError, TypeError):
            pass
        raise TournamentError(
            f"{self._manifest} is not a tournament's manifest. Choose another --out."
        )

    def check(self, manifest: Json) -> None:
        """Refuses to mix two tournaments."""
        earlier = self.manifest()
        if earlier and (differences := list(changes(earlier, manifest))):
            raise TournamentError(
                f"{self.path} holds a different tournament: {'; '.join(differences)}. "
                "Repeat its command to resume it, or choose another --out."
            )

    @contextmanager
    def claim(self, manifest: Json) -> Iterator[Json]:
        """Keeps other commands out, and gives the manifest that stands."""
        self.path.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(self.path, os.O_RDONLY)
        try:
            self._lock(descriptor)
            self.check(manifest)
            if not (earlier := self.manifest()):
                self._write(self._manifest.name, _as_json(manifest))
            yield earlier or manifest
        finally:
            os.close(descriptor)

    def publish(self, manifest: Json, standings: Json) -> None:
        self._write("standings.json", _as_json(standings))
        table = standings_csv(standings)
        # Excel needs the mark to read UTF-8, but it would spoil the first heading for a script.
        self._write("standings.csv", table.encode("ascii" if table.isascii() else "utf-8-sig"))
        self._write("report.html", report_html(manifest, standings).encode())

    def _lock(self, descriptor: int) -> None:
        deadline = time.monotonic() + _LOCK_SECONDS
        while True:
            try:
                return fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                if time.monotonic() > deadline:
                    cause = f"{self.path} is in use by a tournament that is still running."
                    raise TournamentError(cause) from None
                time.sleep(0.05)

    def _write(self, name: str, content: bytes) -> None:
        draft = self.path / f".{name}.new"
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.path / name)


def _as_json(value: Json) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
