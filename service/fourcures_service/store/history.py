"""Tables as they were. Earlier states are kept along the way, so that few events are folded."""

from collections import OrderedDict
from contextlib import suppress

from fourcures_storage.folds import Known
from fourcures_storage.log import EventLog, Page, Position, position_of
from fourcures_table.state import Table

from .entries import Entry, after_append, appends, decoded

_STRIDE = 64
_KEPT = 512
_LONG_GAME = 1024


class History:
    def __init__(self, log: EventLog) -> None:
        self._log = log
        self._stops: OrderedDict[tuple[str, int], Known[Table]] = OrderedDict()
        """By stream and stride, a table between two appends."""

    def note(self, key: str, table: Table, position: Position) -> None:
        """Of a table that was just stored, for a retry's sake. A short game is soon folded anew."""
        if table.version > _LONG_GAME:
            self._keep(key, table, position)

    def at(self, key: str, version: int) -> tuple[Table, list[Entry]] | None:
        """The table after an event, and its append up to there. None if there is no such event."""
        table, last = self._stop_before(key, version), []
        for page in self._log.pages(key, table.version + 1 if table else 1, version):
            for last in appends(decoded(page)):
                table = after_append(table, last)
                if last[-1].mark:
                    self._keep(key, table, _position(page, table.version))
        return (table, last) if table and table.version == version else None

    def _stop_before(self, key: str, version: int) -> Table | None:
        for stride in range(version // _STRIDE, -1, -1):
            stop = self._stops.get((key, stride))
            if stop and (at := stop.position.version) < version:
                page = self._log.read(key, at, at)
                if page.entries and _position(page, at) == stop.position:
                    return stop.state
                self._stops.pop((key, stride), None)  # It was restored or failed over.
        return None

    def _keep(self, key: str, table: Table, position: Position) -> None:
        self._stops.setdefault((key, table.version // _STRIDE), Known(table, position))
        if len(self._stops) > _KEPT:
            with suppress(KeyError):
                self._stops.popitem(last=False)


def _position(page: Page, version: int) -> Position:
    return position_of(version, page.entries[version - page.first])
