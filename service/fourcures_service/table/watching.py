"""The time that a seat takes to watch the game, which is not taken from its clock."""

from fourcures_engine.core import events as ev

from .state import Seat

MOST_WATCH_SECONDS = 3
_LONGEST_BACKLOG_MS = 120_000
_BOOKKEEPING = frozenset(
    {
        *(ev.MoveMade, ev.PhaseChanged, ev.ActionSpent, ev.PowerUsed, ev.ActionsEnded),
        *(ev.WindowPassed, ev.ConsentRequested, ev.ConsentGiven),
    }
)


def after_events(seats: tuple[Seat, ...], events: list[ev.Event], at: int) -> tuple[Seat, ...]:
    count = sum(type(event) not in _BOOKKEEPING for event in events)
    return tuple(_further_behind(seat, count, at) if seat.watch_seconds else seat for seat in seats)


def _further_behind(seat: Seat, count: int, at: int) -> Seat:
    caught_up_at = max(seat.caught_up_at, at) + round(count * seat.watch_seconds * 1000)
    return seat._replace(caught_up_at=min(caught_up_at, at + _LONGEST_BACKLOG_MS))
