"""What views and events both say about a table."""

from typing import Any

from marshmallow import Schema

from fourcures_engine.core.options import Variant

from . import fields as f
from . import vocabularies as words
from .declared import declared_schema


def moment(description: str) -> f.Field:
    return f.text(description, format="date-time")


class ChosenSeatSchema(Schema):
    """A seat as the game's creator set it."""

    role = f.or_null(f.word(words.ROLE, "Null if it was left to the deal."))
    bot = f.or_null(f.text("The bot that was named for it."))
    name = f.or_null(f.text("The name that it was given."))


_Variant: Any = declared_schema(Variant)


class GameOptionsSchema(_Variant):  # type: ignore[misc]
    """A game's options with the defaults filled in, less `seed` and `position`."""

    seats = f.many(f.one(ChosenSeatSchema), "As they were at creation.")
    move_seconds = f.or_null(f.number("Time for each decision; null for no clock."))
    bot_seconds = f.number("A pause before each bot action.")
    listed = f.flag("Whether the lobby shows the game.")
    hints = f.flag("Whether a seat may ask for a hint, or hand itself to a bot.")


class MessageSchema(Schema):
    """A sentence in a form that the service's message catalogs put into any of their languages."""

    key = f.text("A template of the section `reasons`.")
    params = f.free_object("What goes into it: numbers, ids, further messages, or lists of these.")
