"""A table in this process, with no store and no clock."""

from collections.abc import Callable, Iterable

from fourcures_engine.core.events import Event
from fourcures_engine.core.options import Options
from fourcures_engine.game import Game, resumed
from fourcures_engine.play.record import Record
from fourcures_engine.rules.state import State

from . import records
from .change import Change

_NOW = 0


class LocalTable:
    """Dealt at once. A seat with neither a bot nor one of `people` is left to the caller."""

    def __init__(
        self,
        start: Options | Record,
        hiding: tuple[int, ...] = (),
        people: Iterable[int] = (),
    ) -> None:
        record = start if isinstance(start, Record) else Record(start, (), None, None)
        change = records.forked(record, _NOW, hiding, people)
        self.table, self.events = change.table, change.events

    @property
    def state(self) -> State:
        assert self.table.game is not None
        return self.table.game

    def due(self) -> int | None:
        """Of several seats that are waited for, the lowest goes first."""
        waiting = self.state.waiting_for
        is_due = waiting and self.table.seats[waiting[0]].bot and not self.table.awaits_card
        return waiting[0] if is_due else None

    def apply(self, decide: Callable[[Change], object]) -> list[Event]:
        change = Change(self.table, _NOW)
        decide(change)
        self.table = change.table
        self.events += change.events
        return change.events

    def record(self) -> Record:
        return records.record_of(self.table, self.events)

    def game(self) -> Game:
        """A copy, as users know games."""
        return resumed(self.record(), self.state)
