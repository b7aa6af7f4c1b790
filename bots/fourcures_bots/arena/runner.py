"""Playing games in a watched child process, since a bot can exit or hang in native code."""

import signal
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

import orjson

from fourcures_engine.core.refusals import Refusal

from ..errors import BotFault, BotLoadError, FaultKind
from .child import Child
from .journal import Mark
from .options import plan_to_json
from .plan import Plan
from .scoresheet import Played, Scoresheet

FLOOD_BYTES = 16 << 20
"""What a bot may print during one move."""
_LOAD_SECONDS = 900
_POLL_SECONDS = 0.05
_GRACE_SECONDS = 0.1
# The referee times programs itself, and allows for their starting.
_PROGRAM_GRACE_SECONDS = 15
_FROM_OUTSIDE = (-signal.SIGKILL, -signal.SIGTERM, -signal.SIGINT, -signal.SIGHUP)

Pulse = Callable[[], None]
"""Called many times a second. It stops the work by raising."""


class Entrant(NamedTuple):
    """How this machine loads one of a plan's bots, and the `loading.identity` it must have."""

    spec: str
    identity: str


class Runner:
    """Keeps its child, and so its loaded bots, from one call to the next."""

    def __init__(self, on_output: Callable[[bytes], None] = lambda _: None, niceness: int = 0):
        self._on_output, self._niceness = on_output, niceness
        self._child: Child | None = None
        self._busy = False
        """Whether the child is still at work on an order."""

    def load(self, plan: Plan, entrants: Mapping[str, Entrant], pulse: Pulse) -> None:
        """Raises `BotLoadError`."""
        if self._busy:
            self._drop()
        for bot, entrant in entrants.items():
            self._order(plan, {bot: entrant}, range(0), pulse)
            self._busy = False

    def play(
        self, plan: Plan, entrants: Mapping[str, Entrant], games: range, pulse: Pulse = lambda: None
    ) -> Iterator[Played]:
        """Every game in order, whatever its bots do. Raises `BotLoadError`."""
        try:
            while games:
                played = self._first_of(games, plan, entrants, pulse)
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
        self, games: range, plan: Plan, entrants: Mapping[str, Entrant], pulse: Pulse
    ) -> Played:
        for attempt in range(3):
            if not (self._child and self._busy):
                self._order(plan, entrants, games, pulse)
            assert self._child
            began = monotonic()
            try:
                outcome = _watch(self._child, plan, games.start, pulse)
            except EOFError:
                outcome = _autopsy(self._child, games.start, first_time=attempt == 0)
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
        self, plan: Plan, entrants: Mapping[str, Entrant], games: range, pulse: Pulse
    ) -> None:
        order = {"plan": plan_to_json(plan), "start": games.start, "stop": games.stop}
        order["entrants"] = {bot: list(entrant) for bot, entrant in entrants.items()}
        names = ", ".join(entrant.spec for entrant in entrants.values())
        may_retry = True
        while True:
            child = self._child = self._child or Child(self._on_output, self._niceness)
            self._busy = True
            child.journal.clear()
            child.send(orjson.dumps(order))
            try:
                _await_loading(child, names, pulse)
                return
            except EOFError:
                cause = f"cannot load {names}: it {_ending(child.end())}\n{_last_words(child)}"
                self._drop()
                if not may_retry:
                    raise BotLoadError(cause.strip()) from None
                may_retry = False


def _await_loading(child: Child, names: str, pulse: Pulse) -> None:
    deadline = monotonic() + _LOAD_SECONDS
    while (refusal := child.receive(_POLL_SECONDS)) is None:
        pulse()
        if monotonic() > deadline:
            child.end(with_traceback=True)
            cause = f"cannot load {names}: it is not ready after {_LOAD_SECONDS} s"
            raise BotLoadError(f"{cause}\n{_last_words(child)}")
    if refusal:
        raise BotLoadError(refusal.decode())


class _Wreck(NamedTuple):
    """A game whose process did not survive it."""

    fault: BotFault
    moves: bytes


def _watch(child: Child, plan: Plan, index: int, pulse: Pulse) -> Played | _Wreck | None:
    """Waits for one game, and ends a child that hangs or floods. Raises `EOFError` if it dies."""
    mark, since, written = None, 0.0, 0
    pulse()
    while (message := child.receive(_POLL_SECONDS)) is None:
        pulse()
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


def _stop(child: Child, mark: Mark, kind: FaultKind, reason: str) -> _Wreck:
    moves = child.journal.moves(mark.end)
    child.end(with_traceback=True)
    return _Wreck(BotFault(kind, reason, _last_words(child), mark.seat), moves)


def _autopsy(child: Child, index: int, first_time: bool) -> _Wreck | None:
    """None if the game is to be played again: being killed once is no fault of a bot's."""
    status, mark = child.end(), child.journal.mark()
    if mark.game != index or (first_time and status in _FROM_OUTSIDE):
        return None
    fault = BotFault("exited", _ending(status), _last_words(child), mark.seat)
    return _Wreck(fault, child.journal.moves(mark.end))


def _forfeit(plan: Plan, index: int, wreck: _Wreck, seconds: float) -> Played:
    sheet = Scoresheet(plan, index)
    with suppress(Refusal):  # Only a bot that tampered with its game gets such a move this far.
        for move in orjson.loads(wreck.moves):
            sheet.game.play(move["seat"], move["command"])
    return sheet.close(wreck.moves, seconds, wreck.fault)


def _ending(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}"
    return f"was ended by signal {-status} ({signal.strsignal(-status)})"


def _last_words(child: Child) -> str:
    return child.tail.decode(errors="replace").strip()
