"""Replies that are not about one game."""

from marshmallow import Schema

from fourcures_engine.core.lab_fields import SEQUENCE_CARD, SPOT_COLOR

from . import fields as f
from . import vocabularies as words


class CityInfoSchema(Schema):
    """A city of the map."""

    id = f.city()
    name = f.text("Its English name.")
    color = f.word(words.COLOR, "The disease that infects it.")
    population = f.whole("Decides who plays first.")
    lat = f.number("Degrees north.")
    lon = f.number("Degrees east.")
    links = f.cities("Its neighbors, in the order in which an outbreak reaches them.")


class SequenceInfoSchema(Schema):
    """A sequence card."""

    id = f.word(SEQUENCE_CARD)
    allows = f.many(f.word(words.COLOR), "The diseases that it can cure.")
    spots = f.many(f.word(SPOT_COLOR), "One for each cube that it takes.")


class BoardSchema(Schema):
    """The map."""

    cities = f.many(f.one(CityInfoSchema), "Every city.")
    sequences = f.many(f.one(SequenceInfoSchema), "The Lab challenge's sequence cards.")


class BotParameterSchema(Schema):
    """A number that may follow a bot's name, as in `name(depth=3)`."""

    name = f.text("Its keyword.")
    least = f.number("Its lowest value. If both bounds are whole, so must it be.")
    most = f.number("Its highest value.")
    description = f.text("What it changes.")


class BotInfoSchema(Schema):
    """A bot that can take a seat."""

    name = f.text("What to send as a seat's `bot`.")
    description = f.text("How it plays.")
    shows_hand = f.optional(f.flag("Whether it shows its hand even among bots alone."))
    parameters = f.optional(f.many(f.one(BotParameterSchema)))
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
