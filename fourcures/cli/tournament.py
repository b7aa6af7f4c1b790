"""`fourcures tournament`."""

import base64
import os
import secrets
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from fourcures.launch.operator_redis import check_servers
from fourcures.launch.private_redis import private_redis
from fourcures_bots.errors import BotLoadError
from fourcures_service.settings import Settings
from fourcures_service.wiring import connect
from fourcures_storage.connection import STORE_ERRORS
from fourcures_storage.errors import UnknownFormat
from fourcures_storage.servers import Servers
from fourcures_tournaments.coordinator import run
from fourcures_tournaments.entry import Request
from fourcures_tournaments.errors import TournamentError
from fourcures_tournaments.report.progress import Display
from fourcures_tournaments.report.tables import print_standings
from fourcures_tournaments.schedule.manifest import was_sandboxed
from fourcures_tournaments.schedule.options import stored_plan
from fourcures_tournaments.store.folder import Folder

from .bot_options import has_sandbox, sandbox_option
from .store_options import queue_redis_option, read_settings, redis_option
from .terminal import Failure
from .tournament_flags import plan_from_flags

_RESUME = "Run the same command again to resume."
_INTERRUPTED = 130


def _listed(name: str, description: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(name, metavar="LIST", multiple=True, help=description)


@click.command()
@click.argument("teams", metavar="TEAM...", nargs=-1, required=True)
@click.option("--games", type=int, required=True, metavar="N", help="Deals for each setting.")
@click.option(
    "--out",
    type=click.Path(path_type=Path, file_okay=False),
    required=True,
    metavar="DIR",
    help="The folder for the results.",
)
@_listed("--players", "Seats, such as 2,3,4.  [default: the fewest]")
@_listed("--epidemics", "Such as 4,5,6.  [default: 4]")
@_listed("--hands", "open, private or both.  [default: open with 4 epidemics, else private]")
@_listed("--roles", "In seat order, such as medic,researcher; repeatable.  [default: random]")
@_listed("--event-cards", "all, none, or such as airlift,forecast; repeatable.  [default: all]")
@_listed("--talk", "free, none, both, or open_hands: free only with those.  [default: free]")
@_listed("--expansions", "One set, such as on_the_brink, or none; repeatable.  [default: none]")
@_listed("--challenges", "One set, such as virulent_strain,mutation, or none; repeatable.")
@_listed("--mode", "standard, solo or both.  [default: standard]")
@click.option("--terrorist", metavar="BOT", help="Plays the Bio-Terrorist.  [default: heuristic]")
@click.option(
    "--position", metavar="FILE", multiple=True, help="Games start from here; repeatable."
)
@click.option("--seed", metavar="S", help="Fixes every deal.  [default: 128 random bits]")
@click.option("--move-seconds", type=float, metavar="T", help="A bot's time a move.  [default: 10]")
@click.option("--cross-play", is_flag=True, help="Add each bot alone and each two together.")
@click.option("--sprt", is_flag=True, help="With two teams, stop once the answer is known.")
@click.option(
    "--sprt-margin",
    type=float,
    metavar="D",
    help="The difference in win rate that --sprt must not miss.  [default: 0.05]",
)
@click.option(
    "--workers",
    type=click.IntRange(0, 1024),
    metavar="N",
    help="Games at a time on this machine.  [default: one a core]",
)
@sandbox_option
@click.option("--skip-broken", is_flag=True, help="Leave out the teams whose bots cannot load.")
@redis_option
@queue_redis_option
def tournament(
    out: Path,
    workers: int | None,
    sandbox: bool | None,
    skip_broken: bool,
    redis: str | None,
    queue_redis: str | None,
    **flags: Any,
) -> None:
    """Finds out which team is better, on the same deals for all.

    A TEAM is a bot for every seat, or several joined by +, which take the seats in turn. A bot is
    a name, FILE.py:Class or exec:COMMAND. LABEL= before a team names it, and | in a bot's
    arguments makes a team for each value. Run again, the command resumes; with more --games or
    more teams, a finished tournament grows.

    \b
        fourcures tournament mine.py:Mine heuristic --games 1000 --out results
        fourcures tournament "mine=mine.py:Mine(depth=1|2|4)" --games 1000 --out sweep
    """
    if not redis and (workers == 0 or queue_redis):
        raise click.UsageError(
            f"{'--queue-redis' if queue_redis else '--workers 0'} needs --redis."
        )
    # SIGINT too, which a job that a script started in the background would otherwise ignore.
    hang_up = [signal.SIGHUP] if signal.getsignal(signal.SIGHUP) == signal.SIG_DFL else []
    for stop in (signal.SIGINT, signal.SIGTERM, *hang_up):
        signal.signal(stop, signal.default_int_handler)
    folder = Folder(out)
    try:
        if earlier := folder.manifest():
            flags["seed"] = earlier["seed"] if flags["seed"] is None else flags["seed"]
            flags["talk"] = flags["talk"] or stored_plan(earlier["options"]).talk or ()
            sandbox = was_sandboxed(earlier) if sandbox is None else sandbox
        plan = plan_from_flags(flags)
        sandbox = has_sandbox(sandbox, plan.bots)
        hidden = tuple(str(Path(file).absolute()) for file in flags["position"])
        request = Request(plan, _new_id(), sandbox, skip_broken, hidden)
        workers = min(_cores() if workers is None else workers, plan.total)
        # Its warnings are about losing moves; a tournament would only play those games again.
        check_servers(redis, queue_redis, read_settings(redis, queue_redis).prefix)
        settings = read_settings(redis, queue_redis)
        servers = partial(_servers, folder, settings)
        manifest, standings = run(
            request, folder, servers, workers, Display(), shared=bool(settings.redis)
        )
    except (BotLoadError, TournamentError, UnknownFormat) as error:
        raise Failure(error) from None
    except STORE_ERRORS as error:
        raise click.ClickException(f"Redis failed: {str(error).rstrip('.')}. {_RESUME}") from None
    except OSError as error:
        raise Failure(f"{error.filename or out}: {error.strerror}") from None
    except KeyboardInterrupt:
        click.echo(f"\nStopped. {_RESUME}", err=True)
        raise SystemExit(_INTERRUPTED) from None
    print_standings(manifest, standings, out)


@contextmanager
def _servers(folder: Folder, settings: Settings) -> Iterator[Servers]:
    with ExitStack() as stack:
        if not settings.redis:
            urls = stack.enter_context(private_redis(folder.store))
            settings = replace(settings, redis=urls.events, queue_redis=urls.queue)
        yield stack.enter_context(closing(connect(settings))).servers


def _new_id() -> str:
    return base64.b32encode(secrets.token_bytes(15)).decode().lower()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
