"""How a program and a class are started. From then on they are asked alike."""

import codecs
import logging
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from fourcures_engine.core.view import View
from fourcures_engine.wire.views import view_to_json

from ...errors import BotLoadError
from ...traits import Traits
from ..programs import split_command
from ..specs import parse
from .bot import Child, ChildBot, garbled
from .process import LineProcess, Start, python_module

log = logging.getLogger("fourcures.bots")

PROGRAM_LOAD_SECONDS, CLASS_LOAD_SECONDS = 60.0, 900.0
FIRST_ANSWER_SECONDS = 3.0
"""Added to the time for a program's first answer."""
_MOST_LOGGED_PER_ANSWER = 64 * 1024
_LONGEST_REPLY = 4 << 20


def child_bot(spec: str, move_seconds: float | None, start: Start | None = None) -> ChildBot:
    """Not yet loaded. `start` is a sandbox's."""
    return (_Program if parse(spec).kind == "program" else _Class)(spec, move_seconds, start)


class _Program(ChildBot):
    def __init__(self, spec: str, move_seconds: float | None, start: Start | None) -> None:
        super().__init__(spec, move_seconds, start)
        self._argv, self._log = split_command(parse(spec).target), _Log(spec)

    def _spawn(self) -> LineProcess:
        return LineProcess(self._argv, self._log.write, self._start, cwd=self._folder)

    def _await_loading(self, child: Child) -> None:
        child.process.await_reading(b"{", PROGRAM_LOAD_SECONDS)
        child.process.if_late = " (a program must flush each line)"
        child.extra_seconds = FIRST_ANSWER_SECONDS

    def _question(self, child: Child, view: View, with_reason: bool) -> dict[str, Any]:
        self._log.speaker, self._log.room = f"seat {view.you}", _MOST_LOGGED_PER_ANSWER
        return view_to_json(view)


class _Log:
    def __init__(self, speaker: str) -> None:
        self.speaker, self.room = speaker, _MOST_LOGGED_PER_ANSWER

    def write(self, data: bytes) -> None:
        if self.room > 0 and log.isEnabledFor(logging.INFO):
            for line in data[: self.room].decode(errors="replace").splitlines():
                log.info("%s: %s", self.speaker, line)
            self.room -= len(data)


class _Class(ChildBot):
    """One process serves every seat, as one instance would; in a sandbox each seat has its own."""

    def _owner(self, view: View) -> int | None:
        return view.you if self._is_confined else 0

    def _spawn(self) -> LineProcess:
        argv = [*python_module(f"{__package__}.host"), self.loaded_from, "1" * bool(self.on_read)]
        options: dict[str, Any] = {"cwd": self._folder}
        with ExitStack() as stack:
            if not self._is_confined and sys.__stdin__ and not sys.__stdin__.closed:
                # For `input()` and `breakpoint()`. Another group of our session could not read.
                stack.callback(os.close, keyboard := os.dup(0))
                options |= {"pass_fds": [keyboard], "start_new_session": os.isatty(0)}
                argv.append(str(keyboard))
            return LineProcess(argv, _echo(), self._start, _LONGEST_REPLY, **options)

    def _await_loading(self, child: Child) -> None:
        reply = self._read(child, child.process.receive(CLASS_LOAD_SECONDS))
        if "error" in reply:
            raise BotLoadError(str(reply["error"]))
        try:
            self.traits = Traits.from_json(reply["traits"])
        except (KeyError, TypeError):
            raise garbled() from None

    def _question(self, child: Child, view: View, with_reason: bool) -> dict[str, Any]:
        question = child.views.write(view)
        if with_reason:
            question["with_reason"] = True
        # So that the `random` module gives the same, whether or not seats share a process.
        if view.you != self._last_seat:
            question["seed_random"], self._last_seat = True, view.you
        return question

    def _end_late(self, process: LineProcess) -> str:
        process.ask_for_traceback()
        return process.close(patience=0.5)


def _echo() -> Callable[[bytes], None]:
    decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")

    def echo(data: bytes) -> None:
        sys.stderr.write(decoder.decode(data))
        sys.stderr.flush()

    return echo
