"""Routes that show a game: its view, its events, and both as they happen."""

from contextlib import ExitStack, closing
from functools import lru_cache

from flask import Response
from werkzeug.datastructures import MIMEAccept
from werkzeug.http import parse_accept_header

from fourcures_engine.core.refusals import Malformed
from fourcures_engine.core.text.view import view_text
from fourcures_engine.play.rules_text import rules_text
from fourcures_engine.wire.views import view_from_json
from fourcures_storage.clock import now
from fourcures_table.wire import Json, table_to_json, timestamp

from .. import metrics
from ..live.frames import frames
from ..live.polls import wait_for_version
from ..live.streams import EventStream
from ..usecases import access
from ..usecases.catching_up import news_for
from ..usecases.sentences import worded
from ..usecases.views import require_version
from . import examples
from .call import Call
from .games import GAME_IN_PATH
from .parsing import parse_value
from .routes import Reply, Routes
from .schemas import requests, views
from .schemas.events import EVENT, EventPageSchema

routes = Routes("watch", "Follow a game, from a seat or as a spectator.", GAME_IN_PATH)

_AHEAD = {
    409: "`not_over`: only a finished game takes `reveal`.",
    422: "Or `no_such_version`: the game has not come that far.",
}
_LAST_EVENT = requests.version(0)
_LAST_EVENT_ID = {
    "name": "Last-Event-ID",
    "in": "header",
    "description": "The `id` of the last event that you got. It overrules `after`.",
    "schema": {"type": "string", "pattern": "^[0-9]{0,9}$"},
    "example": "4",
}
_VIEW_TYPES = ("application/json", "text/plain")
_TEXT_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
# The second keeps nginx from holding events back.
_STREAM_HEADERS = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}


@routes.operation(
    "GET",
    "/v1/games/<id>",
    access="viewer",
    query=requests.ViewQuery,
    replies={200: Reply(views.ViewSchema, "The view.", examples.view)},
    errors=_AHEAD,
)
def get_game(call: Call) -> Json | Response:
    """Get your view of a game.

    Without a seat's token it is a spectator's. With `after` and `wait` this is a long poll: the
    reply comes as soon as the version passes `after`, and else when the time is up, the game is
    over or the service shuts down. Compare its `version` with yours.

    With `Accept: text/plain` it is the game in plain words: what was done and said since your
    last decision, how things stand, and the legal commands, grouped.
    """
    view = _awaited_view(call)
    if not _prefers_text(call.environ.get("HTTP_ACCEPT", "")):
        return view
    language, names = call.query.get("text", "en"), [seat["name"] for seat in view["seats"]]
    news = news_for(call.service.tables, view, language)
    text = view_text(view_from_json(view), language, names, news)
    return Response(
        f"version {view['version']}\n{text}", headers=_TEXT_HEADERS, mimetype="text/plain"
    )


@lru_cache(maxsize=256)
def _prefers_text(accept: str) -> bool:
    """werkzeug would match parameters too, and all of ours is UTF-8."""
    types = ((kind.partition(";")[0], quality) for kind, quality in parse_accept_header(accept))
    return MIMEAccept(types).best_match(_VIEW_TYPES) == "text/plain"


def _awaited_view(call: Call) -> Json:
    query, service = call.query, call.service
    if "at" in query and ("after" in query or "wait" in query):
        raise Malformed([("at", "the past cannot be waited for; leave out after and wait")])
    if "at" in query or query.get("reveal"):
        return service.views.view(call.id, call.token, query.get("at"), query.get("reveal", False))
    call.require_wait(seconds := query.get("wait", 0))
    table, bearer = service.tables.load(call.id), service.views.bearer(call.id, call.token)
    access.viewer(table, bearer)
    after = query.get("after", 0)
    require_version(table, "after", after, least=0)
    if seconds and after == table.version and not table.is_over:
        with call.long_poll("wait_for_game", call.id, seconds) as watcher:
            table = wait_for_version(service.tables, watcher, after, seconds)
    return table_to_json(call.id, table, access.viewer(table, bearer))


