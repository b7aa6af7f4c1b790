"""Entrants' bodies and replies."""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from marshmallow import Schema, ValidationError, fields

from fourcures_bots.errors import LONGEST_REASON
from fourcures_engine.wire import schema as s
from fourcures_engine.wire.inputs import CommandField
from fourcures_engine.wire.suggestions import quoted
from fourcures_storage.clock import now
from fourcures_table.turns import MOST_COMMANDS

from ..bounds import LONGEST_WAIT
from ..entrants.answers import Answer
from ..entrants.decisions import Wish
from .schemas import fields as f
from .schemas.table import moment
from .schemas.views import ViewSchema

LONGEST_ENTRANT_NAME = 40
USUAL_DECISIONS, MOST_DECISIONS = 64, 256
_LONGEST_ID = _LONGEST_TOKEN = 100
_CLOCKS_APART_MS = 60_000
_INVISIBLE_LETTERS = frozenset("\u115f\u1160\u3164\uffa0")


class _Name(s.Text):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        name = unicodedata.normalize("NFC", super()._deserialize(value))
        if not re.fullmatch(r"\w[\w.-]*", name) or _INVISIBLE_LETTERS.intersection(name):
            rule = "letters, digits and _, and after the first also . and -"
            raise ValidationError(f"a name has {rule}, unlike {quoted(name)}")
        return name


class _PastMoment(s.Text):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        with suppress(ValueError, OverflowError):
            at = round(1000 * datetime.fromisoformat(super()._deserialize(value)).timestamp())
            if at <= now() + _CLOCKS_APART_MS:
                return at
        raise ValidationError(f"expected an earlier reply's `now`, not {quoted(value)}")


def secret(description: str, required: bool = False) -> s.Text:
    return s.Text(_LONGEST_TOKEN, description, required)


class EntrantRequestSchema(s.StrictSchema):
    """A bot on your own machine."""

    name = _Name(
        LONGEST_ENTRANT_NAME,
        "Letters, digits and any of `_.-`. With `@` in front, it stands wherever a bot's name can.",
        required=True,
    )
    public = s.Flag("Lists it in `GET /v1/bots`, and lets anybody seat it.")
    invitation = secret("An open competition's; it stands in for the operator's key.")


class NewEntrantSchema(Schema):
    """An entrant and its token."""

    name = f.text("Its name, without `@`.")
    token = f.text("Asks for its decisions, and seats it. It cannot be had again.")


class AnswerSchema(s.StrictSchema):
    """What to do in one game."""

    id = s.Text(_LONGEST_ID, "The decision's.", required=True)
    commands = s.Items(
        CommandField(), 0, MOST_COMMANDS, "Played as a turn; none, to give up.", required=True
    )
    fault = f.optional(
        f.text(
            'With no command, why: it completes "the bot ...". '
            f"Its first {LONGEST_REASON} characters are kept, as one line."
        )
    )


class DecisionsRequestSchema(s.StrictSchema):
    """Answers to earlier decisions, and what to send back."""

    answers = s.Items(s.nested(AnswerSchema), 0, MOST_DECISIONS, "By default, none.")
    wait = s.Seconds(0, LONGEST_WAIT, "Seconds to wait while there is no decision; by default, 0.")
    limit = s.Whole(
        0,
        MOST_DECISIONS,
        f"The most decisions; by default, {USUAL_DECISIONS}. A tournament deals as many games as "
        "that leaves room for, and their clocks all run: ask for no more than you can answer.",
    )
    shows_hand = s.Flag("False keeps your hands hidden from a table of bots; by default, true.")
    connected_at = _PastMoment(
        _LONGEST_ID,
        "The `now` of this connection's first reply. Once a later one has been sent, this "
        "connection is refused, so that a forgotten program answers for no newer one.",
    )


class _UnreadAnswerSchema(AnswerSchema):
    commands = s.Items(fields.Raw(allow_none=True), 0, MOST_COMMANDS, required=True)


class _UnreadAnswers(s.Items):
    """Leaves the commands as JSON, and spares plain answers the schema, which is slow."""

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        if not (type(value) is list and len(value) <= self.most and all(map(_is_plain, value))):
            value = super()._deserialize(value, attr, data, **kwargs)
        return [Answer(**answer) for answer in value]


def _is_plain(answer: Any) -> bool:
    if type(answer) is not dict or len(answer) != 2:
        return False
    given, commands = answer.get("id"), answer.get("commands")
    is_id = type(given) is str and 0 < len(given) <= _LONGEST_ID and given.isprintable()
    return is_id and type(commands) is list and len(commands) <= MOST_COMMANDS


class _UnreadRequestSchema(DecisionsRequestSchema):
    answers = _UnreadAnswers(s.nested(_UnreadAnswerSchema), 0, MOST_DECISIONS)


class DecisionsRequest(NamedTuple):
    answers: list[Answer]
    wait: float
    wish: Wish


_REQUEST = _UnreadRequestSchema()


def load_decisions_request(data: object) -> DecisionsRequest:
    body = s.load(_REQUEST, data)
    wish = Wish(
        body.get("limit", USUAL_DECISIONS), body.get("shows_hand", True), body.get("connected_at")
    )
    return DecisionsRequest(body.get("answers", []), body.get("wait", 0), wish)


class AnswerResultSchema(Schema):
    """What became of an answer."""

    id = f.text("The decision's.")
    status = f.whole(
        "200: it was played. 409 with `stale_decision`: it changed nothing, since that decision is "
        "gone. Any other 409 or 422: it was wrong or late, and cost a safe move or a forfeit. "
        "503: the store was away."
    )
    applied = f.optional(f.whole("With 200: how many of its commands were played."))
    code = f.optional(f.text("Otherwise: a refusal's code, `malformed`, `too_late`, `no_command`."))
    detail = f.optional(f.text("The cause, in English."))
    index = f.optional(f.whole("The command at fault, from 0."))


class DecisionSchema(Schema):
    """A game that waits for you."""

    id = f.text("The same for as long as this decision is offered.")
    view = f.one(ViewSchema, "Your seat's. In a tournament its `id` only tells games apart.")
    planned = f.optional(
        f.many(CommandField(), "The rest of your last list, if nothing has upset it: send it on.")
    )
    deadline = moment("When your time is up.")
    rng_seed = f.whole("Seeds your chance, so that a game can be played again alike.")


class DecisionsSchema(Schema):
    """The answers' results, and the next decisions."""

    name = f.text("The entrant whose token was sent.")
    now = moment("The service's time, which deadlines go by.")
    results = f.many(f.one(AnswerResultSchema), "In the answers' order.")
    decisions = f.many(f.one(DecisionSchema), "One for each game, longest waiting first.")
