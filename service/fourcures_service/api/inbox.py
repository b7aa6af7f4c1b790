"""The route that follows many games at once."""

from functools import lru_cache
from typing import Any

from marshmallow import Schema, fields

from fourcures_engine.wire import schema as s
from fourcures_table.wire import Json

from .. import logs
from ..bounds import LONGEST_WAIT
from ..live.inbox import MOST_GAMES, Inbox, Wish
from . import examples
from .call import Call
from .problems import problem_to_json
from .routes import Body, Reply, Routes
from .schemas import fields as f
from .schemas import requests
from .schemas import vocabularies as words
from .schemas.events import EVENT
from .schemas.replies import ProblemSchema
from .schemas.table import moment

routes = Routes("inbox", "Follow many games with one request.")


class FollowedGameSchema(s.StrictSchema):
    """A game, and how far you have followed it."""

    id = s.Text(200, "The game.", required=True)
    after = requests.version(0, "The last version that you have; 0 for none.")
    token = s.Text(200, "A seat's or the host's; without one, you are a spectator.")


class _Recurring(fields.Nested):
    """All but a few of an inbox's games were in the last one, and marshmallow takes long."""

    def deserialize(self, value: Any, *_: Any, **__: Any) -> Wish:
        try:
            return self._load_once(**value)
        except TypeError:  # It is no object, or it holds one.
            return Wish(**super().deserialize(value))

    @lru_cache(maxsize=20_000, typed=True)  # noqa: B019 (The field lives as long as the process.)
    def _load_once(self, /, **value: Any) -> Wish:
        return Wish(**super().deserialize(value))


class InboxRequestSchema(s.StrictSchema):
    """The games to hear of."""

    games = s.Items(
        _Recurring(FollowedGameSchema), 0, MOST_GAMES, "Once for each token.", required=True
    )
    wait = s.Seconds(0, LONGEST_WAIT, "Seconds to wait for news; by default, 0.")
    events = s.Flag("With false, each game's `events` is empty.")


class GameNewsSchema(Schema):
    """What is new in a game. It has either `problem`, or all of `version` to `events`."""

    id = f.text("The game.")
    version = f.optional(f.whole("Your next `after`: the game's version, unless there is `more`."))
    status = f.optional(f.word(words.STATUS))
    you = f.optional(f.or_null(f.whole("Your seat; null for the host and for spectators.")))
    waiting_for = f.optional(f.many(f.whole(), "The seats that have a decision to make."))
    deadline = f.optional(f.or_null(moment("When the clock runs out; null without one.")))
    events = f.optional(f.many(f.UnionField(EVENT), "Those after `after`, up to `version`."))
    more = f.optional(f.flag("True if further events did not fit, so ask again; else absent."))
    problem = f.optional(f.one(ProblemSchema, "The game is gone, or your token or `after` wrong."))


class InboxSchema(Schema):
    """The games that have news."""

    games = f.many(f.one(GameNewsSchema), "None if the time ran out.")


@routes.operation(
    "POST",
    "/v1/inbox",
    query=requests.SentencesQuery,
    body=Body(
        InboxRequestSchema,
        {"One game": {"games": [{"id": examples.GAME_ID, "after": 3}]}},
        limit="max_record_bytes",
    ),
    replies={200: Reply(InboxSchema, "The news.", examples.inbox)},
)
def read_inbox(call: Call) -> Json:
    """Wait for news in any of many games.

    The reply has the games whose version is past your `after`, and comes as soon as there is one.
    A game that is over still has news: chat, and its rematch. A game with a `problem` spoils no
    other, but is news every time, so drop it. The request stores nothing, and counts as one stream.
    """
    call.require_wait(seconds := call.body.get("wait", 0))
    service, wishes, language = call.service, call.body["games"], call.query.get("text")
    inbox = Inbox(service.tables, service.views, wishes, call.body.get("events", True), language)
    if not seconds:
        return {"games": [*map(_to_json, inbox.look(inbox.wishes))]}
    with call.long_poll("wait_for_inbox", set(inbox.wishes), seconds) as watcher:
        return {"games": [*map(_to_json, inbox.wait(watcher, seconds))]}


def _to_json(news: Json) -> Json:
    if (error := news.get("problem")) is None:
        return news
    more = error.extra | {"request_id": logs.request_id.get()}
    return news | {"problem": problem_to_json(error.status, error.code, error.detail, **more)}
