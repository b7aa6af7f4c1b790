"""The folder given as `--out`. Its manifest says which tournament it belongs to."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any

import orjson

from fourcures_storage.files import replacing, take_lock
from fourcures_storage.ids import is_id

from ..errors import TournamentError
from ..report.page import report_html
from ..report.spreadsheet import standings_csv
from ..running.scoresheet import Played
from ..schedule.growth import MAY_GROW, has_grown
from ..schedule.manifest import MANIFEST_FORMAT, changes
from ..schedule.options import stored_plan
from .events import BatchPlayed

Json = Mapping[str, Any]
_RESULTS = ("games.jsonl", "standings.json", "standings.csv", "report.html")
_MANIFEST_FIELDS = {"id": str, "version": str, "seed": str, "options": dict, "bots": list}
_GAMES_A_BATCH = 200


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.games = path / "games.jsonl"
        self.bots_log = path / "bots.log"
        self.store = path / "store"
        self._manifest, self._standings = path / "manifest.json", path / "standings.json"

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
            if complete and hashed and is_id(found["id"]) and stored_plan(found["options"]).members:
                return found
        except (ValueError, KeyError, TypeError):
            pass
        raise TournamentError(
            f"{self._manifest} is not a tournament's manifest. Choose another --out."
        )

    def check(self, manifest: Json) -> bool:
        """Refuses to mix two tournaments, and tells whether the one that is here is to grow."""
        if not (earlier := self.manifest()):
            return False
        grows = has_grown(stored_plan(earlier["options"]), stored_plan(manifest["options"]))
        may_grow = grows and self.is_finished()
        if differences := list(changes(earlier, manifest, MAY_GROW if may_grow else ())):
            advice = " It can grow once it has finished." if grows and not may_grow else ""
            self._refuse(differences, advice)
        return grows

    def require_same_files(self, manifest: Json) -> None:
        if differences := list(changes(manifest, manifest)):
            self._refuse(differences)

    def is_finished(self) -> bool:
        try:
            standings, manifest = json.loads(self._standings.read_bytes()), self.manifest() or {}
            is_whole = standings["deals"] == manifest["options"]["games"]
            return bool(is_whole or (standings["sprt"] and standings["sprt"]["decided"]))
        except (OSError, ValueError, KeyError, TypeError):
            return False

    def batches(self) -> Iterator[BatchPlayed]:
        """What `games.jsonl` holds, up to the first line that is not the next game."""
        with suppress(OSError, ValueError, KeyError, TypeError), self.games.open("rb") as lines:
            start = 0
            while games := [orjson.loads(line) for line in islice(lines, _GAMES_A_BATCH)]:
                if [game["game"] - 1 for game in games] != list(range(start, start + len(games))):
                    return
                records = [orjson.dumps(game.pop("record")) for game in games]
                yield BatchPlayed.of(start, list(map(Played, map(orjson.dumps, games), records)))
                start += len(games)

    @contextmanager
    def existing(self) -> Iterator[None]:
        """Makes the folder early, and removes it again if it stays empty."""
        is_new = not self.path.exists()
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            yield
        finally:
            if is_new:
                with suppress(OSError):
                    self.path.rmdir()

    @contextmanager
    def claim(self) -> Iterator[None]:
        """Keeps other commands out."""
        self.path.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(self.path, os.O_RDONLY)
        try:
            if not take_lock(descriptor):
                raise TournamentError(
                    f"{self.path} is in use by a tournament that is still running."
                )
            yield
        finally:
            os.close(descriptor)

    def save_manifest(self, manifest: Json) -> None:
        self._write(self._manifest.name, _as_json(manifest))

    def begin_again(self, manifest: Json) -> None:
        """For one that has grown. The smaller one's verdict must not pass for its own."""
        for name in _RESULTS[1:]:
            (self.path / name).unlink(missing_ok=True)
        self.save_manifest(manifest)

    def publish(self, manifest: Json, standings: Json) -> None:
        self._write("standings.json", _as_json(standings))
        table = standings_csv(standings)
        # Excel needs the mark to read UTF-8, but it would spoil the first heading for a script.
        self._write("standings.csv", table.encode("ascii" if table.isascii() else "utf-8-sig"))
        self._write("report.html", report_html(manifest, standings).encode())

    def _refuse(self, differences: list[str], advice: str = "") -> None:
        raise TournamentError(
            f"{self.path} holds a different tournament: {'; '.join(differences)}. "
            f"Repeat its command to resume it, or choose another --out.{advice}"
        )

    def _write(self, name: str, content: bytes) -> None:
        with replacing(self.path / name) as file:
            file.write(content)


def _as_json(value: Json) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
