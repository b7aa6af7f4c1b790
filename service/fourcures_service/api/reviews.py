"""The routes that review a finished game."""

from contextlib import closing
from typing import Any

from flask import Response

from fourcures_table.state import Table

from ..usecases.sentences import with_reason
from . import examples, tournaments
from .call import Call
from .games import GAME_IN_PATH
from .lean_flask import JsonReply
from .routes import NO_BODY, Reply, Routes
from .schemas import requests, views

routes = Routes("reviews", "Learn where a finished game was won or lost.", GAME_IN_PATH)

_REVIEWING: dict[str, Any] = {
    "query": requests.ReviewQuery,
    "body": NO_BODY,
    "replies": {
        200: Reply(views.ReviewSchema, "The review.", examples.review),
        202: Reply(views.ReviewUnderWaySchema, "Not yet: ask again.", {"progress": 0.4}),
    },
    "errors": {
        409: "`not_over`.",
        503: "Or `review_failed`.",
    },
}


@routes.operation("POST", "/v1/games/<id>/reviews", **_REVIEWING)
def review_game(call: Call) -> Response:
    """Review a finished game.

    It gives the chance of winning turn by turn, split into decisions and luck, and the costliest
    moves. A worker makes it once, however many ask. A short `wait` shows its progress.
    """
    return _review(call, call.id, call.service.tables.load(call.id))


@tournaments.routes.operation("POST", "/v1/tournaments/<id>/games/<int:game>/reviews", **_REVIEWING)
def review_tournament_game(call: Call) -> Response:
    """Review a tournament's game.

    It is as for a hosted game.
    """
    replay = tournaments.replay(call)
    return _review(call, replay.id, replay.table)


def _review(call: Call, game_id: str, table: Table) -> Response:
    reviews, seconds = call.service.reviews, call.query.get("wait", requests.REVIEW_WAIT)
    if reviews.is_new(game_id, table):
        call.admit_hint()
    with closing(call.guard.admit_stream(call.client, int(seconds) + 5)):
        review = reviews.ask(game_id, seconds)
    if "progress" in review:
        return JsonReply(review, 202)
    mistakes = [with_reason(each, "why", call.query.get("text")) for each in review["mistakes"]]
    return JsonReply(review | {"mistakes": mistakes}, 200)
