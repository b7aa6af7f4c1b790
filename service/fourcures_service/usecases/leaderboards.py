"""Reading a competition. Its seed and its records stay here until it is over."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

import orjson

from fourcures_storage.clock import now
from fourcures_table.entrant_seats import entrant_of
from fourcures_table.wire import Json, timestamp
from fourcures_tournaments.competitions.entries import whole_plan
from fourcures_tournaments.competitions.leaderboard import NO_RESULTS
from fourcures_tournaments.competitions.state import Competition, Entry
from fourcures_tournaments.report.page import report_html
from fourcures_tournaments.schedule.options import plan_to_json
from fourcures_tournaments.store.index import TournamentIndex

from ..errors import Conflict, NotFound
from ..wiring import Service

_CONNECTED_MS = 15_000
_MOST_SEARCHED = 2000


class Leaderboards:
    def __init__(self, service: Service) -> None:
        self._store, self._clocks = service.entrants.competitions, service.entrants.clocks
        self._index = TournamentIndex(service.redis, service.keys)

    def summary(self, competition: Competition) -> Json:
        return _summary(competition, self._store.played(competition.id))

    def get(self, competition: Competition) -> Json:
        return self.to_json(competition, self._store.board(competition.id))

    def to_json(self, competition: Competition, board: Json | None) -> Json:
        rows, names = board["rows"] if board else {}, _entrants(competition)
        present = self._clocks.last_present(names) if board else {}
        here = {name for name, at in present.items() if at > now() - _CONNECTED_MS}
        firsts = {
            e.number: n * competition.size + 1 for n, e in enumerate(competition.in_game_order)
        }
        entries: list[Json] = [
            _entry(competition, entry, rows.get(str(entry.number), {}))
            | {"connected": here.issuperset(entry.team.entrants)}
            | {"first_game": firsts[entry.number] if competition.is_over else None}
            for entry in competition.shown
        ]
        counting = {entry.number for entry in competition.current.values()}
        played = sum(entry["played"] for entry in entries if entry["entry"] in counting)
        manifest = _manifest(competition)
        described = {name: manifest[name] for name in ("version", "options", "bots")}
        standings = {"standings": board["standings"] if board else None}
        stage = {"stage": _stage(competition), "entries": entries}
        return _summary(competition, played) | described | standings | stage

    def new_entry(self, competition: Competition, entry: Entry) -> Json:
        row = _entry(competition, entry, {}) | {"status": "waiting"}
        return row | {"connected": True, "first_game": None}

    def games(self, competition: Competition, after: int, limit: int, wanted: Json) -> Json:
        """The games of the entries that count, an entry at a time."""
        found: list[Json] = []
        results = self._results(competition, after, wanted.get("team"))
        settings = competition.size // competition.options["games"]
        for game in islice(results, _MOST_SEARCHED):
            if len(found) == limit:
                return {"games": found, "next": after}
            after = game["game"]
            if wanted.items() <= (game | {"setting": (after - 1) % settings}).items():
                found.append(game)
        return {"games": found, "next": after if next(results, None) else None}

    def record(self, competition: Competition, game: int) -> Json:
        if not competition.is_over:
            detail = "records hold their seeds, so none is given until the tournament is over"
            raise Conflict("not_over", detail)
        place, index = divmod(game - 1, competition.size)
        for entry in competition.in_game_order[place : place + 1] if game > 0 else ():
            for played in self._index.log(competition.id_of(entry)).played(range(index, index + 1)):
                return dict(orjson.loads(played.record))
        raise NotFound("no_such_game", "no game has this number; `entries` says which have")

    def report(self, competition: Competition, language: str) -> str:
        board = self._store.board(competition.id)
        if not (board and board["standings"]):
            raise Conflict("no_standings", "there is no report until a team has played a deal")
        return _report(orjson.dumps([_manifest(competition), board["standings"]]), language)

    def _results(self, competition: Competition, after: int, team: str | None) -> Iterator[Json]:
        size, settings = competition.size, competition.size // competition.options["games"]
        for place, entry in enumerate(competition.current.values()):
            if after < (place + 1) * size and team in (None, entry.team.name):
                log = self._index.log(competition.id_of(entry))
                counted = range(max(0, after - place * size), log.counted_deals() * settings)
                for game in log.results(counted):
                    yield game | {"game": game["game"] + place * size}


@lru_cache(maxsize=16)
def _report(manifest_and_standings: bytes, language: str) -> str:
    manifest, standings = orjson.loads(manifest_and_standings)
    return report_html(manifest, standings, over_http=True, language=language)


def _summary(competition: Competition, played: int) -> Json:
    return {
        "id": competition.id,
        "status": competition.status,
        "reason": competition.reason,
        "open": competition.open,
        "teams": list(competition.current),
        "progress": {"played": played, "total": competition.size * len(competition.current)},
    }


def _manifest(competition: Competition) -> Json:
    plan = whole_plan(competition)
    hosted = [bot for bot in competition.bots if entrant_of(bot["bot"]) is None]
    remote = [{"bot": f"@{name}", "sha256": "", "identity": ""} for name in _entrants(competition)]
    return {
        "id": competition.id,
        "version": competition.version,
        "seed": plan.seed,
        "options": plan_to_json(plan),
        "settings": competition.settings,
        "bots": hosted + remote,
    }


def _entrants(competition: Competition) -> list[str]:
    return list({name: 0 for entry in competition.current.values() for name in entry.team.entrants})


def _stage(competition: Competition) -> str | None:
    if not competition.open:
        return None
    return "over" if competition.is_over else "final" if competition.closed else "open"


def _entry(competition: Competition, entry: Entry, row: Json) -> Json:
    if row.get("ended") == "finished":
        status = "finished"
    elif competition.is_over or not competition.counts(entry):
        status = "stopped"
    else:
        status = "playing" if row.get("played") else "waiting"
    return {
        "entry": entry.number,
        "team": entry.team.name,
        "remote": bool(entry.team.entrants),
        "attempt": entry.attempt,
        "final": entry.final,
        "at": timestamp(entry.at),
        "status": status,
        "total": competition.size,
    } | {name: row.get(name, nothing) for name, nothing in NO_RESULTS.items()}
