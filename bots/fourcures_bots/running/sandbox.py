"""Running a stranger's bot under bubblewrap, which shows it only what is bound here."""

import os
import shutil
import site
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from ..errors import BotLoadError
from .child.confined import MOST_SCRATCH, ConfinedProcess
from .child.process import Start
from .fingerprints import entry_files, files_beside, folder_of
from .neighbors import installed_roots
from .programs import split_command
from .specs import parse

_SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives"]
_SYSTEM += ["/etc/ld.so.cache", "/etc/localtime", "/etc/ssl/openssl.cnf"]
_HOW_TO_GET = (
    "install it with `apt install bubblewrap`, or `conda install -c conda-forge bubblewrap`"
)


@dataclass(frozen=True)
class Sandbox:
    bots: tuple[str, ...] = ()
    """All that take part, since one's files may lie in another's folder."""
    hidden: tuple[str, ...] = ()
    """Further files and folders that no bot may see, by their absolute paths. They must exist."""

    def starter(self, spec: str) -> Start | None:
        """None for a named bot, which is trusted. Raises `BotLoadError`."""
        if parse(spec).kind == "name":
            return None
        require_bubblewrap()
        folder, here = folder_of(spec), Path.cwd()
        hidden = {Path(path).resolve() for path in self.hidden}
        if folder in hidden:
            raise BotLoadError(f"the folder of {spec} would hold the results; choose another one")
        shown = [*_system(), *_interpreter(spec), folder]
        entries = {file.resolve() for file in entry_files(spec)}
        named = {folder / name for name in files_beside(spec)}
        for other in self.bots:
            hidden.update(_secrets_of(other, folder, named) - entries)
        hidden.update(_results_in(folder))
        mounts = [word for place in shown for word in ("--ro-bind-try", str(place), str(place))]
        for entry in entry_files(spec):
            given = Path(os.path.abspath(entry))  # noqa: PTH100  It may be a link to the folder.
            if not any(map(given.is_relative_to, shown)):
                mounts += ["--ro-bind", str(entry.resolve()), str(given)]
        covered: list[Path] = []
        for path in sorted(hidden):
            visible = any(path.is_relative_to(place) for place in shown)
            if visible and path.exists() and not any(map(path.is_relative_to, covered)):
                covered.append(path)
                empty = ["--tmpfs", str(path), "--remount-ro"]
                mounts += [*(empty if path.is_dir() else ["--ro-bind", os.devnull]), str(path)]
        if any(map(here.is_relative_to, covered)):
            here = folder
        # The current folder is there, though empty, so that relative paths lead where they did.
        return partial(ConfinedProcess, [*_BASE, "--dir", str(here), *mounts, "--chdir", str(here)])


_BASE = ["--proc", "/proc", "--dev", "/dev"]
_BASE += ["--size", str(MOST_SCRATCH), "--tmpfs", "/dev/shm", "--remount-ro", "/dev"]
_BASE += ["--size", str(MOST_SCRATCH), "--tmpfs", "/tmp"]


@cache
def require_bubblewrap() -> None:
    """Raises `BotLoadError`."""
    if not shutil.which("bwrap"):
        raise BotLoadError(f"--sandbox needs bubblewrap, on Linux; {_HOW_TO_GET}")
    mounts = [word for place in _system() for word in ("--ro-bind-try", str(place), str(place))]
    with ConfinedProcess([*_BASE, *mounts], ["true"], stderr=subprocess.PIPE) as trial:
        complaint = trial.communicate()[1].decode(errors="replace").strip()
        trial.kill_group()
    if trial.returncode:
        raise BotLoadError(
            f"--sandbox cannot work here: {complaint}. It needs bubblewrap 0.7 or later, "
            "util-linux, and a system that allows user namespaces."
        )


def _system() -> list[Path]:
    """With this Python and its libraries, but not what lies around an editable install."""
    user = [Path(site.getusersitepackages())] if site.ENABLE_USER_SITE else []
    return [*map(Path, _SYSTEM), *installed_roots(), *user]


def _interpreter(spec: str) -> Iterator[Path]:
    """One that is installed elsewhere, such as under a home folder, with its libraries."""
    if (parsed := parse(spec)).kind != "program":
        return
    found = Path(shutil.which(split_command(parsed.target)[0]) or "").absolute()
    for program in {found, found.resolve()}:
        if not any(program.is_relative_to(place) for place in (*_system(), folder_of(spec))):
            yield program
            if program.parent.name == "bin" and program.parents[1] != Path.home():
                yield from (program.parents[1] / name for name in ("lib", "pyvenv.cfg"))


def _secrets_of(other: str, folder: Path, named: set[Path]) -> set[Path]:
    """Another bot's whole folder. Where that holds ours: its code, and what only it names."""
    try:
        if parse(other).kind == "name":
            return set()
        if not folder.is_relative_to(theirs := folder_of(other)):
            return {theirs}
        entries = {file.resolve() for file in entry_files(other)}
        beside = {theirs / name for name in files_beside(other)}
    except BotLoadError:
        return set()
    return {file for file in entries | (beside - named) if file.is_relative_to(theirs)}


def _results_in(folder: Path) -> Iterable[Path]:
    """Earlier tournaments, which may have had the same seed."""
    manifests = (*folder.glob("*/manifest.json"), *folder.glob("*/*/manifest.json"))
    return [file.parent for file in manifests if file.with_name("games.jsonl").exists()]
