"""What a token lets its bearer do at a table."""

from collections.abc import Sequence

from fourcures_engine.core.commands import Command, Reveal, Say
from fourcures_engine.core.pieces import EVERYTHING
from fourcures_table import seating
from fourcures_table.state import Table

from ..errors import Conflict, Forbidden, NotFound, Unauthorized
from ..tokens import Bearer


def viewer(table: Table, bearer: Bearer | None) -> int | None:
    """The seat whose view the bearer gets; None for the host and for spectators."""
    if bearer is None or bearer.seat is None:
        return None
    seat = table.seats[bearer.seat]
    if not seat.taken or seat.tenure != bearer.tenure:
        raise Unauthorized(
            "token_revoked", "your seat was left or opened; take an open seat for a new token"
        )
    return bearer.seat


def viewer_or_all(table: Table, bearer: Bearer | None, reveal: bool) -> int | None:
    """With `reveal`, a viewer from whom no hand is hidden, which only a finished game has."""
    seat = viewer(table, bearer)
    if reveal and not table.is_over:
        detail = "the game is not over, and only a finished one reveals its hands"
        raise Conflict("not_over", detail, params={}, version=table.version)
    return EVERYTHING if reveal else seat


def member(table: Table, bearer: Bearer | None) -> int | None:
    """The bearer's seat, or None for the host."""
    if bearer is None:
        raise token_required()
    return viewer(table, bearer)


def player(table: Table, bearer: Bearer | None) -> int:
    seat = member(table, bearer)
    if seat is None:
        raise Forbidden(
            "seat_required", "the host's token is no seat's; take a seat and send its token"
        )
    return seat


def require_hints(table: Table) -> None:
    if not table.options.hints:
        raise Forbidden("hints_off", "this game was created with hints off, so no bot helps a seat")


def require_say_over(table: Table, bearer: Bearer | None, seat: int, host_too: bool) -> None:
    own = member(table, bearer) if host_too else player(table, bearer)
    if not 0 <= seat < len(table.seats):
        raise NotFound("no_such_seat", f"this game's seats are 0 to {len(table.seats) - 1}")
    if own not in (None, seat):
        raise Forbidden("not_your_seat", f"your token is for seat {own}, not for seat {seat}")


def token_required() -> Unauthorized:
    detail = "send your token in the header `Authorization: Bearer TOKEN`"
    return Unauthorized("token_required", detail)


def mover(table: Table, bearer: Bearer | None, commands: Sequence[Command]) -> int:
    """The seat to play these for. Any person at the table may name a card, and so may the host."""
    if table.game and table.awaits_card and isinstance(commands[0], Reveal):
        seat = member(table, bearer)
        if all(isinstance(command, Reveal) for command in commands):
            return table.game.waiting_for[0] if seat is None else seat
    seat = own_player(table, bearer)
    if any(type(command) is Say and command.kind == "listening" for command in commands):
        require_hints(table)  # A planner would answer with the seat's whole turn.
    return seat


def own_player(table: Table, bearer: Bearer | None) -> int:
    """The bearer's seat, which no bot minds."""
    seat = player(table, bearer)
    seating.require_own_play(table, seat)
    return seat
