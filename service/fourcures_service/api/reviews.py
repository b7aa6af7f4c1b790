"""The route that reviews a finished game."""

from contextlib import closing

from flask import Response

from ..usecases.sentences import with_reason
from . import examples
from .call import Call
from .games import GAME_IN_PATH
from .lean_flask import JsonReply
from .routes import NO_BODY, Reply, Routes
from .schemas import requests, views

routes = Routes("reviews", "Learn where a finished game was won or lost.", GAME_IN_PATH)


@routes.operation(
    "POST",
    "/v1/games/<id>/reviews",
    query=requests.ReviewQuery,
    body=NO_BODY,
    replies={
        200: Reply(views.ReviewSchema, "The review.", examples.review),
        202: Reply(views.ReviewUnderWaySchema, "Not yet: ask again.", {"progress": 0.4}),
    },
    errors={
        409: "`not_over`, or `cannot_review`: the planner cannot play this game's expansions.",
        503: "Or `review_failed`.",
    },
)
def review_game(call: Call) -> Response:
    """Review a finished game.

    It gives the chance of winning turn by turn, split into decisions and luck, and the costliest
    moves. A worker makes it once, however many ask. A short `wait` shows its progress.
    """
    reviews, seconds = call.service.reviews, call.query.get("wait", requests.REVIEW_WAIT)
    if reviews.is_new(call.id):
        call.admit_hint()
    with closing(call.guard.admit_stream(call.client, int(seconds) + 5)):
        review = reviews.ask(call.id, seconds)
    if "progress" in review:
        return JsonReply(review, 202)
    mistakes = [with_reason(each, "why", call.query.get("text")) for each in review["mistakes"]]
    return JsonReply(review | {"mistakes": mistakes}, 200)
