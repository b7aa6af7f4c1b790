"""What views and events both say about a table."""

from marshmallow import Schema

from . import fields as f
from . import vocabularies as words


def moment(description: str) -> f.Field:
    return f.text(description, format="date-time")


class ChosenSeatSchema(Schema):
    """A seat as the game's creator set it."""

    role = f.or_null(f.word(words.ROLE, "Null if it was left to the deal."))
    bot = f.or_null(f.text("The bot that was named for it."))
    name = f.or_null(f.text("The name that it was given."))


class GameOptionsSchema(Schema):
    """A game's options with the defaults filled in, less `seed` and `position`."""

    seats = f.many(f.one(ChosenSeatSchema), "As they were at creation.")
    epidemics = f.whole("The difficulty.")
    event_cards = f.many(f.word(words.EVENT_CARD), "The event cards in use.")
    hands = f.word(words.HANDS)
    consent = f.word(words.CONSENT)
    move_seconds = f.or_null(f.number("Time for each decision; null for no clock."))
    bot_seconds = f.number("A pause before each bot action.")
    listed = f.flag("Whether the lobby shows the game.")
