"""Telling bots apart by their code and the files beside it, without running it."""

import hashlib
import re
import shlex
from importlib.util import find_spec
from pathlib import Path

import fourcures_sim

from ..errors import BotLoadError
from . import catalog
from .arguments import spelled, values
from .neighbors import digest, is_installed, neighbors
from .programs import CODE_SUFFIXES, code_files, split_command
from .python_files import existing_file
from .specs import parse


def fingerprint(spec: str) -> str:
    """The SHA-256 of a bot's own code, or of its files' digests. Raises `BotLoadError`."""
    try:
        digests = [hashlib.sha256(file.read_bytes()).hexdigest() for file in entry_files(spec)]
    except OSError as error:
        raise BotLoadError(f"cannot read {error.filename}: {error.strerror}") from error
    return (
        digests[0] if len(digests) == 1 else hashlib.sha256(" ".join(digests).encode()).hexdigest()
    )


def identity(spec: str) -> str:
    """Equal for two specs that start the same code in the same way, from whatever folder."""
    parsed, choice = parse(spec), [spec]
    if parsed.kind == "program":
        argv = split_command(parsed.target)
        code = code_files(argv)
        choice = [word for word in argv[1:] if Path(word) not in code]
    elif not catalog.is_offered(spec):
        arguments = spelled(dict(sorted(values(parsed.arguments).items())))
        name = parsed.class_name if parsed.kind == "file" else parsed.target
        choice = [name, arguments] if arguments else [name]
    return shlex.join([fingerprint(spec), *choice])


def entry_files(spec: str) -> list[Path]:
    """The code that a spec names."""
    parsed = parse(spec)
    if parsed.kind == "program":
        return code_files(split_command(parsed.target))
    return [existing_file(parsed.target)] if parsed.kind == "file" else _named_files(spec)


def folder_of(spec: str) -> Path:
    """That of its code; for a command such as `python -m bot`, the current one."""
    parsed, first = parse(spec), entry_files(spec)[0]
    if parsed.kind == "program" and first.suffix not in CODE_SUFFIXES:
        is_on_the_path = "/" not in split_command(parsed.target)[0]
        if is_on_the_path or is_installed(first, Path.cwd()) or first.is_relative_to("/usr"):
            return Path.cwd()
    return first.resolve().parent


def files_beside(spec: str) -> dict[str, str]:
    """The hash of each file in a bot's folder that it imports or names, by its path from there."""
    parsed = parse(spec)
    if parsed.kind == "name":
        return {}
    entries, folder = [file.resolve() for file in entry_files(spec)], folder_of(spec)
    words = [str(value) for value in parsed.keywords().values()]
    if parsed.kind == "program":
        arguments = split_command(parsed.target)[1:]
        words = [*arguments, *(word for each in arguments for word in re.split(r"[\s=;|]", each))]
        if module := re.search(r"\s-m\s+([\w.]+)", parsed.target):
            words += [module[1].replace(".", "/") + end for end in (".py", "/__main__.py")]
    found = sorted(neighbors(entries, folder, words).difference(entries))
    return {str(file.relative_to(folder)): hashed for file in found if (hashed := digest(file))}


def _named_files(name: str) -> list[Path]:
    """A built-in bot's module or package and its model; a plug-in's whole top-level one."""
    package, *inner = catalog.entry_point(name).module.split(".")
    found = find_spec(package)
    if found is None:
        raise BotLoadError(f"cannot load {name}: its module {package} is not installed")
    roots = [Path(root) for root in found.submodule_search_locations or [found.origin or ""]]
    if catalog.is_built_in(name):
        roots = [roots[0] / inner[0], roots[0] / f"{inner[0]}.py"]
        if inner[0] == "planner":
            roots.append(Path(fourcures_sim.__file__).parent)
    files = [file for root in roots for file in (root, *sorted(root.rglob("*")))]
    return [file for file in files if file.is_file() and "__pycache__" not in file.parts]
