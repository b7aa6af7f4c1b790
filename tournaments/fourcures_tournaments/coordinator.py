"""Running a tournament to its end, or from where it was left."""

import time
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, ExitStack, closing
from importlib import import_module
from typing import Any, BinaryIO

from fourcures_storage.clock import now
from fourcures_storage.connection import STORE_ERRORS
from fourcures_storage.servers import Servers

from .entry import Request, require_same_reads, with_files_read
from .errors import TournamentError
from .jobs.dispatch import Dispatch
from .jobs.local_workers import BotsLog, LocalWorkers
from .report.page import prepare_report
from .report.progress import Display, Progress
from .schedule.growth import grown_manifest
from .schedule.manifest import upgrades
from .schedule.options import stored_plan
from .schedule.plan import Plan
from .store.counting import count
from .store.events import Ended, Started
from .store.folder import Folder
from .store.index import TournamentIndex
from .store.log import TournamentLog

Json = Mapping[str, Any]
Connect = Callable[[], AbstractContextManager[Servers]]
_QUICKEST_POLL, _SLOWEST_POLL = 0.1, 1.0
_OUTAGE_SECONDS = 60


def run(
    request: Request, folder: Folder, connect: Connect, workers: int, display: Display, shared: bool
) -> tuple[Json, Json]:
    """Writes the folder's files, and gives the manifest and the standings.

    `connect` is called once the bots have loaded and the folder is ours. `shared` says that other
    machines can reach its servers. Raises `BotLoadError` and `TournamentError`.
    """
    earlier, broken = folder.manifest(), request.unloadable()
    if earlier and request.skip_broken and not folder.is_finished():
        # One that has been mended can join when the others have finished.
        broken |= {row["bot"]: row["reason"] for row in earlier.get("skipped", ())}
    manifest = request.manifest_without(broken)
    if earlier and (causes := list(upgrades(earlier, manifest))):
        request.require_playable(broken)
        if folder.check(manifest):
            raise TournamentError(f"{folder.path} cannot grow: {'; '.join(causes)}.")
        with folder.claim(), connect() as servers:
            return earlier, _reopen(
                stored_plan(earlier["options"]), earlier, folder, servers, causes
            )
    if not request.skip_broken and not broken:
        folder.check(manifest)  # Before a long wait for the bots.
    with ExitStack() as stack:
        if request.sandbox:
            stack.enter_context(folder.existing())  # Only what is there can be hidden.
        local_workers = LocalWorkers(workers, (str(folder.path.absolute()), *request.hidden))
        log_file = stack.enter_context(closing(BotsLog(folder.bots_log)))
        stack.callback(local_workers.close)
        with display.loading() as show_output:
            local_workers.on_output = show_output
            broken |= local_workers.load(stored_plan(manifest["options"]), manifest)
        request.require_playable(broken)
        manifest = request.manifest_without(broken) if broken else manifest
        display.show_skipped(manifest.get("skipped", ()))
        stack.enter_context(folder.claim())
        grows = folder.check(manifest)
        if earlier := folder.manifest():
            require_same_reads(earlier, local_workers.reads)
            manifest = grown_manifest(earlier, manifest) if grows else dict(earlier)
        else:
            folder.save_manifest(manifest := with_files_read(manifest, local_workers.reads))
        local_workers.on_output = log_file.write
        servers = stack.enter_context(connect())
        index = TournamentIndex(servers.redis, servers.keys)
        if earlier:
            _take_up(earlier, folder, index)
        if grows:
            folder.begin_again(manifest := with_files_read(manifest, local_workers.reads))
            display.show_growth(manifest["grown"][-1])
        started = index.start(Started(manifest, now()))
        if shared:
            display.show_worker_command(started.plan)
        return _play(started, folder, servers, local_workers, display)


def _take_up(earlier: Json, folder: Folder, index: TournamentIndex) -> None:
    """Checks what its bots have read, and puts a finished one back into a store that lacks it."""
    log = index.log(earlier["id"])
    folder.require_same_files(with_files_read(earlier, log.agreed_files()))
    if not log.exists() and folder.is_finished():
        started = log.start(Started(earlier, now()))
        for batch in folder.batches():
            log.append(batch)
        count(log, started.plan)


def _play(
    started: Started, folder: Folder, servers: Servers, workers: LocalWorkers, display: Display
) -> tuple[Json, Json]:
    index, manifest = TournamentIndex(servers.redis, servers.keys), folder.manifest() or {}
    log = index.log(started.id)
    stored = sum(map(len, log.spans(0)))
    with workers.playing(servers, started), folder.games.open("wb") as games:
        # While they play, rather than before or after.
        import_module(f"{__package__}.statistics.standings")  # With SciPy.
        prepare_report()
        ended = _follow(log, started.plan, workers, games, display.playing(started.plan, stored))
    index.roster.leave(started.id)
    Dispatch(servers, log).clear()
    if (complete := with_files_read(manifest, log.agreed_files())) != manifest:
        folder.save_manifest(manifest := complete)
        if not workers.size:  # Then nobody has yet compared them with our own copies.
            folder.require_same_files(manifest)
    if standings := log.standings():
        folder.publish(manifest, standings)
    if ended.status != "finished" or not standings:
        raise TournamentError(
            f"The tournament was {ended.status} on the server; {folder.path} has the deals "
            "played until then. To start again, choose another --out."
        )
    return manifest, standings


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
    log: TournamentLog,
    plan: Plan,
    local_workers: LocalWorkers,
    games: BinaryIO,
    progress: AbstractContextManager[Progress],
) -> Ended:
    """Counts, shows and copies out games as they come in."""
    written = 0
    began = last_heard = time.monotonic()
    with progress as show:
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
            local_workers.wait(min(_SLOWEST_POLL, _QUICKEST_POLL + (time.monotonic() - began) / 20))
