"""A child's side: the line to its parent, and a class that has the whole process to itself."""

import faulthandler
import io
import os
import signal
import sys
from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path
from typing import Any

from ...bot import Bot
from .. import catalog
from ..neighbors import digest, is_installed
from ..python_files import class_in, existing_file, hide_shadowed, run
from ..specs import parse

_WRITING = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_APPEND


def take_line(keyboard: int | None = None) -> tuple[Iterable[bytes], Callable[[bytes], None]]:
    """Moves the parent's line aside, so that a bot may read and print as it likes.

    Gives the lines that come in, and a function that sends one.
    """
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY) if keyboard is None else keyboard, 0)
    os.dup2(2, 1)
    for stream in (sys.stdout, sys.stderr):
        assert isinstance(stream, io.TextIOWrapper)
        stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    # Both write a traceback without the interpreter's help, so from native code too.
    faulthandler.enable(all_threads=False)
    faulthandler.register(signal.SIGUSR1, all_threads=False, chain=True)

    def send(line: bytes) -> None:
        answers.write(line + b"\n")
        answers.flush()

    return questions, send


def load_as_main(spec: str, on_read: Callable[[str, str], None] | None = None) -> Bot:
    """`on_read` is told each file that the bot reads from its folder, now or later, and its hash.

    Raises `BotLoadError`.
    """
    parsed = parse(spec)
    if parsed.kind == "name":
        return catalog.load_named(spec)
    path, keywords = existing_file(parsed.target), parsed.keywords()
    if hide_shadowed(path, dry_run=True):
        import_module("fourcures")  # First, or our libraries would get the bot's `queue.py`.
        hide_shadowed(path)
    sys.argv[:], sys.dont_write_bytecode = [parsed.target], True
    sys.path.insert(0, str(path.parent))
    if on_read:
        _watch_reads(path, on_read)
    return catalog.instantiate(spec, lambda: class_in(run(path, as_main=True), parsed), keywords)


def _watch_reads(path: Path, on_read: Callable[[str, str], None]) -> None:
    folder, seen = path.parent, {str(path)}
    inside = os.path.join(folder, "")  # noqa: PTH118

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in ("open", "ctypes.dlopen", "import", "os.rename"):
            return
        file = arguments[1 if event in ("import", "os.rename") else 0]
        if not isinstance(file, str | bytes | os.PathLike):
            return
        name = os.path.abspath(os.fsdecode(file))  # noqa: PTH100  A link counts where it stands.
        if name.endswith(".pyc"):
            cache, base = os.path.split(name)
            name = f"{os.path.dirname(cache)}/{base.partition('.')[0]}.py"  # noqa: PTH120
        if not name.startswith(inside):
            return
        if event == "os.rename" or (event == "open" and arguments[2] & _WRITING):
            # Its own log or cache is no part of it, even if it has read that first.
            if f"{name}\0" not in seen:
                seen.update((name, f"{name}\0"))
                on_read(name.removeprefix(inside), "")
        elif name not in seen:
            seen.add(name)
            if not is_installed(Path(name), folder) and (found := digest(Path(name))):
                on_read(name.removeprefix(inside), found)

    sys.addaudithook(audit)
