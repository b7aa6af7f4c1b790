"""A bot in processes of its own: a view goes in on a line of JSON, and an answer comes back.

An answer is a command or a list of them. `host.py`, the program that runs a class, wraps it in an
object that has `cpu`, and may also have a `reason`, a `fault` and the files that were `read`.
In place of one command it may have that command's place in `legal`.
Nothing in it is trusted, since the bot could have written it.
"""

import re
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

from ...errors import LONGEST_REASON, BotFault, BotLoadError, FaultKind
from ..answers import checked_turn
from ..decision import Proxy, sayable
from .changes import Writer
from .guarded import GuardedProcess
from .process import LineProcess, Start

OnRead = Callable[[str, str], None]
"""Is told the name and the hash of a file that a bot has read from its folder."""

_MOST_RESTING = 12
_WAY_OUT = " (the sandbox withholds the network, most files and all writing; --no-sandbox lifts it)"
_WANTING = re.compile(
    "no such file|no module|not found|NotFound|NoSuchFile|cannot (find|open)|can't (locate|open)"
    "|does not exist|read-only|readonly|permission denied|no space|unable to (open|access)|ENOENT"
    "|EROFS|unreachable|ENETUNREACH|refused|resol(ve|ution)|not known|EAI_AGAIN|UnknownHost",
    re.IGNORECASE,
)


@dataclass(slots=True)
class Child:
    process: LineProcess
    extra_seconds: float = 0
    """Added to the time for its next answer."""
    cpu_seconds: float = 0
    views: Writer = field(default_factory=Writer)
    deal: int = -1
    seeds: tuple[str, ...] = ()
    """Those that it has met with that deal's number, which is the highest so far."""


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
        self._game: tuple[int, str] | None = None
        self._last_seat: int | None = None
        self._children: dict[int | None, Child] = {}
        """By seat. The one under None is ready, and has no seat yet."""
        self._resting: list[tuple[int | None, Child]] = []
        weakref.finalize(self, _close_all, self._children, self._resting)

    def load(self) -> None:
        """Starts the first process. Raises `BotLoadError`."""
        try:
            try:
                self._child(None)
            except BotFault as fault:
                cause = f"cannot load {self.loaded_from}: it {fault}\n{self._end(None, fault)}"
                raise BotLoadError(cause.strip()) from None
        except BotLoadError as error:
            self.close(patience=0)
            cause, *details = str(error).partition("\n")
            raise BotLoadError("".join([cause, self._way_out(str(error)), *details])) from None
        except BaseException:
            self.close(patience=0)
            raise

    def begin_game(self, deal: int, seed: str) -> None:
        """In a sandbox no process meets a seed twice, since it could remember the cards."""
        self._last_seat = None
        if self._is_confined:
            self._game, seated = (deal, seed), [seat for seat in self._children if seat is not None]
            self._resting += [(seat, self._children.pop(seat)) for seat in seated]
            while len(self._resting) > _MOST_RESTING:
                self._resting.pop()[1].process.close(patience=0)

    def close(self, patience: float = 1) -> None:
        _close_all(self._children, self._resting, patience)

    def choose(self, view: View, rng: Random) -> Command:
        return self.choose_turn(view, rng)[0]

    def choose_turn(self, view: View, rng: Random) -> tuple[Command, ...]:
        return self.answer(view, rng.getrandbits(48), False).commands

    def answer(self, view: View, rng_seed: int, with_reason: bool) -> Answer:
        self.seconds = self.cpu_seconds = 0.0
        self.was_killed, seat = False, self._owner(view)
        try:
            reply = self._ask(self._child(seat), view, rng_seed, with_reason)
            if type(place := reply.get("legal")) is int and 0 <= place < len(view.legal):
                return Answer((view.legal[place],))
            if "fault" not in reply:
                return Answer(checked_turn(reply.get("commands"), view), reply.get("reason"))
        except BotLoadError as error:
            self._end(seat)
            cause, _, details = str(error).partition("\n")
            raise BotFault("exited", f"could not be started again: {cause}", details) from None
        except BotFault as fault:
            raise self._explained(fault, self._end(seat, fault)) from None
        raise self._explained(reply["fault"], reply["fault"].details)  # The process survived it.

    def _explained(self, fault: BotFault, details: str) -> BotFault:
        way_out = self._way_out(f"{fault.reason} {details}")
        return BotFault(
            fault.kind, fault.reason[: LONGEST_REASON - len(way_out)] + way_out, details
        )

    def _way_out(self, told: str) -> str:
        return _WAY_OUT if self._is_confined and _WANTING.search(told) else ""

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
            if ready := self._children.pop(None, None) or self._wake(seat):
                self._children[seat] = child = ready
            else:
                self.before_start()
                self._children[seat] = child = Child(self._spawn())
                self._await_loading(child)
            if self._game:
                deal, seed = self._game
                child.deal, child.seeds = deal, (*child.seeds * (deal == child.deal), seed)
        return self._children[seat]

    def _wake(self, seat: int | None) -> Child | None:
        deal, seed = self._game or (0, "")
        for place, (its_seat, child) in enumerate(self._resting):
            if its_seat == seat and deal >= child.deal and seed not in child.seeds:
                return self._resting.pop(place)[1]
        return None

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


def _close_all(
    children: dict[int | None, Child], resting: list[tuple[int | None, Child]], patience: float = 1
) -> None:
    while children or resting:
        (children.popitem() if children else resting.pop())[1].process.close(patience)
