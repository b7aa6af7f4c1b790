"""Bots that are programs: a view goes in on a line of JSON, and a command comes back on one."""

import json
import logging
import shlex
import shutil
from collections.abc import Sequence
from pathlib import Path
from weakref import WeakMethod, WeakSet

import orjson

from fourcures_engine.core.refusals import Malformed
from fourcures_engine.core.view import View
from fourcures_engine.wire.commands import command_from_json
from fourcures_engine.wire.suggestions import quoted
from fourcures_engine.wire.views import view_to_json
from fourcures_table.loop import Answer

from ...errors import BotFault, BotLoadError
from ..specs import is_file, parse
from .external import ExternalBot
from .process import LineProcess, Start

log = logging.getLogger("fourcures.bots")

DEFAULT_MOVE_SECONDS = 30.0
LOAD_SECONDS = 60.0
"""A program has loaded when it begins to read its input."""
FIRST_ANSWER_SECONDS = 3.0
"""Added to the time for a process's first answer."""
_MOST_LOGGED_PER_ANSWER = 64 * 1024
CODE_SUFFIXES = frozenset(
    {".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".sh", ".lua", ".php", ".jl", ".go"}
    | {".java", ".jar", ".dll", ".wasm"}
)


class ProgramBot(ExternalBot):
    def __init__(self, spec: str, move_seconds: float | None, start: Start | None = None) -> None:
        super().__init__(spec, move_seconds, start)
        self._argv = split_command(parse(spec).target)
        self._unasked: WeakSet[LineProcess] = WeakSet()
        self._speaker, self._may_log = spec, _MOST_LOGGED_PER_ANSWER

    def _spawn(self) -> LineProcess:
        # Through a weak reference, so that a bot which is dropped ends its processes at once.
        log_of = WeakMethod(self._log)
        return LineProcess(
            self._argv, lambda data: (to := log_of()) and to(data), self._start, cwd=self._folder
        )

    def _await_loading(self, process: LineProcess) -> None:
        process.await_reading(b"{", LOAD_SECONDS)
        self._unasked.add(process)

    def _ask(self, process: LineProcess, view: View, seed: int, with_reason: bool) -> Answer:
        self._speaker, self._may_log = f"seat {view.you}", _MOST_LOGGED_PER_ANSWER
        seconds = self.move_seconds
        if seconds is not None and process in self._unasked:
            seconds += FIRST_ANSWER_SECONDS
        self._unasked.discard(process)
        try:
            line = process.exchange(orjson.dumps(view_to_json(view) | {"rng_seed": seed}), seconds)
        except BotFault as fault:
            if fault.kind != "timeout":
                raise
            cause = f"ran out of time: no answer within {self.move_seconds:g} s"
            raise BotFault("timeout", f"{cause} (a program must flush each line)") from None
        try:
            given = json.loads(line)
            return Answer(tuple(map(command_from_json, given if type(given) is list else [given])))
        except Malformed as error:
            raise BotFault("illegal", f"answered with no command: {error}") from None
        except (ValueError, RecursionError):
            text = quoted(line.decode(errors="replace").strip())
            raise BotFault(
                "illegal", f"wrote {text}, which is not JSON; a log goes to stderr"
            ) from None

    def _log(self, data: bytes) -> None:
        if self._may_log > 0 and log.isEnabledFor(logging.INFO):
            for line in data[: self._may_log].decode(errors="replace").splitlines():
                log.info("%s: %s", self._speaker, line)
            self._may_log -= len(data)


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
        if script.suffix in CODE_SUFFIXES and argv[1][0] != "-" and not script.exists():
            raise BotLoadError(f"there is no file {script} (the current folder is {Path.cwd()})")
    return argv


def code_files(argv: Sequence[str]) -> list[Path]:
    """The scripts that a command names, or else its executable.

    An interpreter differs between machines, and any other file may be the program's own log.
    """
    scripts = [Path(word) for word in argv if Path(word).suffix in CODE_SUFFIXES and is_file(word)]
    return scripts or [Path(shutil.which(argv[0]) or argv[0])]


def _why_not_runnable(program: str) -> str:
    if not Path(program).is_file():
        return "there is no such program"
    if "/" not in program:
        return f"it is not on the PATH; write ./{program}, or name its interpreter first"
    return "it is not executable; use chmod +x, or name its interpreter first"
