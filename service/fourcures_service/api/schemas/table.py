"""What views and events both say about a table."""

from typing import Any

from marshmallow import Schema

from fourcures_engine.core.options import SeatChoice, Variant

from . import fields as f
from .declared import declared_schema


def moment(description: str) -> f.Field:
    return f.text(description, format="date-time")


_Variant: Any = declared_schema(Variant)


class GameOptionsSchema(_Variant):  # type: ignore[misc]
    """A game's options with the defaults filled in, less `seed` and `position`."""

    seats = f.many(f.one(declared_schema(SeatChoice, "ChosenSeat")), "As they were at creation.")
    move_seconds = f.or_null(f.number("Time for each decision; null for no clock."))
    bot_seconds = f.number("A pause before each bot action.")
    listed = f.flag("Whether the lobby shows the game.")
    hints = f.flag("Whether a seat may ask for a hint, or hand itself to a bot.")
    slow = f.flag("Whether seats start with the preferences `never` and `auto`.")


class MessageSchema(Schema):
    """A sentence in a form that the service's message catalogs put into any of their languages."""

    key = f.text("A template of the section `reasons`.")
    params = f.free_object("What goes into it: numbers, ids, further messages, or lists of these.")
