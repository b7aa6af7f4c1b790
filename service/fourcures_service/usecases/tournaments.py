"""Tournaments as HTTP clients see them. Here a bot is a name, never a file or a program."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import orjson

from fourcures_bots.errors import BotLoadError
from fourcures_engine.core.refusals import Malformed, coded
from fourcures_storage.clock import now
from fourcures_storage.log import EventLog
from fourcures_storage.scripts import even_if_full
from fourcures_table.wire import Json
from fourcures_tournaments.errors import NoSuchTournament, TooManyRunning
from fourcures_tournaments.schedule.growth import MAY_GROW, grown_manifest, larger_plan
from fourcures_tournaments.schedule.manifest import changes, manifest, upgrades
from fourcures_tournaments.schedule.plan import Plan
from fourcures_tournaments.store.events import Ended, Started
from fourcures_tournaments.store.index import TournamentIndex

from ..errors import Conflict, NotFound, TooMany
from ..settings import Settings
from ..store.receipts import Idempotency, key_reused
from ..tokens import Tokens
from . import named_bots
from .hosted import Hosted, Run

ROUTE = "tournaments"


class Tournament(Hosted):
    def __init__(self, index: TournamentIndex, started: Started) -> None:
        self._index, self.log, self.started = index, index.log(started.id), started
        self._run = Run(self.log, 0, started.plan.teams, len(started.plan.settings))

    def summary(self) -> Json:
        # The ending is read first, since the standings are final before it is written.
        ended, counted = self.log.ended(), self._run.counted()
        return self._summary(
            ended, counted + (0 if ended else sum(map(len, self.log.spans(counted))))
        )

    def to_json(self) -> Json:
        return self.summary() | self._details(self._standings())

    def at_start(self) -> Json:
        return self._summary(None, 0) | self._details(None)

    def record(self, game: int) -> Json:
        counted = self._run.counted()
        for played in self.log.played(range(game - 1, game)) if 1 <= game <= counted else ():
            return dict(orjson.loads(played.record))
        detail = f"this tournament has counted {counted} games, numbered from 1"
        raise NotFound("no_such_game", detail)

    def cancel(self) -> Json:
        with even_if_full():
            self._index.cancel(self.log.id)
        return self.to_json()

    def _manifest(self) -> Json:
        return dict(self.started.manifest)

    def _standings(self) -> Json | None:
        return self.log.standings()

    def _runs(self, after: int) -> Iterator[Run]:
        yield self._run

    def _summary(self, ended: Ended | None, played: int) -> Json:
        return {
            "id": self.log.id,
            "status": ended.status if ended else "running",
            "reason": ended.reason if ended else None,
            "open": False,
            "teams": list(self._run.teams),
            "progress": {"played": played, "total": self.started.plan.total},
        }

    def _details(self, standings: Json | None) -> Json:
        shown = ("version", "libraries", "options", "bots", "grown")
        described = {name: value for name, value in self.started.manifest.items() if name in shown}
        return described | {"standings": standings, "stage": None, "entries": []}


class Tournaments:
    def __init__(self, settings: Settings, log: EventLog, tokens: Tokens) -> None:
        self._settings, self._log, self._tokens = settings, log, tokens
        self.index = TournamentIndex(log.redis, log.keys)
        self.roster = self.index.roster

    def find(self, tournament_id: str) -> Tournament | None:
        try:
            return Tournament(self.index, self.index.log(tournament_id).started())
        except NoSuchTournament:
            return None

    def start(self, plan: Plan, token: str | None, retry: Idempotency | None) -> Json:
        """Replies with the tournament as it was at its start, to a retry too."""
        return self._start(partial(self.manifest, plan), ROUTE, token, retry)

    def grow(
        self, smaller: Hosted, gain: Json, token: str | None, retry: Idempotency | None
    ) -> Json:
        """Starts one that takes over a finished one's games."""
        if not isinstance(smaller, Tournament):
            raise Conflict("cannot_grow", "with remote entrants, no deal may be played twice")
        if (status := smaller.summary()["status"]) != "finished":
            raise Conflict("cannot_grow", f"only a finished tournament grows; this one is {status}")
        earlier = smaller.started
        plan = larger_plan(earlier.plan, gain.get("games"), gain.get("teams", ()))

        def describe(tournament_id: str) -> Json:
            described = self.manifest(plan, tournament_id)
            if causes := [
                *upgrades(earlier.manifest, described),
                *changes(earlier.manifest, described, MAY_GROW),
            ]:
                raise Conflict("cannot_grow", f"{'; '.join(causes)}; start a new tournament")
            return grown_manifest(earlier.manifest, described)

        return self._start(describe, f"{ROUTE}/{earlier.id}/growth", token, retry)

    def manifest(self, plan: Plan, tournament_id: str) -> Json:
        for index, members in enumerate(plan.members):
            for bot in members:
                named_bots.require_offered(bot, f"teams[{index}]")
        if plan.terrorist:
            named_bots.require_offered(plan.terrorist, "terrorist")
        if plan.total > (most := self._settings.max_tournament_games):
            size = f"{plan.total:,} games in all (teams × settings × deals)"
            text = f"that makes {size}; this service plays at most {most:,}"
            raise Malformed([("games", coded(text, "too_many_games", total=plan.total, most=most))])
        try:
            return manifest(plan, tournament_id)
        except BotLoadError as error:
            raise Malformed([("teams", coded(str(error), "unfit_team"))]) from None

    def identify(
        self, route: str, token: str | None, retry: Idempotency | None, other_kind: str
    ) -> tuple[str, str]:
        """The id of what a request starts, and its receipt. Both kinds share the route."""
        identifier = self._tokens.new_id(retry and retry.scope(route, token))
        if self._log.tail(self._log.keys.stream(other_kind, identifier)).version:
            raise key_reused()
        return identifier, retry.receipt(route, token).hex() if retry else ""

    @contextmanager
    def limit(self) -> Iterator[int]:
        """Gives how many may run at once, and words the refusal."""
        try:
            yield self._settings.max_running_tournaments
        except TooManyRunning as error:
            raise TooMany("too_many_tournaments", str(error), seconds=30) from None

    def _start(
        self,
        describe: Callable[[str], Json],
        route: str,
        token: str | None,
        retry: Idempotency | None,
    ) -> Json:
        tournament_id, receipt = self.identify(route, token, retry, "competition")
        if earlier := self.find(tournament_id):
            started = self.index.start(earlier.started)
        else:
            with self.limit() as most:
                new = Started(describe(tournament_id), now(), True, receipt)
                started = self.index.start(new, most)
        if started.receipt != receipt:
            raise key_reused()
        return Tournament(self.index, started).at_start()
