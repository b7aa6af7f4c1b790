"""The files beside a bot that are part of it, as its entry in a manifest has them.

`files` has the hash of each one that it imports or has been seen to read; an empty hash marks one
that it writes. `named` has the size and hash of each further one that its code names, which may
prove to be its weights or its log.
"""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from fourcures_bots.running.fingerprints import files_beside, folder_of
from fourcures_bots.running.neighbors import digest, is_code
from fourcures_bots.running.specs import parse

Json = Mapping[str, Any]


def files_of(spec: str) -> dict[str, Any]:
    """Raises `BotLoadError`."""
    folder, found = folder_of(spec), files_beside(spec)
    code = {name: hashed for name, hashed in found.items() if is_code(folder / name)}
    named = {n: [(folder / n).stat().st_size, found[n]] for n in found if n not in code}
    return {"files": code, "named": named}


def expected_hashes(entry: Json) -> dict[str, str]:
    """What each file must hold if the bot reads it."""
    named = {name: hashed for name, (_, hashed) in entry.get("named", {}).items()}
    return named | dict(entry.get("files", {}))


def changed_files(entry: Json, spec: str, named_too: bool = False) -> list[str]:
    """Those in which the copy at `spec` is not that bot. Raises `BotLoadError`."""
    if "files" not in entry:
        return []
    folder, files = folder_of(spec), entry["files"]
    changed = [name for name, hashed in files.items() if hashed and digest(folder / name) != hashed]
    # What a program reads is out of our sight, so all that it names counts, but for a log.
    if named_too or parse(spec).kind == "program":
        changed += [
            name
            for name, (size, hashed) in entry["named"].items()
            if name not in files and not _begins_as(folder / name, size, hashed)
        ]
    return [str(_as_typed(folder / name)) for name in changed]


def with_reads(entry: Json, reads: Mapping[str, str]) -> Json:
    if not reads:
        return entry
    written = {name: "" for name, hashed in entry.get("files", {}).items() if not hashed}
    files = dict(sorted((entry.get("files", {}) | dict(reads) | written).items()))
    named = {name: facts for name, facts in entry.get("named", {}).items() if name not in files}
    return {**entry, "files": files, "named": named}


def _begins_as(file: Path, size: int, hashed: str) -> bool:
    """Whether it is the same, or has only had lines added."""
    if (now := digest(file)) is None:
        return not size or file.suffix == ".log"
    if now == hashed or file.suffix == ".log":
        return True
    with file.open("rb") as stream:
        start = stream.read(size)
    return start[-1:] in (b"", b"\n") and hashlib.sha256(start).hexdigest() == hashed


def _as_typed(file: Path) -> Path:
    return file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file
