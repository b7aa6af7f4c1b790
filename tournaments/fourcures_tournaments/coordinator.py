"""Running a tournament to its end, or from where it was left."""

import time
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, ExitStack, closing
from typing import Any, BinaryIO

from fourcures_storage.clock import now
from fourcures_storage.connection import STORE_ERRORS
from fourcures_storage.servers import Servers

from .errors import TournamentError
from .jobs.dispatch import Dispatch
from .jobs.local_workers import BotsLog, LocalWorkers
from .report.progress import Display
from .schedule.manifest import changed_bots, upgrades
from .schedule.plan import Plan
from .store.counting import count
from .store.events import Ended, Started
from .store.folder import Folder
from .store.index import TournamentIndex
from .store.log import TournamentLog

Json = Mapping[str, Any]
_QUICKEST_POLL, _SLOWEST_POLL = 0.1, 0.5
_OUTAGE_SECONDS = 60


def run(
    plan: Plan,
    manifest: Json,
    folder: Folder,
    connect: Callable[[], AbstractContextManager[Servers]],
    workers: int,
    display: Display,
    shared: bool,
) -> Json:
    """Writes the folder's files, and gives the standings.

    `connect` is called once the bots have loaded and the folder is ours. `shared` says that other
    machines can reach its servers. Raises `BotLoadError` and `TournamentError`.
    """
    folder.check(manifest)
    earlier = folder.manifest() or manifest
    if causes := list(upgrades(earlier, manifest)):
        with folder.claim(manifest), connect() as servers:
            return _reopen(plan, earlier, folder, servers, causes)
    for entry in changed_bots(earlier, manifest):
        display.show_same_play(entry["bot"])
    with ExitStack() as stack:
        local_workers = LocalWorkers(workers, plan, manifest)
        log_file = stack.enter_context(closing(BotsLog(folder.bots_log)))
        stack.callback(local_workers.close)
        with display.loading() as show_output:
            local_workers.on_output = show_output
            local_workers.load()
        manifest = stack.enter_context(folder.claim(manifest))
        local_workers.on_output = log_file.write
        servers = stack.enter_context(connect())
        index = TournamentIndex(servers.redis, servers.keys)
        started = index.start(Started(manifest, now()))
        log = index.log(started.id)
        if shared:
            display.show_worker_command(plan)
        with local_workers.playing(servers, started), folder.games.open("wb") as games:
            ended = _follow(log, plan, local_workers, games, display)
        index.remove_from_running(started.id)
        Dispatch(servers, log).clear()
        standings = log.standings()
        if standings:
            folder.publish(manifest, standings)
        if ended.status != "finished" or not standings:
            raise TournamentError(
                f"The tournament was {ended.status} on the server; {folder.path} has the deals "
                "played until then. To start again, choose another --out."
            )
        return standings


def _reopen(
    plan: Plan, manifest: Json, folder: Folder, servers: Servers, causes: list[str]
) -> Json:
    """Writes the files of a tournament that today's code would play differently. Plays nothing."""
    log = TournamentIndex(servers.redis, servers.keys).log(manifest["id"])
    # Without its store, the files that are there are all that is left of it.
    if log.exists():
        ended = count(log, plan)
        with folder.games.open("wb") as games:
            for played in log.played(range(log.counted_deals() * plan.games_per_deal)):
                games.write(played.line())
        if standings := log.standings():
            folder.publish(manifest, standings)
            if ended and ended.status == "finished":
                return standings
    raise TournamentError(
        f"The tournament in {folder.path} cannot be played on: {'; '.join(causes)}. The folder "
        "keeps the deals played so far. Resume it with the fourcures that began it, or start "
        "again with another --out."
    )


def _follow(
    log: TournamentLog, plan: Plan, local_workers: LocalWorkers, games: BinaryIO, display: Display
) -> Ended:
    """Counts, shows and copies out games as they come in."""
    written = 0
    began = last_heard = time.monotonic()
    with display.playing(plan) as show:
        while True:
            local_workers.check()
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
