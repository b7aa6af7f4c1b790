"""What the commands that run somebody's bot have in common."""

import math
import shutil
import signal
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import click

from fourcures_bots.bot import Bot
from fourcures_bots.errors import BotLoadError
from fourcures_bots.running.catalog import is_built_in, load_named
from fourcures_bots.running.loading import DEFAULT_MOVE_SECONDS, load_apart, loaded
from fourcures_bots.running.sandbox import Sandbox, bubblewrap
from fourcures_bots.running.specs import is_named, parse

from ..launch import conda
from .terminal import Failure, bots_on_stderr, say

BOT_HELP = (
    "BOT is a name (planner, planner-fast, planner-deep, heuristic, random, or an installed "
    'plug-in), FILE.py:Class, or "exec:COMMAND". A name or a class may take keyword arguments: '
    '"mine.py:Mine(depth=3)".'
)

move_seconds_option = click.option(
    "--move-seconds",
    type=click.FloatRange(min=0, min_open=True),
    metavar="T",
    help="Time that a bot has for a move, after which a safe one is played for it.  "
    f"[default: {DEFAULT_MOVE_SECONDS:g} for an exec: bot, else no limit]",
)
sandbox_option = click.option(
    "--sandbox/--no-sandbox",
    default=None,
    envvar="FOURCURES_SANDBOX",
    show_envvar=True,
    help="Runs each file or program apart, with its own folder and no network, or refuses to run.  "
    "[default: in tournament and check, wherever a sandbox can be had]",
)


def has_sandbox(wish: bool | None, specs: Iterable[str]) -> bool:
    """Whether these bots will run in one. Without a wish they do, if one can be had."""
    if wish is False or (wish is None and all(map(is_named, specs))):
        return False
    if (cause := obtain_sandbox()) and wish:
        raise Failure(cause)
    if cause:
        say(f"Bots run unconfined, with your rights: {cause}.", sys.stderr, fg="yellow")
    return not cause


def obtain_sandbox() -> str:
    """Fetches bubblewrap if that may help. Gives the cause if there is still no sandbox."""
    if _why_no_sandbox() and sys.platform == "linux" and shutil.which("prlimit"):
        with suppress(Exception):  # The cause says how to install it.
            conda.fetch("bubblewrap", "bubblewrap", "bubblewrap, for the sandbox,")
    return _why_no_sandbox()


def _why_no_sandbox() -> str:
    try:
        bubblewrap()
    except BotLoadError as error:
        return str(error)
    return ""


@contextmanager
def running(
    specs: Sequence[str],
    move_seconds: float | None,
    sandbox: bool | None = False,
    secrets: Sequence[str] = (),
) -> Iterator[list[Bot]]:
    """`secrets` are files that the sandbox hides."""
    if move_seconds is not None and math.isnan(move_seconds):
        raise click.BadParameter("nan is not a time", param_hint="--move-seconds")
    hidden = tuple(str(Path(file).absolute()) for file in secrets)
    walls = Sandbox(tuple(specs), hidden) if has_sandbox(bool(sandbox), specs) else None

    def load(spec: str) -> Bot:
        if is_built_in(spec) and move_seconds is None:
            return load_named(spec)
        usual = DEFAULT_MOVE_SECONDS if parse(spec).kind == "program" else None
        return load_apart(spec, move_seconds or usual, walls)

    try:
        with ending_on_signals(), bots_on_stderr(), loaded(specs, load) as bots:
            yield bots
    except BotLoadError as error:
        raise Failure(error) from None


class _Signalled(KeyboardInterrupt):
    """Unlike `SystemExit`, it is never taken for a bot's own doing."""


@contextmanager
def ending_on_signals() -> Iterator[None]:
    """Lets SIGTERM and SIGHUP end the bots' processes first, and only then this one."""

    def interrupt(number: int, _: object) -> None:
        raise _Signalled(number)

    is_main = threading.current_thread() is threading.main_thread()
    try:
        with ExitStack() as stack:
            for number in (signal.SIGTERM, signal.SIGHUP) if is_main else ():
                if signal.getsignal(number) == signal.SIG_DFL:  # Not under `nohup`.
                    stack.callback(signal.signal, number, signal.signal(number, interrupt))
            yield
    except _Signalled as signalled:
        signal.raise_signal(signalled.args[0])
