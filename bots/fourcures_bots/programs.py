"""Bots that are programs: a view goes in on a line of JSON, and a command comes back on one."""

import json
import shlex
import shutil
import weakref
from collections.abc import Sequence
from pathlib import Path
from random import Random

import orjson

from fourcures_engine.core.commands import Command
from fourcures_engine.core.refusals import Malformed
from fourcures_engine.core.view import View
from fourcures_engine.wire.commands import command_from_json
from fourcures_engine.wire.suggestions import quoted
from fourcures_engine.wire.views import view_to_json

from .bot import Bot
from .errors import BotFault, BotLoadError
from .process import LineProcess

DEFAULT_MOVE_SECONDS = 30.0
_CODE_SUFFIXES = frozenset(
    {".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".sh", ".lua", ".php", ".jl", ".go"}
    | {".java", ".jar", ".dll", ".wasm"}
)


class ProgramBot(Bot):
    """Keeps a process for each seat. One that faults is ended, and started again when needed."""

    def __init__(self, argv: Sequence[str], move_seconds: float | None) -> None:
        self._argv = argv
        self._move_seconds = move_seconds
        self._processes: dict[int | None, LineProcess] = {}
        weakref.finalize(self, _close_all, self._processes)

    def choose(self, view: View, rng: Random) -> Command:
        return self.answer(view, rng.getrandbits(48))

    def answer(self, view: View, rng_seed: int) -> Command:
        """Raises `BotFault`, after which the caller must `dismiss` the seat."""
        if view.you not in self._processes:
            self._processes[view.you] = LineProcess(self._argv, f"seat {view.you}")
        question = orjson.dumps(view_to_json(view) | {"rng_seed": rng_seed})
        line = self._processes[view.you].exchange(question, self._move_seconds)
        try:
            return command_from_json(json.loads(line))
        except Malformed as error:
            raise BotFault("illegal", f"answered with no command: {error}") from None
        except (ValueError, RecursionError):
            text = quoted(line.decode(errors="replace").strip())
            raise BotFault(
                "illegal", f"wrote {text}, which is not JSON; a log goes to stderr"
            ) from None

    def dismiss(self, seat: int | None) -> str:
        """Ends a seat's process, and gives the end of its stderr."""
        process = self._processes.pop(seat, None)
        return process.close(patience=0) if process else ""

    def close(self) -> None:
        _close_all(self._processes)


def split_command(command: str) -> list[str]:
    """Splits as a shell would, and checks that there is such a program. Raises `BotLoadError`."""
    try:
        argv = shlex.split(command)
    except ValueError as error:
        raise BotLoadError(f"cannot read exec:{command}: {str(error).lower()}") from None
    if not argv:
        raise BotLoadError('exec: needs a command, as in "exec:node bot.js"')
    if shutil.which(argv[0]) is None:
        raise BotLoadError(f"cannot run {argv[0]}: {_why_not_runnable(argv[0])}")
    for script in map(Path, argv[1:2]):
        if script.suffix in _CODE_SUFFIXES and argv[1][0] != "-" and not script.exists():
            raise BotLoadError(f"there is no file {script} (the current folder is {Path.cwd()})")
    return argv


def code_files(argv: Sequence[str]) -> list[Path]:
    """The scripts that a command names, or else its executable.

    An interpreter differs between machines, and any other file may be the program's own log.
    """
    scripts = [path for path in map(Path, argv) if path.suffix in _CODE_SUFFIXES and path.is_file()]
    return scripts or [Path(shutil.which(argv[0]) or argv[0])]


def _why_not_runnable(program: str) -> str:
    if not Path(program).is_file():
        return "there is no such program"
    if "/" not in program:
        return f"it is not on the PATH; write ./{program}, or name its interpreter first"
    return "it is not executable; use chmod +x, or name its interpreter first"


def _close_all(processes: dict[int | None, LineProcess]) -> None:
    while processes:
        processes.popitem()[1].close()
