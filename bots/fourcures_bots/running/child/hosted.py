"""A class of its author's, run in a Python process of its own. `host.py` is the other end."""

import codecs
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, get_args

import orjson

from fourcures_engine.core.refusals import Malformed
from fourcures_engine.core.view import View
from fourcures_engine.wire.commands import command_from_json
from fourcures_engine.wire.views import view_to_json
from fourcures_table.loop import Answer

from ...errors import BotFault, BotLoadError, FaultKind
from ...traits import Traits
from .external import ExternalBot, Survived
from .process import LineProcess, Start

LOAD_SECONDS = 900
_LONGEST_REPLY = 4 << 20

OnRead = Callable[[str, str], None]
"""Is told the name and the hash of a file that a bot has read from its folder."""


class HostedBot(ExternalBot):
    """One process serves every seat, as one instance would; in a sandbox each seat has its own."""

    def __init__(
        self,
        spec: str,
        move_seconds: float | None,
        start: Start | None = None,
        on_read: OnRead | None = None,
    ) -> None:
        super().__init__(spec, move_seconds, start)
        self.traits = Traits()
        self._sandboxed, self._on_read = start is not None, on_read
        self._random_seed: int | None = None
        self._cpu_so_far: dict[int, float] = {}
        """By the `id` of a process."""
        self._seeded: set[int] = set()

    def seed_random_module(self, seed: int) -> None:
        """Takes effect in each process before its next move."""
        self._random_seed, self._seeded = seed, set()

    def _owner(self, view: View) -> int | None:
        return view.you if self._sandboxed else 0

    def _spawn(self) -> LineProcess:
        argv = [sys.executable, "-P", "-m", f"{__package__}.host"]
        options: dict[str, Any] = {"cwd": self._folder}
        with ExitStack() as stack:
            if not self._sandboxed and _has_input():
                # For `input()` and `breakpoint()`. Another group of our session could not read.
                stack.callback(os.close, keyboard := os.dup(0))
                options |= {"pass_fds": [keyboard], "start_new_session": os.isatty(0)}
                argv.append(str(keyboard))
            return LineProcess(argv, _echo(), self._start, **options)

    def _await_loading(self, process: LineProcess) -> None:
        self._seeded.discard(id(process))
        order = {"spec": self.loaded_from, "reads": self._on_read is not None}
        reply = self._exchange(process, order, LOAD_SECONDS)
        if "error" in reply:
            raise BotLoadError(str(reply["error"]))
        try:
            self.traits = Traits.from_json(reply["traits"])
        except (KeyError, TypeError):
            raise _garbled() from None

    def _ask(self, process: LineProcess, view: View, seed: int, with_reason: bool) -> Answer:
        question = {"view": view_to_json(view), "seed": seed, "reason": with_reason}
        if self._random_seed is not None and id(process) not in self._seeded:
            self._seeded.add(id(process))
            question["random_seed"] = self._random_seed
        before = self._cpu_so_far[id(process)]
        try:
            reply = self._exchange(process, question, self.move_seconds)
        except BotFault:
            self.cpu_seconds = max(0.0, process.cpu_seconds() - before)
            raise
        self.cpu_seconds = max(0.0, self._cpu_so_far[id(process)] - before)
        match reply:
            case {"fault": [kind, str(reason), str(details)]} if kind in get_args(FaultKind):
                raise Survived(kind, reason, details)
            case {"commands": list(commands), "reason": str() | None as reason}:
                try:
                    return Answer(tuple(map(command_from_json, commands)), reason)
                except Malformed:
                    pass
        raise _garbled()

    def _exchange(
        self, process: LineProcess, message: dict[str, Any], seconds: float | None
    ) -> dict[str, Any]:
        """Trusts nothing in the reply, which the bot could have written itself."""
        line = process.exchange(orjson.dumps(message), seconds, _LONGEST_REPLY)
        try:
            reply = dict(orjson.loads(line))
            self._cpu_so_far[id(process)] = float(reply["cpu"])
            reads = [(str(name), str(digest)) for name, digest in reply.get("read", ())]
        except (ValueError, KeyError, TypeError):
            raise _garbled() from None
        for name, digest in reads if self._on_read else ():
            assert self._on_read
            self._on_read(name, digest)
        return reply

    def _after_fault(self, seat: int | None, fault: BotFault) -> str:
        if fault.kind == "timeout" and seat in self._processes:
            self._processes[seat].ask_for_traceback()
            return self.dismiss(seat, patience=0.5)
        return self.dismiss(seat)


def _echo() -> Callable[[bytes], None]:
    decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")

    def echo(data: bytes) -> None:
        sys.stderr.write(decoder.decode(data))
        sys.stderr.flush()

    return echo


def _has_input() -> bool:
    return sys.__stdin__ is not None and not sys.__stdin__.closed


def _garbled() -> BotFault:
    return BotFault("illegal", "wrote to the line on which its moves are sent")
