"""Watching a referee through one game, and what is left of a game that it does not survive."""

import signal
from collections.abc import Callable, Mapping
from contextlib import suppress
from time import monotonic

import orjson

from fourcures_bots.errors import BotFault, BotLoadError, FaultKind
from fourcures_engine.core.refusals import Refusal

from ..schedule.plan import Plan
from .journal import Mark
from .referee import BROKEN, GAME, READS
from .referee_process import RefereeProcess
from .scoresheet import Played, Scoresheet

FLOOD_BYTES = 16 << 20
"""What a bot may print during one move."""
_LOAD_SECONDS = 900
_POLL_SECONDS = 0.05
_GRACE_SECONDS = 0.1
_FROM_OUTSIDE = (-signal.SIGKILL, -signal.SIGTERM, -signal.SIGINT, -signal.SIGHUP)

Heartbeat = Callable[[], None]
"""Called many times a second. It stops the work by raising."""
OnRead = Callable[[str, Mapping[str, str]], None]
"""Is told a bot and the files that it has newly read, before the game. It may raise."""


class Watch:
    """Follows one order."""

    def __init__(self, child: RefereeProcess, plan: Plan, heartbeat: Heartbeat, on_read: OnRead):
        self.child, self._plan, self._heartbeat, self._on_read = child, plan, heartbeat, on_read
        self.saw_pause = False
        """Whether we or the child stood still, so that a bot may be late through no fault."""
        self._looked = monotonic()
        self._pause_seconds = _POLL_SECONDS + min(0.5, plan.move_seconds / 2)

    def await_loading(self, names: str) -> None:
        """Raises `BotLoadError`, and `EOFError` if the child dies."""
        deadline = monotonic() + _LOAD_SECONDS
        while self._receive() is None:
            if monotonic() > deadline:
                self.child.end(with_traceback=True)
                cause = f"cannot load {names}: it is not ready after {_LOAD_SECONDS} s"
                raise BotLoadError(f"{cause}\n{self.last_output()}")
        self.saw_pause = False

    def await_game(self, index: int) -> Played:
        """Ends a child that hangs or floods. Raises `EOFError` if it dies."""
        child, limit = self.child, self._plan.move_seconds
        mark, written = None, 0
        while (message := self._receive()) is None:
            latest = child.journal.mark()
            # Only a mark seen twice: one that is being written may be half the last.
            if latest != mark or latest.game != index:
                mark, written = latest, child.written
            elif child.written - written > FLOOD_BYTES:
                reason = f"flooded its output: it printed over {FLOOD_BYTES >> 20} MB in one move"
                return self._stop(latest, "flooded", reason)
            elif (
                not latest.is_external and monotonic() - latest.move_began > limit + _GRACE_SECONDS
            ):
                reason = f"ran out of time: it gave no move in {limit:g} s"
                return self._stop(latest, "timeout", reason)
        return Played(*message.removeprefix(GAME).split(b"\n"))

    def explain_exit(self, index: int, first_time: bool) -> Played | None:
        """None if the game is to be played again: being killed once is no fault of a bot's."""
        ended, status, mark = monotonic(), self.child.end(), self.child.journal.mark()
        if mark.game != index or (first_time and status in _FROM_OUTSIDE):
            return None
        return self._forfeit(mark, self._remains(mark), ended, "exited", ending(status))

    def last_output(self) -> str:
        return self.child.tail.decode(errors="replace").strip()

    def _receive(self) -> bytes | None:
        self._heartbeat()
        message = self.child.receive(_POLL_SECONDS)
        before, self._looked = self._looked, monotonic()
        if self._looked - before > self._pause_seconds or (not message and self.child.is_stopped()):
            self.saw_pause = True
        if message and message.startswith(READS):
            for bot, files in orjson.loads(message[1:]).items():
                self._on_read(bot, files)
            return None
        if message and message.startswith(BROKEN):
            raise Refused(message[1:].decode())
        return message

    def _stop(self, mark: Mark, kind: FaultKind, reason: str) -> Played:
        ended, remains = monotonic(), self._remains(mark)
        self.saw_pause |= ended - self._looked > self._pause_seconds
        self.child.end(with_traceback=True)
        return self._forfeit(mark, remains, ended, kind, reason)

    def _remains(self, mark: Mark) -> tuple[Scoresheet, bytes]:
        sheet, moves = Scoresheet(self._plan, mark.game), self.child.journal.moves(mark.end)
        sheet.clocks = self.child.journal.clocks()[: len(sheet.clocks)]
        return sheet, moves

    def _forfeit(
        self, mark: Mark, remains: tuple[Scoresheet, bytes], ended: float, kind: FaultKind, why: str
    ) -> Played:
        sheet, moves = remains
        with suppress(Refusal):  # Only a bot that tampered with its game gets such a move this far.
            for move in orjson.loads(moves):
                sheet.play(move["seat"], move["command"])
        took = ended - mark.move_began
        cpu = max(0.0, self.child.cpu_seconds() - mark.cpu_before)
        sheet.clocks[mark.seat].add(took, cpu)
        fault = BotFault(kind, why, self.last_output(), mark.seat)
        return sheet.close(moves, ended - mark.game_began, fault)


class Refused(BotLoadError):
    """The child could not load a bot, and is ready for another order."""


def ending(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}"
    return f"was ended by signal {-status} ({signal.strsignal(-status)})"
