"""Playing games in a child process, the referee, so that they use a core of their own."""

import os
from collections.abc import Callable, Generator, Mapping, Sequence

import orjson

from fourcures_bots.errors import BotFault, BotLoadError
from fourcures_bots.running.child.process import LineProcess, python_module

from ..schedule.options import plan_to_json
from ..schedule.plan import Plan
from .local_bots import LocalBot
from .referee import BROKEN, GAME, READS
from .scoresheet import Played

__all__ = ["LocalBot", "Runner"]

_ATTEMPTS = 3
_LONGEST_LINE = 64 << 20
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")

LocalBots = Mapping[str, LocalBot]
Heartbeat = Callable[[], None]
"""Called many times a second. It stops the work by raising."""
OnRead = Callable[[str, Mapping[str, str]], None]
"""Is told a bot and the files that it has newly read, before the game. It may raise."""


class Runner:
    """Keeps its referee, and so the loaded bots, from one call to the next."""

    def __init__(
        self,
        on_output: Callable[[bytes], None] = lambda _: None,
        niceness: int = 0,
        hidden: Sequence[str] = (),
    ) -> None:
        """`hidden` are the paths that no bot in a sandbox may see."""
        self._on_output, self._niceness, self._hidden = on_output, niceness, hidden
        self._referee: LineProcess | None = None

    def load(
        self,
        plan: Plan,
        local_bots: LocalBots,
        bot: str,
        heartbeat: Heartbeat = lambda: None,
        on_read: OnRead = lambda *_: None,
    ) -> None:
        """Raises `BotLoadError`."""
        list(self._carry_out(plan, local_bots, [bot], [], heartbeat, on_read))

    def play(
        self,
        plan: Plan,
        local_bots: LocalBots,
        games: Sequence[int],
        heartbeat: Heartbeat = lambda: None,
        on_read: OnRead = lambda *_: None,
    ) -> Generator[Played, None, None]:
        """Every game in order, whatever its bots do. Raises `BotLoadError`."""
        bots = list(dict.fromkeys(bot for index in games for bot in plan.fixture(index).bots))
        return self._carry_out(plan, local_bots, bots, list(games), heartbeat, on_read)

    def close(self) -> None:
        self._dismiss(patience=1)

    def _carry_out(
        self,
        plan: Plan,
        local_bots: LocalBots,
        bots: list[str],
        games: list[int],
        heartbeat: Heartbeat,
        on_read: OnRead,
    ) -> Generator[Played, None, None]:
        """A referee that dies is no bot's fault: another goes on from the same game."""
        order = {
            "plan": plan_to_json(plan),
            "local_bots": {bot: list(local_bots[bot]) for bot in bots},
            "specs": [local.spec for local in local_bots.values()],
            "hidden": self._hidden,
        }
        failures, is_at_work = 0, True
        try:
            while is_at_work:
                try:
                    referee = self._referee = self._referee or self._start()
                    referee.on_tick = heartbeat
                    referee.send(orjson.dumps(order | {"games": games}))
                    while is_at_work:
                        kind, content = _next_message(referee, on_read)
                        games = games[kind == GAME :]
                        is_at_work = bool(games) and kind != BROKEN
                        if kind == BROKEN:
                            raise BotLoadError(orjson.loads(content))
                        if kind == GAME:
                            failures = 0
                            yield Played(*content.split(b"\t"))
                except BotFault as fault:
                    cause = f"the process that plays {', '.join(bots)} {fault}\n{self._dismiss()}"
                    if (failures := failures + 1) == _ATTEMPTS:
                        raise BotLoadError(cause.strip()) from None
        finally:
            if is_at_work:
                self._dismiss()

    def _start(self) -> LineProcess:
        argv = [*python_module(f"{__package__}.referee"), str(self._niceness)]
        # Without a fixed hash seed, a bot that walks a set plays differently each run.
        environment = _ONE_THREAD | dict(os.environ) | {"PYTHONHASHSEED": "0"}
        return LineProcess(argv, self._on_output, longest=_LONGEST_LINE, env=environment)

    def _dismiss(self, patience: float = 0) -> str:
        """Gives the end of what it printed."""
        referee, self._referee = self._referee, None
        return referee.close(patience) if referee else ""


def _next_message(referee: LineProcess, on_read: OnRead) -> tuple[bytes, bytes]:
    while (line := referee.receive(None)).startswith(READS):
        for bot, files in orjson.loads(line[1:]).items():
            on_read(bot, files)
    return line[:1], line[1:]
