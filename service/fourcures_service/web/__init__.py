"""The browser table: one page of static files, which plays through the public API alone."""

from html import escape
from pathlib import Path

from flask import Blueprint, Response, abort, jsonify, request, send_from_directory

from fourcures_engine import messages
from fourcures_engine.core.picture import marks
from fourcures_storage.ids import is_id

_STATIC = Path(__file__).with_name("static")

# The system's own table can call a script text/plain, which a browser refuses to run as a module.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".woff2": "font/woff2"}

_POLICY = "; ".join(
    [
        "default-src 'none'",
        *(f"{kind}-src 'self'" for kind in ("script", "style", "img", "font", "connect")),
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
        "require-trusted-types-for 'script'",
        "trusted-types 'none'",
    ]
)

messages.include(__file__, "messages/*")
blueprint = Blueprint("web", __name__)


@blueprint.get("/")
@blueprint.get("/games/<id>")
@blueprint.get("/real-table")
@blueprint.get("/tournaments")
@blueprint.get("/tournaments/<id>")
@blueprint.get("/tournaments/<id>/games/<int:game>")
def page(**_: object) -> Response:
    """The script reads the address, and draws the page that belongs there."""
    html = (_STATIC / "index.html").read_text("utf-8").replace('="/', f'="{request.script_root}/')
    if request.path.startswith("/games/") and is_id(game_id := request.path.rpartition("/")[2]):
        html = html.replace("</head>", f"{_preview(game_id)}</head>")
    response = Response(html, headers={"Cache-Control": "no-cache"}, mimetype="text/html")
    response.add_etag()
    response.make_conditional(request)
    return response


def _preview(game_id: str) -> str:
    """What a chat program shows for a game's link: the spectators' picture."""
    scheme = "https" if request.headers.get("X-Forwarded-Proto") == "https" else request.scheme
    about = {
        "og:title": "Four Cures",
        "og:description": messages.catalog()["table"]["headline"],
        "og:image": f"{scheme}://{request.host}{request.script_root}/v1/games/{game_id}/picture.png",
    }
    tags = [f'<meta property="{key}" content="{escape(text)}" />' for key, text in about.items()]
    return "".join(tags) + '<meta name="twitter:card" content="summary_large_image" />'


@blueprint.get("/static/messages/<language>.json")
def catalog(language: str) -> Response:
    if language not in messages.LANGUAGES:
        abort(404)
    response = jsonify(messages.catalog(language))
    response.add_etag()
    response.make_conditional(request)
    return response


@blueprint.get("/static/<any(atlas, pieces):name>.json")
def drawing(name: str) -> Response:
    """The page and the picture share these."""
    return send_from_directory(marks.FOLDER, f"{name}.json")


@blueprint.get("/static/<path:name>")
def asset(name: str) -> Response:
    return send_from_directory(_STATIC, name, mimetype=_MEDIA_TYPES.get(Path(name).suffix))


@blueprint.after_request
def _protect(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    # A game's address is its invitation.
    response.headers["Referrer-Policy"] = "no-referrer"
    return response
