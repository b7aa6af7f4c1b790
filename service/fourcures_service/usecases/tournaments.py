"""Tournaments as HTTP clients see them. Here a bot is a name, never a file or a program."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import islice
from typing import Any

import orjson

from fourcures_bots.errors import BotLoadError
from fourcures_engine.core.refusals import Malformed, coded
from fourcures_storage.clock import now
from fourcures_storage.ids import is_id
from fourcures_tournaments.errors import NoSuchTournament, TooManyRunning
from fourcures_tournaments.report.page import report_html
from fourcures_tournaments.schedule.growth import MAY_GROW, grown_manifest, larger_plan
from fourcures_tournaments.schedule.manifest import changes, manifest, upgrades
from fourcures_tournaments.schedule.plan import Plan
from fourcures_tournaments.store.events import Ended, Started
from fourcures_tournaments.store.index import TournamentIndex
from fourcures_tournaments.store.log import TournamentLog

from ..entrants.registry import key_reused
from ..errors import Conflict, NotFound
from ..limits.guard import TooMany
from ..store.receipts import Idempotency
from ..usecases import named_bots
from ..wiring import Service
from .leaderboards import Leaderboards

Json = dict[str, Any]
ROUTE = "tournaments"
_MOST_SEARCHED = 2000


class Tournaments:
    def __init__(self, service: Service) -> None:
        self._settings, self._tokens = service.settings, service.tokens
        self._index = TournamentIndex(service.redis, service.keys)
        self._competitions, self._boards = service.entrants.competitions, Leaderboards(service)

    def start(self, plan: Plan, token: str | None, retry: Idempotency | None) -> Json:
        """Replies with the tournament as it was at its start, to a retry too."""
        return self._start(partial(self.manifest, plan), ROUTE, token, retry)

    def grow(self, smaller: str, gain: Json, token: str | None, retry: Idempotency | None) -> Json:
        """Starts one that takes over a finished one's games."""
        if self._competitions.find(smaller):
            raise Conflict("cannot_grow", "with remote entrants, no deal may be played twice")
        log = self._log(smaller)
        if not (ended := log.ended()) or ended.status != "finished":
            status = ended.status if ended else "running"
            raise Conflict("cannot_grow", f"only a finished tournament grows; this one is {status}")
        earlier = log.started()
        plan = larger_plan(earlier.plan, gain.get("games"), gain.get("teams", ()))

        def describe(tournament_id: str) -> Json:
            described = self.manifest(plan, tournament_id)
            if causes := [
                *upgrades(earlier.manifest, described),
                *changes(earlier.manifest, described, MAY_GROW),
            ]:
                raise Conflict("cannot_grow", f"{'; '.join(causes)}; start a new tournament")
            return grown_manifest(earlier.manifest, described)

        return self._start(describe, f"{ROUTE}/{smaller}/growth", token, retry)

    def _start(
        self,
        describe: Callable[[str], Json],
        route: str,
        token: str | None,
        retry: Idempotency | None,
    ) -> Json:
        tournament_id = self._tokens.new_id(retry and retry.scope(route, token))
        receipt = retry.receipt(route, token).hex() if retry else ""
        try:
            started, most_running = self._index.log(tournament_id).started(), None
        except NoSuchTournament:
            started = Started(describe(tournament_id), now(), True, receipt)
            most_running = self._settings.max_running_tournaments
            most_running -= self._competitions.count_running()
            if self._competitions.find(tournament_id):
                raise key_reused() from None
        try:
            started = self._index.start(started, most_running)
        except TooManyRunning:
            detail = str(TooManyRunning(self._settings.max_running_tournaments))
            raise TooMany("too_many_tournaments", detail, seconds=30) from None
        if started.receipt != receipt:
            raise key_reused()
        return _summary(started, None, 0) | _details(started, None)

    def get(self, tournament_id: str) -> Json:
        log = self._log(tournament_id)
        started = log.started()
        return _progress(log, started) | _details(started, log.standings())

    def listed(self, after: str | None, limit: int) -> Json:
        ids, cursor = self._index.listed(after, limit)
        rows = {}
        for log in map(self._index.log, ids):
            started = log.started()
            rows[f"{started.at:013d}{log.id}"] = _progress(log, started)
        # Competitions have a list of their own. Nothing older than this page's end may come in.
        others = [
            row for row in self._competitions.cursors(after, limit + 1) if row > (cursor or "")
        ]
        page = sorted([*rows, *others], reverse=True)
        cursor = page[limit - 1] if len(page) > limit else cursor
        for row in others:
            if row in page[:limit] and (competition := self._competitions.find(row[13:])):
                rows[row] = self._boards.summary(competition)
        return {"tournaments": [rows[row] for row in page[:limit] if row in rows], "next": cursor}

    def cancel(self, tournament_id: str) -> Json:
        """One that has ended stays as it is."""
        self._index.cancel(self._log(tournament_id).id)
        return self.get(tournament_id)

    def games(self, tournament_id: str, after: int, limit: int, wanted: Json) -> Json:
        log = self._log(tournament_id)
        plan, counted = log.started().plan, _counted(log)
        stop = min(after + _MOST_SEARCHED, counted)
        found = (game for game in log.results(range(after, stop)) if _is(game, wanted, plan))
        games = list(islice(found, limit))
        last = games[-1]["game"] if len(games) == limit else stop
        return {"games": games, "next": last if last < counted else None}

    def record(self, tournament_id: str, game: int) -> Json:
        log = self._log(tournament_id)
        counted = _counted(log)
        for played in log.played(range(game - 1, game)) if 1 <= game <= counted else ():
            return dict(orjson.loads(played.record))
        detail = f"this tournament has counted {counted} games, numbered from 1"
        raise NotFound("no_such_game", detail)

    def report(self, tournament_id: str, language: str) -> str:
        log = self._log(tournament_id)
        if not (standings := log.standings_json()):
            raise Conflict("no_standings", "there is no report until every team has played a deal")
        return _report(orjson.dumps(log.started().manifest), standings, language)

    def _log(self, tournament_id: str) -> TournamentLog:
        log = self._index.log(tournament_id)
        if not is_id(tournament_id) or not log.exists():
            raise NotFound("no_such_tournament", str(NoSuchTournament()))
        return log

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
            raise Malformed([("teams", str(error))]) from None


