"""Running a tournament to its end, or from where it was left."""

import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from typing import Any, BinaryIO

import click

from fourcures.launch.private_redis import private_redis
from fourcures_bots.arena.plan import Plan
from fourcures_service.settings import Settings
from fourcures_service.tournaments.events import Ended, Started
from fourcures_service.tournaments.log import TournamentLog
from fourcures_service.tournaments.register import Register
from fourcures_service.wiring import Service, connect
from fourcures_storage.clock import now
from fourcures_storage.connection import STORE_ERRORS
from fourcures_workers.batches.dispatch import Dispatch
from fourcures_workers.batches.scorekeeper import count

from .crew import BotsLog, Crew
from .display import Display
from .folder import Folder

Json = Mapping[str, Any]
_QUICKEST_POLL, _SLOWEST_POLL = 0.1, 0.5
_OUTAGE_SECONDS = 60


def run(
    plan: Plan, manifest: Json, folder: Folder, settings: Settings, workers: int, display: Display
) -> Json:
    """Writes the folder's files, and gives the standings. Raises `BotLoadError`."""
    folder.check(manifest)
    with ExitStack() as stack:
        crew = Crew(workers, plan, manifest)
        log_file = stack.enter_context(closing(BotsLog(folder.bots_log)))
        stack.callback(crew.close)
        with display.loading() as show_output:
            crew.on_output = show_output
            crew.load()
        manifest = stack.enter_context(folder.claim(manifest))
        crew.on_output = log_file.write
        service = stack.enter_context(_service(folder, settings))
        register = Register(service.redis, service.keys)
        started = register.start(Started(manifest, now()))
        log = register.log(started.id)
        if settings.redis:
            display.invite_helpers(plan)
        with crew.playing(service, started), folder.games.open("wb") as games:
            ended = _follow(log, plan, crew, games, display)
        register.retire(started.id)
        Dispatch(service, log).clear()
        standings = log.standings()
        if standings:
            folder.publish(manifest, standings)
        if ended.status != "finished" or not standings:
            raise click.ClickException(
                f"The tournament was {ended.status} on the server; {folder.path} has the deals "
                "played until then. To start again, choose another --out."
            )
        return standings


@contextmanager
def _service(folder: Folder, settings: Settings) -> Iterator[Service]:
    with ExitStack() as stack:
        if not settings.redis:
            urls = stack.enter_context(private_redis(folder.store))
            settings = replace(settings, redis=urls.events, queue_redis=urls.queue)
        yield stack.enter_context(closing(connect(settings)))


def _follow(log: TournamentLog, plan: Plan, crew: Crew, games: BinaryIO, display: Display) -> Ended:
    """Counts, shows and copies out games as they come in."""
    written = 0
    began = last_heard = time.monotonic()
    with display.playing(plan) as show:
        while True:
            crew.check()
            try:
                ended = count(log, plan)
                counted = log.counted_deals() * plan.games_per_deal
                if counted > written:
                    show.standings(log.standings())
                for played in log.played(range(written, counted)):
                    games.write(played.line())
                    written += 1
                games.flush()
                show.played(counted + (0 if ended else sum(map(len, log.spans(counted)))))
                if ended and written == counted:
                    return ended
                last_heard = time.monotonic()
            except STORE_ERRORS as error:
                if time.monotonic() - last_heard > _OUTAGE_SECONDS:
                    raise
                show.outage(error)
            # A short tournament should end promptly, and a long one lose no CPU to being watched.
            time.sleep(min(_SLOWEST_POLL, _QUICKEST_POLL + (time.monotonic() - began) / 20))
