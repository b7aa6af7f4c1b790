"""The model seats only the players, so those after the Bio-Terrorist move up a place."""

from fourcures_engine.core.view import SeatView, View


def place_of(seat: int, view: View) -> int:
    return seat - (view.terrorist is not None and seat > view.terrorist.seat)


def seat_at(place: int, view: View) -> int:
    return place + (view.terrorist is not None and place >= view.terrorist.seat)


def players_in(view: View) -> dict[int, SeatView]:
    """By seat, in the order of their places."""
    his = view.terrorist and view.terrorist.seat
    return {number: seat for number, seat in enumerate(view.seats) if number != his}