@lru_cache(maxsize=16)
def _report(manifest: bytes, standings: bytes, language: str) -> str:
    """Anybody may ask for it, and with many teams it takes long to draw."""
    return report_html(
        orjson.loads(manifest), orjson.loads(standings), over_http=True, language=language
    )


def _counted(log: TournamentLog) -> int:
    return log.started().plan.games_per_deal * log.counted_deals()


def _is(game: Json, wanted: Json, plan: Plan) -> bool:
    setting = (game["game"] - 1) // len(plan.teams) % len(plan.settings)
    return wanted.items() <= (game | {"setting": setting}).items()


def _progress(log: TournamentLog, started: Started) -> Json:
    # The ending is read first, since the standings are final before it is written.
    ended, counted = log.ended(), started.plan.games_per_deal * log.counted_deals()
    return _summary(started, ended, counted + (0 if ended else sum(map(len, log.spans(counted)))))


def _summary(started: Started, ended: Ended | None, played: int) -> Json:
    return {
        "id": started.id,
        "status": ended.status if ended else "running",
        "reason": ended.reason if ended else None,
        "open": False,
        "teams": list(started.plan.teams),
        "progress": {"played": played, "total": started.plan.total},
    }


def _details(started: Started, standings: Json | None) -> Json:
    described = {name: started.manifest[name] for name in ("version", "options", "bots")}
    if grown := started.manifest.get("grown"):
        described["grown"] = grown
    return described | {"standings": standings, "stage": None, "entries": []}
