"""Running a stranger's bot under bubblewrap, which shows it only what is bound here."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from fourcures_sim.cache import user_cache

from ..errors import BotLoadError
from . import installed
from .child.confined import HOME, MOST_SCRATCH, ConfinedProcess
from .child.process import Start
from .fingerprints import entry_files, files_beside, folder_of
from .neighbors import is_code
from .programs import split_command
from .specs import parse

_HOW_TO_GET = (
    "install it with `apt install bubblewrap`, or `conda install -c conda-forge bubblewrap`"
)
_SCRATCH = ["--perms", "1777", "--size", str(MOST_SCRATCH), "--tmpfs"]
_BASE = ["--proc", "/proc", "--dev", "/dev", *_SCRATCH, "/dev/shm", "--remount-ro", "/dev"]
_BASE += [*_SCRATCH, HOME]
_COMPILING = {
    rb"\b(Batch|vector_env|make_vec)\b": (
        "fourcures.Batch(1); from fourcures_sim.learning.stepping.entry import CACHE"
    ),
    rb"""["']planner|\b(judge|advise)\(""": (
        "fourcures.load_bot('planner-fast'); from fourcures_bots.planner.compiling import CACHE"
    ),
}
"""By what a bot's code mentions, the statements that fill the cache that it will want."""


@dataclass(frozen=True)
class Sandbox:
    bots: tuple[str, ...] = ()
    """All that take part, since one's files may lie in another's folder."""
    hidden: tuple[str, ...] = ()
    """Further files and folders that no bot may see, by their absolute paths. They must exist."""

    def starter(self, spec: str) -> Start | None:
        """None for a named bot, which is trusted. Raises `BotLoadError`."""
        if (parsed := parse(spec)).kind == "name":
            return None
        wrapper, folder, here = bubblewrap(), folder_of(spec), Path.cwd()
        hidden = {Path(path).resolve() for path in self.hidden}
        if folder in hidden:
            cause = f"the folder of {spec} would hold the results"
            raise BotLoadError(f"{cause}; choose another one, or --no-sandbox")
        entries = {file.resolve() for file in entry_files(spec)}
        named = {folder / name for name in files_beside(spec)}
        program = split_command(parsed.target)[0] if parsed.kind == "program" else None
        shown = [*installed.system(), *installed.for_bot(folder, program), *entry_files(spec)]
        if installed.is_crowded(folder):
            shown += [file for file in named if "/." not in f"/{file.relative_to(folder)}"]
        else:
            shown += [folder, *(file.parent for file in entry_files(spec) if _in(file, folder))]
        for other in self.bots:
            hidden.update(_secrets_of(other, folder, named) - entries)
        hidden.update(_kept_in(folder))
        places, mounts = _showing(shown)
        covered = _outermost(p for p in hidden if any(map(p.is_relative_to, places)) and p.exists())
        for path in covered:
            empty = ["--tmpfs", str(path), "--remount-ro"]
            mounts += [*(empty if path.is_dir() else ["--ro-bind", os.devnull]), str(path)]
        mounts += _compiled_code(filter(is_code, entries | named))
        if any(map(here.is_relative_to, covered)):
            here = folder
        # The current folder is there, though empty, so that relative paths lead where they did.
        mounts = [*_BASE, "--dir", str(here), *mounts, "--chdir", str(here)]
        return partial(ConfinedProcess, [wrapper, *mounts])


@cache
def bubblewrap() -> str:
    """One that works: the system's, or one that was fetched. Raises `BotLoadError`."""
    cause = f"the sandbox needs bubblewrap, on Linux; {_HOW_TO_GET}"
    fetched = shutil.which(user_cache() / "bubblewrap/bin/bwrap")
    for program in filter(None, (shutil.which("bwrap"), fetched)):
        wrapper = [program, *_BASE, *_showing([*installed.system(), *installed.programs()])[1]]
        try:
            with ConfinedProcess(wrapper, ["true"], stderr=subprocess.PIPE) as trial:
                complaint = trial.communicate()[1].decode(errors="replace").strip()
                trial.kill_group()
            if not trial.returncode:
                return program
        except OSError as error:
            complaint = str(error)
        cause = (
            f"the sandbox cannot work here: {complaint}. It needs bubblewrap 0.8 or later, "
            "util-linux, and a system that allows user namespaces"
        )
    raise BotLoadError(cause)


def _in(file: Path, folder: Path) -> bool:
    return file.parent.resolve() == folder


def _showing(paths: Iterable[Path]) -> tuple[list[Path], list[str]]:
    """The real places, and the mounts. A link stays a link, so nothing shows in two places."""
    given = {Path(os.path.abspath(path)) for path in paths if os.path.exists(path)}  # noqa: PTH100, PTH110
    places = _outermost(path.resolve() for path in given)
    mounts = [word for place in places for word in ("--ro-bind", str(place), str(place))]
    for link in _outermost({*given, *places}):
        if link not in places:
            mounts += ["--symlink", str(link.resolve()), str(link)]
    return places, mounts


def _outermost(paths: Iterable[Path]) -> list[Path]:
    kept: list[Path] = []
    for path in sorted(paths):
        if not (kept and path.is_relative_to(kept[-1])):
            kept.append(path)
    return kept


def _compiled_code(sources: Iterable[Path]) -> Iterator[str]:
    """Or each process would compile for minutes. numba reads only a folder that it can write."""
    code = b"\n".join(text for file in sources if b"fourcures" in (text := file.read_bytes()))
    for folder in (_filled(each) for word, each in _COMPILING.items() if re.search(word, code)):
        if folder is None:
            continue
        yield from ("--ro-bind", str(folder), f"/run/{folder.name}")
        inside = Path(HOME, ".cache/fourcures", *folder.parts[-2:])
        for file in (folder, *sorted(folder.rglob("*"))):
            name = file.relative_to(folder)
            if file.is_dir():
                yield from ("--perms", "0777", "--dir", str(inside / name))
            else:
                yield from ("--symlink", f"/run/{folder.name}/{name}", str(inside / name))


@cache
def _filled(statements: str) -> Path | None:
    argv = [sys.executable, "-P", "-c", f"import fourcures; {statements}; print(CACHE.folder)"]
    told = subprocess.run(argv, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE).stdout
    return Path(os.fsdecode(told.strip())) if told else None


def _secrets_of(other: str, folder: Path, named: set[Path]) -> set[Path]:
    """Another bot's whole folder. Where that holds ours: its code, and what only it names."""
    try:
        if parse(other).kind == "name":
            return set()
        theirs = folder_of(other)
        if not (folder.is_relative_to(theirs) or installed.is_crowded(theirs)):
            return {theirs}
        entries = {file.resolve() for file in entry_files(other)}
        beside = {theirs / name for name in files_beside(other)}
    except BotLoadError:
        return set()
    return {file for file in entries | (beside - named) if file.is_relative_to(theirs)}


def _kept_in(folder: Path) -> Iterator[Path]:
    """Stores, and earlier tournaments, which may have had the same seed."""
    for depth in ("*", "*/*"):
        for manifest in folder.glob(f"{depth}/manifest.json"):
            if manifest.with_name("games.jsonl").exists():
                yield manifest.parent.resolve()
        yield from (lock.parent.resolve() for lock in folder.glob(f"{depth}/servers.lock"))
    if data := os.environ.get("FOURCURES_DATA"):
        yield Path(data).resolve()
