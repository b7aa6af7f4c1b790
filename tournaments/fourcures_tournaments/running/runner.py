"""Playing games in a watched child process, since a bot can exit or hang in native code."""

import signal
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

import orjson

from fourcures_bots.errors import BotFault, BotLoadError, FaultKind
from fourcures_engine.core.refusals import Refusal

from ..schedule.options import plan_to_json
from ..schedule.plan import Plan
from .journal import Mark
from .referee_process import RefereeProcess
from .scoresheet import Played, Scoresheet

FLOOD_BYTES = 16 << 20
"""What a bot may print during one move."""
_LOAD_SECONDS = 900
_POLL_SECONDS = 0.05
_GRACE_SECONDS = 0.1
# The referee times programs itself, and allows for their starting.
_PROGRAM_GRACE_SECONDS = 15
_FROM_OUTSIDE = (-signal.SIGKILL, -signal.SIGTERM, -signal.SIGINT, -signal.SIGHUP)

Heartbeat = Callable[[], None]
"""Called many times a second. It stops the work by raising."""


class Entrant(NamedTuple):
    """How this machine loads one of a plan's bots, and the `loading.identity` it must have."""

    spec: str
    identity: str


class Runner:
    """Keeps its child, and so its loaded bots, from one call to the next."""

    def __init__(self, on_output: Callable[[bytes], None] = lambda _: None, niceness: int = 0):
        self._on_output, self._niceness = on_output, niceness
        self._child: RefereeProcess | None = None
        self._busy = False
        """Whether the child is still at work on an order."""

    def load(self, plan: Plan, entrants: Mapping[str, Entrant], heartbeat: Heartbeat) -> None:
        """Raises `BotLoadError`."""
        if self._busy:
            self._drop()
        for bot, entrant in entrants.items():
            self._order(plan, {bot: entrant}, range(0), heartbeat)
            self._busy = False

    def play(
        self,
        plan: Plan,
        entrants: Mapping[str, Entrant],
        games: range,
        heartbeat: Heartbeat = lambda: None,
    ) -> Iterator[Played]:
        """Every game in order, whatever its bots do. Raises `BotLoadError`."""
        try:
            while games:
                played = self._first_of(games, plan, entrants, heartbeat)
                games = games[1:]
                self._busy = self._busy and bool(games)
                yield played
        finally:
            if self._busy:
                self._drop()

    def close(self) -> None:
        if self._child and not self._busy:
            self._child.send(b"null")
            self._child.end()
        self._drop()

    def _first_of(
        self, games: range, plan: Plan, entrants: Mapping[str, Entrant], heartbeat: Heartbeat
    ) -> Played:
        for attempt in range(3):
            if not (self._child and self._busy):
                self._order(plan, entrants, games, heartbeat)
            assert self._child
            began = monotonic()
            try:
                outcome = _watch(self._child, plan, games.start, heartbeat)
            except EOFError:
                outcome = _explain_exit(self._child, games.start, first_time=attempt == 0)
            if isinstance(outcome, Played):
                return outcome
            self._drop()
            if outcome:
                return _forfeit(plan, games.start, outcome, monotonic() - began)
        raise BotLoadError("the bots' process keeps ending between games")

    def _drop(self) -> None:
        if self._child:
            self._child.close()
        self._child, self._busy = None, False

    def _order(
        self, plan: Plan, entrants: Mapping[str, Entrant], games: range, heartbeat: Heartbeat
    ) -> None:
        order = {"plan": plan_to_json(plan), "start": games.start, "stop": games.stop}
        order["entrants"] = {bot: list(entrant) for bot, entrant in entrants.items()}
        names = ", ".join(entrant.spec for entrant in entrants.values())
        may_retry = True
        while True:
            child = self._child = self._child or RefereeProcess(self._on_output, self._niceness)
            self._busy = True
            child.journal.clear()
            child.send(orjson.dumps(order))
            try:
                _await_loading(child, names, heartbeat)
                return
            except EOFError:
                cause = f"cannot load {names}: it {_ending(child.end())}\n{_last_output(child)}"
                self._drop()
                if not may_retry:
                    raise BotLoadError(cause.strip()) from None
                may_retry = False


def _await_loading(child: RefereeProcess, names: str, heartbeat: Heartbeat) -> None:
    deadline = monotonic() + _LOAD_SECONDS
    while (refusal := child.receive(_POLL_SECONDS)) is None:
        heartbeat()
        if monotonic() > deadline:
            child.end(with_traceback=True)
            cause = f"cannot load {names}: it is not ready after {_LOAD_SECONDS} s"
            raise BotLoadError(f"{cause}\n{_last_output(child)}")
    if refusal:
        raise BotLoadError(refusal.decode())


class _LostGame(NamedTuple):
    """A game whose process did not survive it."""

    fault: BotFault
    moves: bytes


def _watch(
    child: RefereeProcess, plan: Plan, index: int, heartbeat: Heartbeat
) -> Played | _LostGame | None:
    """Waits for one game, and ends a child that hangs or floods. Raises `EOFError` if it dies."""
    mark, since, written = None, 0.0, 0
    heartbeat()
    while (message := child.receive(_POLL_SECONDS)) is None:
        heartbeat()
        if (latest := child.journal.mark()) != mark:
            mark, since, written = latest, monotonic(), child.written
        if latest.game != index:
            continue
        if child.written - written > FLOOD_BYTES:
            reason = f"flooded its output: it printed over {FLOOD_BYTES >> 20} MB in one move"
            return _stop(child, latest, "flooded", reason)
        late = monotonic() - since - plan.move_seconds
        if late > _GRACE_SECONDS:
            is_program = plan.fixture(index).bots[latest.seat].startswith("exec:")
            if not is_program or late > _PROGRAM_GRACE_SECONDS:
                reason = f"ran out of time: it gave no move in {plan.move_seconds:g} s"
                return _stop(child, latest, "timeout", reason)
    return Played(*message.split(b"\n"))


def _stop(child: RefereeProcess, mark: Mark, kind: FaultKind, reason: str) -> _LostGame:
    moves = child.journal.moves(mark.end)
    child.end(with_traceback=True)
    return _LostGame(BotFault(kind, reason, _last_output(child), mark.seat), moves)


def _explain_exit(child: RefereeProcess, index: int, first_time: bool) -> _LostGame | None:
    """None if the game is to be played again: being killed once is no fault of a bot's."""
    status, mark = child.end(), child.journal.mark()
    if mark.game != index or (first_time and status in _FROM_OUTSIDE):
        return None
    fault = BotFault("exited", _ending(status), _last_output(child), mark.seat)
    return _LostGame(fault, child.journal.moves(mark.end))


def _forfeit(plan: Plan, index: int, lost: _LostGame, seconds: float) -> Played:
    sheet = Scoresheet(plan, index)
    with suppress(Refusal):  # Only a bot that tampered with its game gets such a move this far.
        for move in orjson.loads(lost.moves):
            sheet.game.play(move["seat"], move["command"])
    return sheet.close(lost.moves, seconds, lost.fault)


def _ending(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}"
    return f"was ended by signal {-status} ({signal.strsignal(-status)})"


def _last_output(child: RefereeProcess) -> str:
    return child.tail.decode(errors="replace").strip()
