"""Who sits where: people, bots, and what a seat wants to be asked."""

from typing import Any

from fourcures_engine.core.options import Options
from fourcures_engine.core.refusals import Refusal

from . import events as ev
from .change import Change, open_seats
from .play import carry_on
from .state import Table


def sit(
    change: Change, seat: int | None, name: str | None, shows_hand: bool = False, **preferences: Any
) -> None:
    change.require_unfinished()
    free = open_seats(change.table)
    if seat is not None:
        _require_seat(change.table, seat)
    if not free:
        raise Refusal("table_full")
    if seat is not None and seat not in free:
        raise Refusal("seat_not_open", seat=seat, seats=free)
    seat = free[0] if seat is None else seat
    was = change.table.seats[seat]
    # A count would come round again after a restore or a failover, and revive a lost token.
    change.emit(ev.SeatTaken(seat, name or was.name, max(change.now, was.tenure + 1), shows_hand))
    _prefer(change, seat, **preferences)
    carry_on(change)


def rematch(old: Table, options: Options, now: int, hiding: tuple[int, ...]) -> Change:
    """A table whose seats are held for the old one's people, each with the same tenure."""
    change = Change.creating(options, now, hiding=hiding)
    for index, was in enumerate(old.seats):
        if was.taken:
            change.emit(ev.SeatTaken(index, was.name, was.tenure, was.shows_hand, held=True))
            _prefer(change, index, was.windows, was.consent, was.watch_seconds)
            if bot := options.seats[index].bot:
                change.emit(ev.SeatHandedToBot(index, bot))
    return change


def arrive(change: Change, seat: int) -> None:
    if change.table.seats[seat].held and not change.table.is_over:
        change.emit(ev.SeatTakenBack(seat))
        carry_on(change)


def hand_to_bot(change: Change, seat: int, bot: str, hides_hand: bool = False) -> None:
    change.require_unfinished()
    if change.table.seats[seat].bot != bot:
        change.emit(ev.SeatHandedToBot(seat, bot, hides_hand))
        carry_on(change)


def take_back(change: Change, seat: int) -> None:
    change.require_unfinished()
    if change.table.seats[seat].bot is not None:
        change.emit(ev.SeatTakenBack(seat))
        carry_on(change)


def open_seat(change: Change, seat: int) -> None:
    change.require_unfinished()
    if not change.table.seats[seat].is_open:
        change.emit(ev.SeatOpened(seat))


def leave(change: Change, seat: int) -> None:
    change.require_unfinished()
    change.emit(ev.SeatOpened(seat, left=True))


def set_preferences(change: Change, seat: int, *wishes: Any, **named: Any) -> None:
    change.require_unfinished()
    if _prefer(change, seat, *wishes, **named):
        carry_on(change)


def _prefer(
    change: Change,
    seat: int,
    windows: ev.Windows | None = None,
    consent: ev.Consent | None = None,
    watch_seconds: float | None = None,
) -> bool:
    """What is left out stays as it is. Tells whether anything changed."""
    was = change.table.seats[seat]
    seconds = was.watch_seconds if watch_seconds is None else watch_seconds
    wanted = windows or was.windows, consent or was.consent, seconds
    if differs := wanted != (was.windows, was.consent, was.watch_seconds):
        change.emit(ev.PreferencesSet(seat, *wanted))
    return differs


def require_own_play(table: Table, seat: int) -> None:
    if (bot := table.seats[seat].bot) and not table.is_over:
        raise Refusal("seat_has_bot", bot=bot)


def _require_seat(table: Table, seat: int) -> None:
    if not 0 <= seat < len(table.seats):
        raise Refusal("no_such_seat", seat=seat, count=len(table.seats))
