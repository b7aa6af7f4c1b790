"""Finding and reading a tournament, whether it is one stream or a competition with many."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple, Protocol

import orjson

from fourcures_storage.connection import STORE_ERRORS
from fourcures_storage.ids import is_id
from fourcures_table.wire import Json
from fourcures_tournaments.errors import NoSuchTournament
from fourcures_tournaments.report.page import report_html
from fourcures_tournaments.store.log import TournamentLog
from fourcures_tournaments.store.roster import Roster

from ..errors import Conflict, NotFound

_MOST_SEARCHED = 2000


class Run(NamedTuple):
    """The games of one stream."""

    log: TournamentLog
    before: int
    """How many games are numbered before its own."""
    teams: Sequence[str]
    settings: int

    def counted(self) -> int:
        return self.log.counted_deals() * len(self.teams) * self.settings


class Hosted(ABC):
    @abstractmethod
    def summary(self) -> Json: ...

    @abstractmethod
    def to_json(self) -> Json: ...

    @abstractmethod
    def record(self, game: int) -> Json: ...

    @abstractmethod
    def cancel(self) -> Json:
        """One that has ended stays as it is."""

    @abstractmethod
    def _manifest(self) -> Json: ...

    @abstractmethod
    def _standings(self) -> Json | None: ...

    @abstractmethod
    def _runs(self, after: int) -> Iterator[Run]:
        """Those that count and reach past a game."""

    def games(self, after: int, limit: int, wanted: Json) -> Json:
        found: list[Json] = []
        results = self._results(after, wanted.get("team"))
        for game, setting in islice(results, _MOST_SEARCHED):
            if len(found) == limit:
                return {"games": found, "next": after}
            after = game["game"]
            if wanted.items() <= (game | {"setting": setting}).items():
                found.append(game)
        return {"games": found, "next": after if next(results, None) else None}

    def report(self, language: str) -> str:
        if not (standings := self._standings()):
            raise Conflict("no_standings", "there is no report until a deal has been played")
        return _report(orjson.dumps([self._manifest(), standings]), language)

    def _results(self, after: int, team: str | None) -> Iterator[tuple[Json, int]]:
        for run in self._runs(after):
            if team in (None, *run.teams):
                for game in run.log.results(range(max(0, after - run.before), run.counted())):
                    setting = (game["game"] - 1) // len(run.teams) % run.settings
                    yield game | {"game": game["game"] + run.before}, setting


@lru_cache(maxsize=16)
def _report(manifest_and_standings: bytes, language: str) -> str:
    """Anybody may ask for it, and with many teams it takes long to draw."""
    manifest, standings = orjson.loads(manifest_and_standings)
    return report_html(manifest, standings, over_http=True, language=language)


class Kind(Protocol):
    roster: Roster

    def find(self, identifier: str, /) -> Hosted | None: ...


class Directory:
    def __init__(self, *kinds: Kind) -> None:
        self._kinds = kinds

    def get(self, identifier: str) -> Hosted:
        for kind in self._kinds if is_id(identifier) else ():
            if found := kind.find(identifier):
                return found
        raise NotFound("no_such_tournament", str(NoSuchTournament()))

    def page(self, after: str | None, limit: int) -> Json:
        """Newest first, less any whose server is away."""
        rows: list[Any] = [
            (*row, kind) for kind in self._kinds for row in kind.roster.listed(after, limit + 1)
        ]
        rows.sort(key=lambda row: row[0], reverse=True)
        summaries = []
        for cursor, identifier, kind in rows[:limit]:
            with suppress(*STORE_ERRORS):
                if found := kind.find(identifier):
                    summaries.append(found.summary())
                else:
                    kind.roster.take_off_list(cursor)
        return {"tournaments": summaries, "next": rows[limit - 1][0] if rows[limit:] else None}
