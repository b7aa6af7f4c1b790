"""A bot in processes of its own: a view goes in on a line of JSON, and an answer comes back.

An answer is a command or a list of them. `host.py`, the program that runs a class, wraps it in an
object that has `cpu`, and may also have a `reason`, a `fault` and the files that were `read`.
Nothing in it is trusted, since the bot could have written it.
"""

import weakref
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, get_args

import orjson

from fourcures_engine.core.commands import Command
from fourcures_engine.core.view import View
from fourcures_engine.messages.reasons import Reason
from fourcures_engine.wire.suggestions import quoted
from fourcures_table.answers import Answer

from ...errors import BotFault, BotLoadError, FaultKind
from ..answers import checked_turn
from ..decision import Proxy, sayable
from .changes import Writer
from .guarded import GuardedProcess
from .process import LineProcess, Start

OnRead = Callable[[str, str], None]
"""Is told the name and the hash of a file that a bot has read from its folder."""


@dataclass(slots=True)
class Child:
    process: LineProcess
    extra_seconds: float = 0
    """Added to the time for its next answer."""
    cpu_seconds: float = 0
    is_seeded: bool = False
    views: Writer = field(default_factory=Writer)


class ChildBot(Proxy):
    """A process that fails is ended, and started again when needed. Starting is on no clock."""

    def __init__(self, spec: str, move_seconds: float | None, start: Start | None = None) -> None:
        self.loaded_from, self.move_seconds = spec, move_seconds
        self.seconds = self.cpu_seconds = 0.0
        """What the latest answer took."""
        self.was_killed = False
        """Whether the latest fault came of a signal that may have been somebody else's."""
        self.before_start: Callable[[], None] = lambda: None
        """May raise `BotLoadError`: each process reads the code anew."""
        self.on_read: OnRead | None = None
        self._is_confined, self._start = start is not None, start or GuardedProcess
        self._folder = Path.cwd()
        self._random_seed: int | None = None
        self._children: dict[int | None, Child] = {}
        """By seat. The one under None is ready, and has no seat yet."""
        weakref.finalize(self, _close_all, self._children)

    def load(self) -> None:
        """Starts the first process. Raises `BotLoadError`."""
        try:
            self._child(None)
        except BotFault as fault:
            cause = f"cannot load {self.loaded_from}: it {fault}\n{self._end(None, fault)}"
            raise BotLoadError(cause.strip()) from None
        except BaseException:
            self.close(patience=0)
            raise

    def seed_random_module(self, seed: int) -> None:
        """Takes effect in each of a class's processes before its next move."""
        self._random_seed = seed
        for child in self._children.values():
            child.is_seeded = False

    def close(self, patience: float = 1) -> None:
        _close_all(self._children, patience)

    def choose(self, view: View, rng: Random) -> Command:
        return self.choose_turn(view, rng)[0]

    def choose_turn(self, view: View, rng: Random) -> tuple[Command, ...]:
        return self.answer(view, rng.getrandbits(48), False).commands

    def answer(self, view: View, rng_seed: int, with_reason: bool) -> Answer:
        self.seconds = self.cpu_seconds = 0.0
        self.was_killed, seat = False, self._owner(view)
        try:
            reply = self._ask(self._child(seat), view, rng_seed, with_reason)
            if "fault" not in reply:
                return Answer(checked_turn(reply.get("commands"), view), reply.get("reason"))
        except BotLoadError as error:
            self._end(seat)
            cause, _, details = str(error).partition("\n")
            raise BotFault("exited", f"could not be started again: {cause}", details) from None
        except BotFault as fault:
            raise BotFault(fault.kind, fault.reason, self._end(seat, fault)) from None
        raise reply["fault"]  # The process has survived it.

    def _ask(self, child: Child, view: View, rng_seed: int, with_reason: bool) -> dict[str, Any]:
        question = self._question(child, view, with_reason)
        question["rng_seed"] = rng_seed
        extra, child.extra_seconds, cpu_before = child.extra_seconds, 0, child.cpu_seconds
        try:
            line = child.process.exchange(orjson.dumps(question), self.move_seconds, extra)
            return self._read(child, line)
        except BotFault:
            child.cpu_seconds = child.process.cpu_seconds()
            raise
        finally:
            self.seconds = child.process.seconds
            self.cpu_seconds = max(0.0, child.cpu_seconds - cpu_before)

    def _read(self, child: Child, line: bytes) -> dict[str, Any]:
        try:
            reply = orjson.loads(line)
        except (ValueError, RecursionError):
            text = quoted(line.decode(errors="replace").strip())
            cause = f"wrote {text}, which is not JSON; a log goes to stderr"
            raise BotFault("illegal", cause) from None
        if not isinstance(reply, dict) or "cpu" not in reply:
            return {"commands": reply if isinstance(reply, list) else [reply]}
        try:
            child.cpu_seconds = float(reply["cpu"])
            for name, digest in reply.get("read", ()):
                if self.on_read:
                    self.on_read(str(name), str(digest))
            if why := reply.get("reason"):
                reply["reason"] = sayable(why if isinstance(why, str) else Reason(**why))
            if "fault" in reply:
                kind, cause, details = reply["fault"]
                if kind not in get_args(FaultKind):
                    raise garbled()
                reply["fault"] = BotFault(kind, str(cause), str(details))
        except (ValueError, KeyError, TypeError, AttributeError, ArithmeticError, RecursionError):
            raise garbled() from None
        return reply

    def _child(self, seat: int | None) -> Child:
        if seat not in self._children:
            if None in self._children:
                self._children[seat] = self._children.pop(None)
            else:
                self.before_start()
                self._children[seat] = Child(self._spawn())
                self._await_loading(self._children[seat])
        return self._children[seat]

    def _end(self, seat: int | None, fault: BotFault | None = None) -> str:
        """Ends a seat's process, and gives the end of its stderr."""
        if (child := self._children.pop(seat, None)) is None:
            return ""
        # One in a sandbox could kill itself, for a second try at a deal that it has seen.
        self.was_killed = child.process.was_killed and not self._is_confined
        if fault and fault.kind == "timeout":
            return self._end_late(child.process)
        return child.process.close(patience=0)

    def _end_late(self, process: LineProcess) -> str:
        return process.close(patience=0)

    def _owner(self, view: View) -> int | None:
        return view.you

    @abstractmethod
    def _spawn(self) -> LineProcess: ...

    @abstractmethod
    def _await_loading(self, child: Child) -> None: ...

    @abstractmethod
    def _question(self, child: Child, view: View, with_reason: bool) -> dict[str, Any]: ...


def garbled() -> BotFault:
    return BotFault("illegal", "wrote to the line on which its moves are sent")


def _close_all(children: dict[int | None, Child], patience: float = 1) -> None:
    while children:
        children.popitem()[1].process.close(patience)
