"""The states that a process has folded, and bringing them up to date from their streams."""

from collections import OrderedDict
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

from .errors import UnknownFormat
from .log import EventLog, Page, Position, position_of

State = TypeVar("State")


class Known(NamedTuple, Generic[State]):
    state: State
    position: Position


class Folds(Generic[State]):
    """By stream's key. `fold` takes a state, or None at the start, and must leave it unchanged."""

    def __init__(
        self, log: EventLog, fold: Callable[[State | None, Page], State], size: int
    ) -> None:
        self._log, self._fold, self._size = log, fold, size
        self._known: OrderedDict[str, Known[State]] = OrderedDict()

    def get(self, key: str) -> Known[State] | None:
        """As it was last seen."""
        return self._known.get(key)

    def refresh(self, key: str) -> Known[State] | None:
        """As it is now; None if there is no such stream."""
        known = self.get(key)
        return self._continue(key, known, self._log.read(key, _overlap(known)))

    def refresh_many(self, keys: Iterable[str]) -> dict[str, Known[State] | None]:
        """In one round trip, less any stream that cannot be read."""
        known = {key: self.get(key) for key in keys}
        pages = self._log.read_many({key: _overlap(each) for key, each in known.items()})
        fresh = {}
        for key, page in pages.items():
            with suppress(UnknownFormat):
                fresh[key] = self._continue(key, known[key], page)
        return fresh

    def remember(self, key: str, state: State, position: Position) -> Known[State]:
        self.forget(key)
        known = self._known[key] = Known(state, position)
        while len(self._known) > self._size:
            self._known.popitem(last=False)
        return known

    def forget(self, key: str) -> None:
        self._known.pop(key, None)

    def _continue(self, key: str, known: Known[State] | None, page: Page) -> Known[State] | None:
        while True:
            first, entries, more = page
            if known and not (entries and position_of(first, entries[0]) == known.position):
                self.forget(key)  # It was removed, restored or failed over.
                known, more = None, True
            elif new := entries[1:] if known else entries:
                last = position_of(first + len(entries) - 1, entries[-1])
                page = Page(first + bool(known), new, more)
                known = self.remember(key, self._fold(known.state if known else None, page), last)
            elif known:
                with suppress(KeyError):
                    self._known.move_to_end(key)
            if not more:
                return known
            page = self._log.read(key, _overlap(known))


def _overlap(known: Known[State] | None) -> int:
    """A read starts at the last known entry, to see that the stream still holds it."""
    return known.position.version if known else 1
