"""Every event, the rules' and the table's, as one union."""

from marshmallow import Schema

from fourcures_engine.core.events import EVENT_TYPES, Event
from fourcures_engine.wire.events import screened_form
from fourcures_table import events as ev

from . import fields as f
from .declared import declared_fields
from .table import GameOptionsSchema, MessageSchema, moment


class StandInSchema(Schema):
    """Who made a move, where that may not be whom the options name for its seat."""

    move = f.whole("The move's index in the record.")
    by = f.text("A bot, `human` or `preference`.")
    name = f.optional(f.text("That person's name."))


_REWRITTEN: dict[type[Event], dict[str, f.Field]] = {
    ev.GameCreated: {
        "options": f.one(GameOptionsSchema),
        "stand_ins": f.optional(
            f.many(f.one(StandInSchema), "Of the record's moves that it starts with, if any.")
        ),
    },
    ev.ClockSet: {"deadline": moment("When the clock runs out.")},
    ev.ReasonGiven: {
        "text": f.text("Its words in English, unless the query's `text` asks for a sentence."),
        "message": f.or_null(f.one(MessageSchema)),
    },
}
"""The fields that are sent in another form than they are stored in."""


class SentencePartSchema(Schema):
    """A piece of a sentence, with what it stands for, so that you can add a name or an icon."""

    text = f.text("Plain text, never markup.")
    seat = f.optional(f.whole("The seat that it names."))
    id = f.optional(f.text("The city, card, role or color that it names."))
    said = f.optional(f.flag("Whether it is among the words that a speaker says."))


def _schema(kind: type[Event]) -> type[Schema]:
    envelope = {
        "version": f.whole("The event's number in its game, from 1."),
        "type": f.text(enum=[kind.type]),
        "at": moment("When it happened."),
        "text": f.optional(f.text("Its sentence, if it has one and `text` names a language.")),
        "parts": f.optional(
            f.many(f.one(SentencePartSchema), "With `text`: its sentence in pieces.")
        ),
    }
    fields = declared_fields(kind, kind.public) | _REWRITTEN.get(kind, {})
    if screened := screened_form(kind):
        fields |= declared_fields(screened)
    return type(f"{kind.__name__}Schema", (Schema,), {"__doc__": kind.__doc__} | envelope | fields)


EVENT = f.Union(
    "Event",
    "Something that has happened, told apart by `type`. Every viewer gets every event, with what "
    "it may not know left null. Later versions may add types: skip those that you do not know.",
    {
        name: _schema(kind)
        for name, kind in (ev.TABLE_EVENT_TYPES | EVENT_TYPES).items()
        if not kind.shown_as
    },
)


class EventPageSchema(Schema):
    """A stretch of a game's events."""

    events = f.many(f.UnionField(EVENT), "In order. An empty page means that none is left.")
    next = f.whole("The `after` of the following page.")
