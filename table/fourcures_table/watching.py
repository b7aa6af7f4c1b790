"""The time that a seat takes to watch the game, which is not taken from its clock."""

from fourcures_engine.core.events import Event

from .state import Seat

MOST_WATCH_SECONDS = 3
_LONGEST_BACKLOG_MS = 120_000
_BOOKKEEPING = frozenset(
    {
        *("move_made", "phase_changed", "action_spent", "power_used", "actions_ended"),
        *("window_passed", "consent_requested", "consent_given", "signal_given"),
    }
)


def after_events(seats: tuple[Seat, ...], events: list[Event], at: int) -> tuple[Seat, ...]:
    # By the type that viewers get, since a deadline is public.
    count = sum((event.shown_as or event.type) not in _BOOKKEEPING for event in events)
    return tuple(_further_behind(seat, count, at) if seat.watch_seconds else seat for seat in seats)


def _further_behind(seat: Seat, count: int, at: int) -> Seat:
    caught_up_at = max(seat.caught_up_at, at) + round(count * seat.watch_seconds * 1000)
    return seat._replace(caught_up_at=min(caught_up_at, at + _LONGEST_BACKLOG_MS))
