"""Routes that show a game as a picture."""

from flask import Response, request

from fourcures_engine.core.picture.view import view_svg
from fourcures_engine.wire.views import view_from_json

from .call import Call
from .games import GAME_IN_PATH
from .operations import BYTES
from .routes import Reply, Routes
from .schemas import requests

routes = Routes("pictures", "The board, for a chat window or a link's preview.", GAME_IN_PATH)

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'",
    "X-Content-Type-Options": "nosniff",
}
_AHEAD = {422: "Or `no_such_version`: the game has not come that far."}


@routes.operation(
    "GET",
    "/v1/games/<id>/picture.svg",
    access="viewer",
    query=requests.PictureQuery,
    replies={200: Reply(None, "The picture.", "<svg>...</svg>", "image/svg+xml")},
    errors=_AHEAD,
)
def get_svg(call: Call) -> Response:
    """Get your view as an SVG.

    It has the map, the tracks, the hands that you may see, and the lab. It is 1,280 pixels wide,
    and its height follows from the game's options.
    """
    return _picture(_svg(call), "image/svg+xml")


@routes.operation(
    "GET",
    "/v1/games/<id>/picture.png",
    access="viewer",
    query=requests.PictureQuery,
    replies={200: Reply(None, "The picture.", "(bytes)", "image/png")},
    errors=_AHEAD | {429: "Or `too_many_pictures`.", 503: "Or `pictures_busy`."},
)
def get_png(call: Call) -> Response:
    """Get your view as a PNG.

    It is the same picture as the SVG.
    """
    png = call.service.pictures.png(_svg(call), call.client, call.admit_picture)
    return _picture(png, "image/png")


def _svg(call: Call) -> bytes:
    view = call.service.views.view(call.id, call.token, call.query.get("at"))
    names = [seat["name"] for seat in view["seats"]]
    return view_svg(view_from_json(view), call.query.get("text", "en"), names).encode()


def _picture(picture: bytes, media_type: str) -> Response:
    media_type = request.accept_mimetypes.best_match([media_type, BYTES], media_type)
    return Response(picture, headers=_HEADERS, mimetype=media_type)
