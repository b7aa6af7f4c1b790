"""The files beside a bot that its code imports or names, found without running it."""

import ast
import hashlib
import os
import re
import sys
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from .programs import CODE_SUFFIXES

_LONGEST_SOURCE = 4 << 20
_WORD = re.compile(r"[\w./-]+")
_IMPORTING = re.compile(r"\b(?:import|require|require_relative|include|use|from|load|source)\b.*")
_PACKAGES = ("engine", "table", "sim", "bots", "storage", "tournaments", "service", "workers")


def neighbors(entries: Sequence[Path], folder: Path, words: Iterable[str] = ()) -> set[Path]:
    """All within `folder` that the entries reach, directly or not, or that `words` name."""
    found = set(entries)
    pending = [*entries, *(file for word in words for file in _named(word, folder, folder))]
    looked_at = set()
    while pending:
        file = Path(os.path.normpath(pending.pop()))
        if file in looked_at or not file.is_relative_to(folder) or is_installed(file, folder):
            continue
        looked_at.add(file)
        found.add(file)
        with suppress(OSError):
            if is_code(file) and file.stat().st_size <= _LONGEST_SOURCE:
                pending += _reached_from(file, folder)
    return found


def is_code(file: Path) -> bool:
    return file.suffix.lower() in CODE_SUFFIXES or (os.access(file, os.X_OK) and not file.suffix)


def is_installed(file: Path, folder: Path) -> bool:
    """Whether it is Python's, a library's or ours, though it lies in the bot's folder."""
    return any(
        file.is_relative_to(root) and not folder.is_relative_to(root) for root in installed_roots()
    )


@cache
def installed_roots() -> tuple[Path, ...]:
    ours = [find_spec(name) for name in ("fourcures", *(f"fourcures_{p}" for p in _PACKAGES))]
    packages = [Path(spec.origin).parent for spec in ours if spec and spec.origin]
    return tuple(dict.fromkeys([Path(sys.base_prefix), Path(sys.prefix), *packages]))


def digest(file: Path) -> str | None:
    """A file's SHA-256; None if there is no such file to read."""
    with suppress(OSError, ValueError):
        if file.is_file():
            facts = file.stat()
            return _digest(file, facts.st_ino, facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns)
    return None


@lru_cache(maxsize=4096)
def _digest(file: Path, *_version: int) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _reached_from(file: Path, folder: Path) -> Iterator[Path]:
    source = file.read_bytes()
    if file.suffix.lower() == ".py":
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(source)
            yield from _reached_by_python(tree, file.parent, folder)
        return
    text = source.decode(errors="replace")
    for word in set(_WORD.findall(text)):
        if "." in word.strip("."):
            yield from _named(word, file.parent, folder)
    if "\0" in text:  # A compiled program imports nothing by a bare word.
        return
    # `require("./policy")` leaves out the suffix.
    for word in {word for line in _IMPORTING.findall(text) for word in _WORD.findall(line)}:
        for ending in (file.suffix, ".js", ".json", "/index.js"):
            yield from _named(word + ending, file.parent, folder)


def _reached_by_python(tree: ast.AST, here: Path, folder: Path) -> Iterator[Path]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield from _modules(alias.name, {folder, here})
        elif isinstance(node, ast.ImportFrom):
            roots = {here.joinpath(*[".."] * (node.level - 1))} if node.level else {folder, here}
            for alias in node.names:
                yield from _modules(f"{node.module or ''}.{alias.name}", roots)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield from _named(node.value, here, folder)
        elif isinstance(node, ast.Call) and node.args:
            called = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
            if called in ("import_module", "__import__"):
                yield from _modules(str(getattr(node.args[0], "value", "")), {folder})


def _modules(dotted: str, roots: Iterable[Path]) -> Iterator[Path]:
    for place in roots:
        for part in filter(str.isidentifier, dotted.split(".")):
            place = place / part
            yield from filter(os.path.isfile, (place.with_suffix(".py"), place / "__init__.py"))


def _named(word: str, here: Path, folder: Path) -> Iterator[Path]:
    """A file of this name, beside the code that names it or in the bot's folder."""
    word = word.strip("/")
    if not 0 < len(word) < 200 or "\0" in word or "\n" in word:
        return
    # A script may name it from the current folder, as `bots/mine/policy.js`.
    for name in {word, word.rpartition("/")[2]}:
        yield from filter(os.path.isfile, (place / name for place in {here, folder}))
