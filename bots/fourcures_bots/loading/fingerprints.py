"""Telling bots apart by their code, without running it."""

import hashlib
import shlex
from importlib.util import find_spec
from pathlib import Path

import fourcures_sim

from .. import catalog
from ..errors import BotLoadError
from ..programs import code_files
from ..specs import file_and_class, program_argv
from .python_files import existing_file


def fingerprint(spec: str) -> str:
    """The SHA-256 of a bot's code, found without running it. Raises `BotLoadError`.

    With several files, it is the SHA-256 of their digests.
    """
    if argv := program_argv(spec):
        files = code_files(argv)
    elif source := file_and_class(spec):
        files = [existing_file(source[0])]
    else:
        files = _named_files(spec)
    try:
        digests = [hashlib.sha256(file.read_bytes()).hexdigest() for file in files]
    except OSError as error:
        raise BotLoadError(f"cannot read {error.filename}: {error.strerror}") from error
    return (
        digests[0] if len(digests) == 1 else hashlib.sha256(" ".join(digests).encode()).hexdigest()
    )


def identity(spec: str) -> str:
    """Equal for two specs that run the same code in the same way, from whatever folder."""
    choice = [spec]
    if argv := program_argv(spec):
        code = code_files(argv)
        choice = [word for word in argv[1:] if Path(word) not in code]
    elif source := file_and_class(spec):
        choice = [source[1]]
    return shlex.join([fingerprint(spec), *choice])


def _named_files(name: str) -> list[Path]:
    """A built-in bot's module or package and its model; a plug-in's whole top-level one."""
    package, *inner = catalog.entry_point(name).module.split(".")
    found = find_spec(package)
    if found is None:
        raise BotLoadError(f"cannot load {name}: its module {package} is not installed")
    roots = [Path(root) for root in found.submodule_search_locations or [found.origin or ""]]
    if package == catalog.__package__:
        roots = [roots[0] / inner[0], roots[0] / f"{inner[0]}.py"]
        if inner[0] == "planner":
            roots.append(Path(fourcures_sim.__file__).parent)
    files = [file for root in roots for file in (root, *sorted(root.rglob("*")))]
    return [file for file in files if file.is_file() and "__pycache__" not in file.parts]
