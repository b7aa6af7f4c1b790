"""Every event, the rules' and the table's, as one union."""

from marshmallow import Schema

from fourcures_engine.core.events import EVENT_TYPES, Event
from fourcures_engine.wire.events import screened_form
from fourcures_table import events as ev

from . import fields as f
from . import vocabularies as words
from .commands import COMMAND
from .declared import declared_fields
from .table import GameOptionsSchema, MessageSchema, moment

_SEAT = f.whole("The seat, from 0.")
_SEAT_OR_HOST = f.or_null(f.whole("The seat; null for the host."))
_TABLE_EVENT_FIELDS: dict[type[Event], dict[str, f.Field]] = {
    kind: {"seat": _SEAT} if "seat" in kind.public else {}
    for kind in ev.TABLE_EVENT_TYPES.values()
    if not kind.shown_as
}
_BESIDE_THE_SEAT: dict[type[Event], dict[str, f.Field]] = {
    ev.GameCreated: {"options": f.one(GameOptionsSchema)},
    ev.SeatTaken: {"name": f.or_null(f.text("What to call the seat."))},
    ev.SeatHandedToBot: {"bot": f.text("The bot's name.")},
    ev.SeatOpened: {"left": f.flag("Whether its holder gave it up.")},
    ev.PreferencesSet: {
        "windows": f.word(words.WINDOWS),
        "consent": f.word(words.CONSENT),
        "watch_seconds": f.number("Its time for watching one event."),
    },
    ev.ChatSaid: {
        "seat": _SEAT_OR_HOST,
        "text": f.text("Plain text, never markup."),
    },
    ev.ReasonGiven: {
        "text": f.text("Its words in English, unless the query's `text` asks for a sentence."),
        "message": f.or_null(f.one(MessageSchema)),
    },
    ev.ActionUndone: {
        "unheld": f.many(f.text(), "Cards that drop out of what was since said to be held.")
    },
    ev.SignalLapsed: {"signal": f.UnionField(COMMAND, "The `say` command.")},
    ev.ClockSet: {"deadline": moment("When the clock runs out.")},
    ev.GameAbandoned: {"seat": _SEAT_OR_HOST},
}
for _kind, _fields in _BESIDE_THE_SEAT.items():
    _TABLE_EVENT_FIELDS[_kind] |= _fields


def _game_event_fields(kind: type[Event]) -> dict[str, f.Field]:
    screened = screened_form(kind)
    return declared_fields(kind, kind.public) | (declared_fields(screened) if screened else {})


_GAME_EVENT_FIELDS = {k: _game_event_fields(k) for k in EVENT_TYPES.values() if not k.shown_as}


class SentencePartSchema(Schema):
    """A piece of a sentence, with what it stands for, so that you can add a name or an icon."""

    text = f.text("Plain text, never markup.")
    seat = f.optional(f.whole("The seat that it names."))
    id = f.optional(f.text("The city, card, role or color that it names."))
    said = f.optional(f.flag("Whether it is among the words that a speaker says."))


def _schema(kind: type[Event], fields: dict[str, f.Field]) -> type[Schema]:
    envelope = {
        "version": f.whole("The event's number in its game, from 1."),
        "type": f.text(enum=[kind.type]),
        "at": moment("When it happened."),
        "text": f.optional(f.text("Its sentence, if it has one and `text` names a language.")),
        "parts": f.optional(
            f.many(f.one(SentencePartSchema), "With `text`: its sentence in pieces.")
        ),
    }
    return type(f"{kind.__name__}Schema", (Schema,), {"__doc__": kind.__doc__} | envelope | fields)


EVENT = f.Union(
    "Event",
    "Something that has happened, told apart by `type`. Every viewer gets every event, with what "
    "it may not know left null. Later versions may add types: skip those that you do not know.",
    {
        kind.type: _schema(kind, fields)
        for kind, fields in (_TABLE_EVENT_FIELDS | _GAME_EVENT_FIELDS).items()
    },
)


class EventPageSchema(Schema):
    """A stretch of a game's events."""

    events = f.many(f.UnionField(EVENT), "In order. An empty page means that none is left.")
    next = f.whole("The `after` of the following page.")
