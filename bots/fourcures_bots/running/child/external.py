"""What programs and classes that run in processes of their own have in common."""

import weakref
from abc import abstractmethod
from collections.abc import Callable
from pathlib import Path
from random import Random

from fourcures_engine.core.commands import Command
from fourcures_engine.core.view import View
from fourcures_table.loop import Answer

from ...errors import BotFault, BotLoadError
from ..answers import checked_turn
from ..decision import Proxy
from .guarded import GuardedProcess
from .process import LineProcess, Start


class ExternalBot(Proxy):
    """Keeps a process for each seat. One that faults is ended, and started again when needed.

    Starting one is on no clock.
    """

    def __init__(self, spec: str, move_seconds: float | None, start: Start | None) -> None:
        self.loaded_from, self.move_seconds = spec, move_seconds
        self.seconds = self.cpu_seconds = 0.0
        """What the latest move took."""
        self.before_start: Callable[[], None] = lambda: None
        """May raise `BotLoadError`: each process reads the code anew."""
        self._start, self._folder = start or GuardedProcess, Path.cwd()
        self._processes: dict[int | None, LineProcess] = {}
        """The one under None is ready, and has no seat yet."""
        weakref.finalize(self, _close_all, self._processes)

    def load(self) -> None:
        """Starts the first process. Raises `BotLoadError`."""
        try:
            self._process(None)
        except BotFault as fault:
            cause = f"cannot load {self.loaded_from}: it {fault.reason}\n{self.dismiss(None)}"
            raise BotLoadError(cause.strip()) from None
        except BaseException:
            self.dismiss(None)
            raise

    def choose(self, view: View, rng: Random) -> Command:
        return self.answer(view, rng.getrandbits(48)).commands[0]

    def answer(self, view: View, rng_seed: int, with_reason: bool = False) -> Answer:
        """The command may be illegal. Raises `BotFault`."""
        self.seconds = self.cpu_seconds = 0.0
        seat = self._owner(view)
        try:
            process = self._process(seat)
            try:
                commands, reason = self._ask(process, view, rng_seed, with_reason)
                return Answer(checked_turn(commands, view), reason)
            finally:
                self.seconds = process.seconds
        except BotLoadError as error:
            self.dismiss(seat)
            cause, _, details = str(error).partition("\n")
            raise BotFault("exited", f"could not be started again: {cause}", details) from None
        except Survived as fault:
            raise BotFault(fault.kind, fault.reason, fault.details) from None
        except BotFault as fault:
            raise BotFault(fault.kind, fault.reason, self._after_fault(seat, fault)) from None

    def dismiss(self, seat: int | None, patience: float = 0) -> str:
        """Ends a seat's process, and gives the end of its stderr."""
        process = self._processes.pop(seat, None)
        return process.close(patience) if process else ""

    def close(self, patience: float = 1) -> None:
        _close_all(self._processes, patience)

    def _process(self, seat: int | None) -> LineProcess:
        if seat not in self._processes:
            if None in self._processes:
                self._processes[seat] = self._processes.pop(None)
            else:
                self.before_start()
                self._processes[seat] = self._spawn()
                self._await_loading(self._processes[seat])
        return self._processes[seat]

    def _owner(self, view: View) -> int | None:
        return view.you

    def _after_fault(self, seat: int | None, fault: BotFault) -> str:
        return self.dismiss(seat)

    @abstractmethod
    def _spawn(self) -> LineProcess: ...

    @abstractmethod
    def _await_loading(self, process: LineProcess) -> None: ...

    @abstractmethod
    def _ask(self, process: LineProcess, view: View, seed: int, with_reason: bool) -> Answer: ...


class Survived(BotFault):
    """A fault after which the process can go on."""


def _close_all(processes: dict[int | None, LineProcess], patience: float = 1) -> None:
    while processes:
        processes.popitem()[1].close(patience)
