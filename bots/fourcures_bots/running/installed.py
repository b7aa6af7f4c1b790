"""What installed interpreters and runtimes read, without the homes that they may lie in."""

import os
import re
import shutil
import site
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from .neighbors import installed_roots

SEARCH_PATHS = (
    *(
        "PYTHONPATH",
        "NODE_PATH",
        "CLASSPATH",
        "LD_LIBRARY_PATH",
        "PERL5LIB",
        "GEM_HOME",
        "GEM_PATH",
    ),
    *("JAVA_HOME", "GOROOT", "DOTNET_ROOT", "R_LIBS", "JULIA_DEPOT_PATH", "RUSTUP_HOME"),
)
"""The variables that name such places."""

_SYSTEM = ("usr", "bin", "sbin", "lib", "lib32", "lib64", "nix/store")
_SYSTEM_PATTERNS = {
    "/sys": "devices/system/cpu devices/system/node kernel/mm",
    # Not all of it: servers keep their passwords there.
    "/etc": "alternatives ld.so.* localtime timezone locale.alias os-release passwd group hosts "
    "nsswitch.conf mime.types fonts ssl/openssl.cnf ssl/certs crypto-policies "
    "java* python* perl ruby* php* R mono lua* tcltk julia dotnet matplotlibrc",
}
_OF_AN_INSTALLATION = (
    *("bin", "lib", "lib64", "libexec", "include", "share", "etc", "conf", "jmods", "pyvenv.cfg"),
    *("shims", "version", "versions", "installs", "plugins", "pyenv.d", "rbenv.d"),
)
_OF_A_PROJECT = ("node_modules", "package.json", ".tool-versions", ".*-version", "rust-toolchain*")
_EDITABLE = re.compile(r"^(/.+)$|'(/[^']+)'", re.MULTILINE)


def system() -> list[Path]:
    found = (
        place
        for root, patterns in _SYSTEM_PATTERNS.items()
        for pattern in patterns.split()
        for place in Path(root).glob(pattern)
    )
    return [*(Path("/", name) for name in _SYSTEM), *found]


def programs() -> list[Path]:
    """The folders on `PATH`, and their installations."""
    found = (place for folder in _listed("PATH") for place in (folder, *_installation(folder)))
    return [place for place in found if not is_crowded(place)]


def is_crowded(folder: Path) -> bool:
    """Whether it is or holds a home, or is where all programs keep their scratch files."""
    folder = folder.resolve()
    crowded = (Path.home().resolve(), Path(tempfile.gettempdir()), Path("/tmp"), Path("/var/tmp"))
    return folder.parent == Path("/home") or any(each.is_relative_to(folder) for each in crowded)


def for_bot(folder: Path, program: str | None) -> list[Path]:
    """For one with this folder, which runs this program or else our Python."""
    places = [*installed_roots(), Path(site.getusersitepackages()), Path.home() / ".rustup"]
    searched = {name: _listed(name) for name in SEARCH_PATHS}
    places += programs()
    for file in _run_by(program) if program else ():
        places += [file, *_installation(file.parent)]
    libraries = [*searched.pop("PYTHONPATH"), *_editable(places)]
    places += [part for library in libraries for part in _importable(library)]
    places += [place for listed in searched.values() for place in listed]
    for above in {*folder.parents, Path.cwd(), *Path.cwd().parents}:
        places += [place for pattern in _OF_A_PROJECT for place in above.glob(pattern)]
    return [place for place in places if not is_crowded(place)]


def _listed(variable: str) -> list[Path]:
    entries = os.environ.get(variable, "").split(os.pathsep)
    return [Path(os.path.abspath(entry.removesuffix("*"))) for entry in entries if entry]  # noqa: PTH100


def _run_by(program: str) -> Iterator[Path]:
    """Its file, each link on the way there, and likewise a script's interpreter."""
    found = shutil.which(program)
    file, seen = found and Path(os.path.abspath(found)), set()  # noqa: PTH100
    while file and file not in seen:
        seen.add(file)
        yield file
        with suppress(OSError, IndexError):
            if file.is_symlink():
                file = Path(os.path.normpath(file.parent.resolve() / file.readlink()))
                continue
            with file.open("rb") as stream:
                if stream.read(2) == b"#!":
                    file = Path(os.fsdecode(stream.readline(4096).split()[0])).absolute()


def _installation(bin_folder: Path) -> list[Path]:
    """By name, since such a folder may also hold credentials, as `~/.cargo` does."""
    root = bin_folder.parent
    if bin_folder.name not in ("bin", "shims") or is_crowded(root):
        return []
    is_for_all = root == Path.home() / ".local"
    return [root / name for name in (("lib",) if is_for_all else _OF_AN_INSTALLATION)]


def _editable(places: list[Path]) -> Iterator[Path]:
    """The folders from which Python's editable installs are imported."""
    for place in set(places):
        packages = [place] if place.name == "site-packages" else []
        for lib in (place, place / "lib"):
            packages += lib.glob("python*/site-packages")
        for pattern in ("*.pth", "__editable__*.py"):
            for file in (file for each in packages for file in each.glob(pattern)):
                with suppress(OSError, ValueError):
                    yield from (Path(a or b) for a, b in _EDITABLE.findall(file.read_text()))


def _importable(folder: Path) -> list[Path]:
    """Not what lies around them in a project, such as its data."""
    if folder.is_file() or os.path.exists(folder / "__init__.py"):  # noqa: PTH110
        return [folder]
    packages = [file.parent for file in folder.glob("*/__init__.py")]
    return [*packages, *(file for kind in ("py", "so") for file in folder.glob(f"*.{kind}"))]
