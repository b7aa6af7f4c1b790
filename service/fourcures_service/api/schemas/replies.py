"""Replies that are not about one game."""

from marshmallow import Schema

from fourcures_bots.traits import Parameter
from fourcures_engine.core.board import CityInfo
from fourcures_engine.core.lab_fields import SEQUENCE_CARD, SPOT_COLOR

from . import fields as f
from . import vocabularies as words
from .declared import declared_schema


class SequenceInfoSchema(Schema):
    """A sequence card."""

    id = f.word(SEQUENCE_CARD)
    allows = f.many(f.word(words.COLOR), "The diseases that it can cure.")
    spots = f.many(f.word(SPOT_COLOR), "One for each cube that it takes.")


class BoardSchema(Schema):
    """The map."""

    cities = f.many(f.one(declared_schema(CityInfo)), "Every city.")
    sequences = f.many(f.one(SequenceInfoSchema), "The Lab challenge's sequence cards.")


class BotInfoSchema(Schema):
    """A bot that can take a seat."""

    name = f.text("What to send as a seat's `bot`.")
    description = f.text("How it plays.")
    shows_hand = f.optional(f.flag("Whether it shows its hand even among bots alone."))
    parameters = f.optional(f.many(f.one(declared_schema(Parameter, "BotParameter"))))
    can_play = f.optional(
        f.or_null(f.many(f.text(), "The expansions and challenges that it plays; null for all."))
    )


class BotListSchema(Schema):
    """The bots on offer."""

    bots = f.many(f.one(BotInfoSchema), "The one to offer first comes first.")


class HealthSchema(Schema):
    """The service is ready."""

    status = f.text("Always `ok`.")
    version = f.text("The version of Four Cures.")


class FieldProblemSchema(Schema):
    """One fault in a malformed request."""

    field = f.text("Its path, such as `seats[1].role`; empty for the request as a whole.")
    detail = f.text("The cause and the way out.")


class ProblemSchema(Schema):
    """Why a request was refused (RFC 9457). A refused request changes nothing."""

    type = f.text("Always `about:blank`: `code` tells problems apart.")
    title = f.text("The HTTP status in words.")
    status = f.whole("The HTTP status.")
    code = f.text("Stable, for programs. Later versions may add codes.")
    detail = f.text("The cause and the way out, for people. The wording may change.")
    version = f.optional(f.whole("With 409: the game's current version."))
    index = f.optional(f.whole("With 409 for a list of commands: the first at fault, from 0."))
    params = f.optional(f.free_object("The values in `detail`, to word it in another language."))
    errors = f.optional(f.many(f.one(FieldProblemSchema), "With 422: each fault."))
    request_id = f.text("Finds this request in the service's logs.")
