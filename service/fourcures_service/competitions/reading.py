"""Reading a competition. Its seed and its records stay here until it is over."""

from collections.abc import Callable, Iterator

import orjson

from fourcures_storage.clock import now
from fourcures_storage.scripts import even_if_full
from fourcures_table.entrant_seats import MARK, entrant_of
from fourcures_table.wire import Json, timestamp
from fourcures_tournaments.schedule.manifest import bot_entry
from fourcures_tournaments.schedule.options import plan_to_json
from fourcures_tournaments.store.index import TournamentIndex

from ..entrants.presence import Presence
from ..errors import Conflict, NotFound
from ..usecases.hosted import Hosted, Run
from .entries import whole_plan
from .leaderboard import NO_RESULTS, ranks
from .state import Competition, Entry
from .store import CompetitionStore

_CONNECTED_MS = 15_000


class HostedCompetition(Hosted):
    def __init__(
        self,
        competition: Competition,
        store: CompetitionStore,
        index: TournamentIndex,
        presence: Presence,
        cancel: Callable[[Competition], Json],
    ) -> None:
        self.competition, self._store, self._index = competition, store, index
        self._presence, self._cancel = presence, cancel

    def summary(self) -> Json:
        return _summary(self.competition, self._store.played(self.competition.id))

    def to_json(self) -> Json:
        board = self._store.board(self.competition.id)
        present = self._presence.last_present(_entrants(self.competition)) if board else {}
        here = {name for name, at in present.items() if at > now() - _CONNECTED_MS}
        return to_json(self.competition, board, here)

    def record(self, game: int) -> Json:
        competition = self.competition
        if not competition.is_over:
            detail = "records hold their seeds, so none is given until the tournament is over"
            raise Conflict("not_over", detail)
        place, index = divmod(game - 1, competition.size)
        for entry in competition.in_game_order[place : place + 1] if game > 0 else ():
            for played in self._index.log(competition.id_of(entry)).played(range(index, index + 1)):
                return dict(orjson.loads(played.record))
        raise NotFound("no_such_game", "no game has this number; `entries` says which have")

    def cancel(self) -> Json:
        with even_if_full():
            return self._cancel(self.competition)

    def _manifest(self) -> Json:
        return _manifest(self.competition)

    def _standings(self) -> Json | None:
        return (self._store.board(self.competition.id) or {}).get("standings")

    def _runs(self, after: int) -> Iterator[Run]:
        competition, size = self.competition, self.competition.size
        for place, entry in enumerate(competition.current.values()):
            if after < (place + 1) * size:
                log = self._index.log(competition.id_of(entry))
                yield Run(log, place * size, [entry.team.name], competition.games_per_deal)


def to_json(competition: Competition, board: Json | None, connected: set[str]) -> Json:
    rows = board["rows"] if board else {}
    firsts = {e.number: n * competition.size + 1 for n, e in enumerate(competition.in_game_order)}
    places = ranks(board["standings"] if board else None)
    entries: list[Json] = [
        _entry(competition, entry, rows.get(str(entry.number), {}))
        | {"connected": connected.issuperset(entry.team.entrants)}
        | {"rank": places.get(entry.team.name) if competition.counts(entry) else None}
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


def new_entry(competition: Competition, entry: Entry) -> Json:
    row = _entry(competition, entry, {}) | {"status": "waiting"}
    return row | {"connected": True, "rank": None, "first_game": None}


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
    remote = [bot_entry(plan, MARK + name) for name in _entrants(competition)]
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
