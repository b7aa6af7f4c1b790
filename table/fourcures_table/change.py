"""One request's events, gathered with the table that they lead to."""

from collections.abc import Mapping
from copy import copy
from typing import Self

from fourcures_engine.core.commands import Command, Reveal
from fourcures_engine.core.events import Event, TurnStarted
from fourcures_engine.core.options import Options
from fourcures_engine.core.refusals import Refusal
from fourcures_engine.core.reveals import REVEAL
from fourcures_engine.play.decide import Outcome, advance
from fourcures_engine.play.evolve import evolve, replay
from fourcures_engine.rules.state import State

from .events import Fixture, GameCreated, MoveByPreference, SignalLapsed, TableEvent
from .evolve import after_game_events, after_table_event
from .state import Table


class Change:
    """Nothing is stored until the change is whole, so a refusal midway leaves no trace."""

    def __init__(self, table: Table, now: int) -> None:
        self.before = self.table = table
        self.now = now
        self.events: list[Event] = []
        self._creates = False
        self.listed: tuple[Command, ...] = ()
        """What the next move's seat was just offered, which spares judging it again."""

    @classmethod
    def creating(
        cls,
        options: Options,
        now: int,
        fixture: Fixture | None = None,
        stand_ins: Mapping[int, str] | None = None,
        hiding: tuple[int, ...] = (),
    ) -> Self:
        created = GameCreated(options, now, fixture, stand_ins or {}, hiding)
        change = cls(after_table_event(None, created, now), now)
        change.events.append(created)
        change._creates = True
        return change

    def copy(self) -> Self:
        other = copy(self)
        other.events = self.events.copy()
        return other

    @property
    def moved(self) -> bool:
        """Whether anything but talk has happened."""
        return self.table.game is not self.before.game or self.table.seats != self.before.seats

    def emit(self, event: TableEvent) -> None:
        self.events.append(event)
        self.table = after_table_event(self.table, event, self.now)

    def adopt(self, outcome: Outcome) -> None:
        self.events += outcome.events
        request = None if self._creates else self.before.version
        self.table = after_game_events(self.table, outcome.events, outcome.state, self.now, request)

    def move(self, seat: int, command: Command, by_preference: bool = False) -> list[Event]:
        if (game := self.table.live_game) is None:
            self.require_unfinished()
            raise Refusal("not_started", seats=open_seats(self.table))
        if game.phase == REVEAL and isinstance(command, Reveal):
            seat = game.waiting_for[0]  # Whoever holds the card may name it.
        listed, self.listed = self.listed, ()
        outcome = advance(game, seat, command, listed)
        if by_preference:
            outcome.events[0] = MoveByPreference(seat, command)
        self.adopt(outcome)
        if game.signals and outcome.state.turn != game.turn:
            self._note_lapses(game, outcome.events)
        return outcome.events

    def _note_lapses(self, before: State, events: list[Event]) -> None:
        if all(seat.bot for seat in self.table.seats):
            return
        end = next(n for n, event in enumerate(events) if isinstance(event, TurnStarted))
        last = replay(events[:end], before)
        lasting = evolve(last, events[end]).signals
        for signal in last.signals:
            if signal not in lasting:
                self.emit(SignalLapsed(signal.seat, signal.as_said()))

    def require_unfinished(self) -> None:
        if self.table.is_over:
            raise Refusal("game_over")


def open_seats(table: Table) -> list[int]:
    return [index for index, seat in enumerate(table.seats) if seat.is_open]