@routes.operation(
    "GET",
    "/v1/games/<id>/events",
    access="viewer",
    query=requests.EventsQuery,
    replies={200: Reply(EventPageSchema, "A page of events.", examples.event_page)},
    errors=_AHEAD,
)
def list_events(call: Call) -> Json:
    """List a game's events.

    Versions run from 1 without a gap. Send each page's `next` as the following page's `after`.
    """
    after, limit = call.query.get("after", 0), call.query.get("limit", requests.EVENTS_A_PAGE)
    reveal = call.query.get("reveal", False)
    return call.service.views.events(call.id, call.token, after, limit, reveal)


@routes.operation(
    "GET",
    "/v1/games/<id>/stream",
    access="viewer",
    query=requests.StreamQuery,
    headers=(_LAST_EVENT_ID,),
    replies={
        200: Reply(EVENT, "The stream.", examples.event_stream, "text/event-stream"),
        204: Reply(None, "The game is over and you have all its events. Do not reconnect."),
    },
    errors=_AHEAD,
)
def stream_events(call: Call) -> Response:
    """Follow a game's events as they happen.

    These are Server-Sent Events. Each has its version as `id`, and an `Event` as JSON in one
    `data` line. A comment line comes at least every 10 seconds by default: take a longer silence
    for a dead connection.

    The stream closes after the game's last event, when the service shuts down, and when your token
    is revoked. Whyever it ended, connect again with `Last-Event-ID`: you get each later event
    once, or 204. A browser's `EventSource` cannot send a token; a seat reads it with `fetch`.
    """
    service, after = call.service, call.query.get("after", 0)
    name = "after"
    if last_event := call.environ.get("HTTP_LAST_EVENT_ID"):
        name = "Last-Event-ID"
        after = parse_value(name, last_event, _LAST_EVENT)
    table, bearer = service.tables.load(call.id), service.views.bearer(call.id, call.token)
    reveal = call.query.get("reveal", False)
    access.viewer_or_all(table, bearer, reveal)
    require_version(table, name, after, least=0)
    if table.is_over and after == table.version:
        return Response(status=204)
    if reveal:
        page = service.views.events(call.id, call.token, after, table.version, reveal)
        text = frames(worded(page["events"], call.query.get("text"), table))
        return Response(text, headers=_STREAM_HEADERS, mimetype="text/event-stream")
    with ExitStack() as held:
        lease_seconds = 3 * service.settings.heartbeat_seconds
        place = held.enter_context(closing(call.guard.admit_stream(call.client, lease_seconds)))
        held.enter_context(metrics.open_streams.track_inprogress())
        watcher = held.enter_context(closing(call.hub.watch([call.id], call.environ)))
        language = call.query.get("text")
        beat, renew = service.settings.heartbeat_seconds, lambda: place.hold(lease_seconds)
        stream = EventStream(service.tables, beat, watcher, bearer, table, after, renew, language)
        response = Response(stream, headers=_STREAM_HEADERS, mimetype="text/event-stream")
        response.call_on_close(held.pop_all().close)
    return response


@routes.operation(
    "GET", "/v1/time", replies={200: Reply(views.TimeSchema, "The time.", examples.time)}
)
def get_time(call: Call) -> Json:
    """Get the service's time.

    Deadlines are on this clock, which a device's own may be minutes away from.
    """
    return {"now": timestamp(now())}


@routes.operation(
    "GET",
    "/v1/rules",
    query=requests.RulesQuery,
    replies={200: Reply(None, "The rules.", "Cure all four diseases...", "text/plain")},
)
def get_rules(call: Call) -> Response:
    """Get the rules as one short text.

    With a view as text and a dry run, it is all that a language model needs to play.
    """
    text = rules_text(call.query.get("text", "en"), call.query.get("expansions", False))
    return Response(text, mimetype="text/plain")
