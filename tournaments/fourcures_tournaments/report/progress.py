"""What the command shows on stderr while it works."""

import shlex
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from fourcures_bots.running.specs import is_named

from ..schedule.plan import Plan
from .tables import as_text, tell
from .wording import counted, percent, rate_interval

_LINE_SECONDS = 10
_LOADING_LINES = 10
_DETAIL_LINES = 8
_LONGEST_LINE = 300
_TEAMS_SHOWN = 10


class Display:
    def __init__(self) -> None:
        self._console = Console(stderr=True, highlight=False)

    @contextmanager
    def loading(self) -> Iterator[Callable[[bytes], None]]:
        """Gives a place for what bots print as they load, such as that they are compiling."""
        shown: set[str] = set()

        def show(data: bytes) -> None:
            for line in data.decode(errors="replace").splitlines():
                if line.strip() and line not in shown and len(shown) < _LOADING_LINES:
                    shown.add(line)
                    tell(self._console, line[:_LONGEST_LINE])

        if self._console.is_terminal:
            with self._console.status("Loading the bots"):
                yield show
        else:
            yield show

    def show_skipped(self, skipped: Iterable[Mapping[str, Any]]) -> None:
        for row in skipped:
            cause, *details = row["reason"].splitlines()
            _tell_fault(self._console, f"Skipping {', '.join(row['teams'])}: {cause}", details)

    def show_growth(self, earlier: Mapping[str, Any]) -> None:
        size = f"{counted(len(earlier['teams']), 'team')} and {counted(earlier['games'], 'deal')}"
        tell(self._console, f"Growing from {size}; only the missing games are played.")

    def show_worker_command(self, plan: Plan) -> None:
        allowed = [word for bot in plan.bots if not is_named(bot) for word in ("--allow-bot", bot)]
        command = shlex.join(["fourcures", "worker", "--redis", "URL", *allowed])
        tell(self._console, f"Any machine can help with: {command}")

    @contextmanager
    def playing(self, plan: Plan, stored: int) -> Iterator["Progress"]:
        size = f"{counted(len(plan.teams), 'team')}, {counted(len(plan.settings), 'setting')}"
        deals = f"{'up to ' if plan.sprt else ''}{counted(plan.games, 'deal')}"
        tell(self._console, f"{size}, {deals}; seed {plan.seed}")
        if stored:
            self._console.print(f"Resuming after {counted(stored, 'game')}.")
        if self._console.is_terminal:
            with Live(console=self._console, transient=True, auto_refresh=False) as live:
                yield Progress(plan, self._console, live)
        else:
            yield Progress(plan, self._console, None)


class Progress:
    """A bar in a terminal; elsewhere, a line now and then."""

    def __init__(self, plan: Plan, console: Console, live: Live | None) -> None:
        self._plan, self._console, self._live = plan, console, live
        self._teams: list[Mapping[str, Any]] = []
        self._forfeiting: set[str] = set()
        self._played = 0
        self._first: int | None = None
        self._began = self._printed = self._changed = time.monotonic()
        self._away = False

    def standings(self, standings: Mapping[str, Any] | None) -> None:
        self._teams = standings["teams"][:_TEAMS_SHOWN] if standings else []
        for row in standings["forfeits"] if standings else ():
            if row["bot"] not in self._forfeiting:
                self._forfeiting.add(row["bot"])
                self._tell(row["examples"][0])

    def played(self, games: int) -> None:
        if self._first is None:
            self._first = games
        if games != self._played:
            self._played, self._changed = games, time.monotonic()
        self._away = False
        if self._live:
            self._live.update(self._panel(), refresh=True)
        elif time.monotonic() - self._printed > _LINE_SECONDS:
            self._printed = time.monotonic()
            rates = [f"{team['team']} {percent(team['win_rate'])}" for team in self._teams]
            tell(self._console, "; ".join([self._summary(), *rates]))

    def outage(self, error: Exception) -> None:
        if not self._away:
            tell(self._console, f"Waiting for Redis: {error}")
        self._away = True

    def _tell(self, forfeit: Mapping[str, Any]) -> None:
        """At once, so that the author of a broken bot need not wait for the end."""
        bot = self._plan.labels.get(forfeit["bot"], forfeit["bot"])
        heading = f"{bot} forfeits game {forfeit['game']}: it {forfeit['reason']}"
        _tell_fault(self._console, heading, forfeit["details"].splitlines())

    def _summary(self) -> str:
        done = f"{self._played:,} of {self._plan.total:,} games"
        if self._played <= (self._first or 0):
            return done
        speed = (self._played - (self._first or 0)) / (self._changed - self._began)
        left = timedelta(seconds=round((self._plan.total - self._played) / speed))
        return f"{done}, {speed:,.1f} a second, {'at most ' if self._plan.sprt else ''}{left} left"

    def _panel(self) -> RenderableType:
        head = Table.grid(padding=(0, 2))
        head.add_row(ProgressBar(self._plan.total, self._played, width=20), self._summary())
        rates = Table.grid(padding=(0, 2))
        rates.add_column(max_width=40, no_wrap=True)
        rates.add_column(justify="right")
        for team in self._teams:
            forfeits = counted(team["forfeits"], "forfeit") if team["forfeits"] else ""
            rates.add_row(
                as_text(team["team"]),
                percent(team["win_rate"]),
                Text(rate_interval(team), "dim"),
                Text(forfeits, "yellow"),
            )
        return Group(head, rates)


def _tell_fault(console: Console, heading: str, details: list[str]) -> None:
    tell(console, heading, "yellow")
    for line in details[-_DETAIL_LINES:]:
        tell(console, f"  {line[:_LONGEST_LINE]}", "dim")
