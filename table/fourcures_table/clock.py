"""When a table needs a worker: for a bot's move, or because a deadline passes."""

from collections.abc import Sequence
from typing import NamedTuple

from .change import Change
from .entrant_seats import awaited
from .events import ClockSet
from .state import Table


class DueMove(NamedTuple):
    """A move that the service must make for a seat, from the time `at`."""

    at: int
    seat: int
    bot: str | None
    """None: the seat is not a bot's, and is late by then."""


def set_deadline(change: Change, new_decision: bool) -> None:
    table = change.table
    if table.options.move_seconds is None or (game := table.live_game) is None:
        return
    if new_decision if table.deadline else _is_everybody_there(table):
        start = max(change.now, *(table.seats[seat].caught_up_at for seat in game.waiting_for))
        change.emit(ClockSet(start + round(table.options.move_seconds * 1000)))


def _is_everybody_there(table: Table) -> bool:
    return all(seat.bot or (seat.taken and not seat.held) for seat in table.seats)


def give_back(change: Change, outages: Sequence[tuple[int, int]]) -> None:
    """Moves the deadline by as much of these spans as fell after the clock was set."""
    table = change.table
    lost = sum(max(0, end - max(start, table.clock_set_at)) for start, end in outages)
    if table.live_game and table.deadline and table.deadline + lost > change.now and lost:
        change.emit(ClockSet(table.deadline + lost))


def next_due_move(table: Table) -> DueMove | None:
    """The earliest; of several bots that are waited for, the lowest seat goes first."""
    game = table.live_game
    if game is None or table.awaits_card:
        return None
    pause = table.bot_pause
    due_moves, entrant = [], awaited(table)
    for seat in game.waiting_for:
        if bot := table.seats[seat].bot:
            # An entrant moves by itself until its time is up, and later bots wait for it.
            at = entrant.since + entrant.allowed if entrant else table.changed_at + pause
            due_moves.append(DueMove(at, seat, bot))
        elif seat in table.absent:
            due_moves.append(DueMove(table.changed_at + pause, seat, None))
        elif table.deadline is not None:
            due_moves.append(DueMove(table.deadline, seat, None))
    return min(due_moves, default=None)


def due_at(table: Table) -> int | None:
    if table.fixture and table.is_over:
        return table.changed_at  # A worker has yet to store its result.
    if table.deadline is None and (entrant := awaited(table)):
        return entrant.since + entrant.allowed
    due = next_due_move(table)
    return due.at if due else None


def is_attended(table: Table) -> bool:
    """Whether a person plays here, so that its bots and its clock go before those of bots alone."""
    return any(seat.bot is None for seat in table.seats)
