"""What a token lets its bearer do at a table."""

from ..errors import Forbidden, NotFound, Unauthorized
from ..table.state import Table
from ..tokens import Bearer


def viewer(table: Table, bearer: Bearer | None) -> int | None:
    """The seat whose view the bearer gets; None for the host and for spectators."""
    if bearer is None or bearer.seat is None:
        return None
    seat = table.seats[bearer.seat]
    if not seat.taken or seat.tenure != bearer.tenure:
        raise Unauthorized(
            "token_revoked", "the host has opened your seat; take an open seat for a new token"
        )
    return bearer.seat


def member(table: Table, bearer: Bearer | None) -> int | None:
    """The bearer's seat, or None for the host."""
    if bearer is None:
        raise Unauthorized(
            "token_required", "send your token in the header `Authorization: Bearer TOKEN`"
        )
    return viewer(table, bearer)


def player(table: Table, bearer: Bearer | None) -> int:
    seat = member(table, bearer)
    if seat is None:
        raise Forbidden(
            "seat_required", "the host's token is no seat's; take a seat and send its token"
        )
    return seat


def require_say_over(table: Table, bearer: Bearer | None, seat: int, host_too: bool) -> None:
    own = member(table, bearer) if host_too else player(table, bearer)
    if not 0 <= seat < len(table.seats):
        raise NotFound("no_such_seat", f"this game's seats are 0 to {len(table.seats) - 1}")
    if own not in (None, seat):
        raise Forbidden("not_your_seat", f"your token is for seat {own}, not for seat {seat}")
