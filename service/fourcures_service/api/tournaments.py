"""Routes that start tournaments, follow them and hand out their games."""

from importlib.resources import files

import orjson
from flask import Response

from fourcures_engine.wire.records import RecordSchema
from fourcures_storage.ids import ID_PATTERN
from fourcures_table.wire import Json

from ..usecases.hosted import Hosted
from ..usecases.replays import Replay
from . import examples
from . import tournaments_schemas as schemas
from .call import Call
from .competitions_schemas import TournamentOptionsSchema, load_tournament_request
from .entrants import SEATING_ERRORS
from .lean_flask import JsonReply
from .routes import Body, Reply, Routes, created
from .schemas import requests
from .schemas.events import EventPageSchema
from .schemas.views import ViewSchema

_EXAMPLES = orjson.loads(files(__package__).joinpath("tournaments_examples.json").read_bytes())
IN_PATH = {
    "id": {
        "description": "The tournament's id.",
        "schema": {"type": "string", "pattern": f"^{ID_PATTERN}$"},
        "example": _EXAMPLES["tournament"]["id"],
    },
    "game": {
        "description": "The game's number.",
        "schema": {"type": "integer", "minimum": 1},
        "example": 1,
    },
}
routes = Routes("tournaments", "Find out which bot is better.", IN_PATH)

OFF = {403: "`tournaments_off`: the service has no operator's key, and the caller is not local."}
NOT_YET = {
    404: "Or, `no_such_game`: that game is not counted yet.",
    409: "`not_over`: it has remote entrants, and is still running.",
}
_AHEAD = {422: "Or `no_such_version`: the game did not come that far."}
_REPORT_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:",
    "X-Content-Type-Options": "nosniff",
}


def tournament() -> Json:
    return dict(_EXAMPLES["tournament"])


@routes.operation(
    "POST",
    "/v1/tournaments",
    access="creator",
    admit=Call.require_tournaments,
    body=Body(
        TournamentOptionsSchema,
        {
            "Two bots": {"teams": ["heuristic", "random"], "games": 10},
            "Cross-play in several settings": {
                "teams": ["heuristic", "random"],
                "games": 5,
                "players": [2, 4],
                "hands": "open",
                "cross_play": True,
            },
            "A competition": {"open": True, "teams": ["heuristic"], "games": 10},
        },
        load=load_tournament_request,
    ),
    replies={
        201: Reply(
            schemas.TournamentSchema,
            "The tournament, before its first game.",
            tournament,
            headers={"Location": "The tournament's route."},
        )
    },
    errors={
        403: f"{OFF[403]} {SEATING_ERRORS[403]}",
        422: "So is a bot that is not on offer, or more games than the operator allows.",
        429: "Or, `too_many_tournaments`: as many are running as the operator allows.",
    },
)
def start_tournament(call: Call) -> Response:
    """Start a tournament.

    Its bots are names from `GET /v1/bots`. Workers play it beside the live games, which go first.

    If it is `open`, or a team has an `@entrant`, no two teams share a deal: it takes no `seed`, and
    gives out neither its seed nor a record until it is over.
    """
    call.admit_tournament()
    if call.body.is_competition:
        is_operator = call.guard.is_operator(call.token)
        started = call.service.competitions.start(call.body, is_operator, call.token, call.retry)
    else:
        started = call.service.tournaments.start(call.body.plan, call.token, call.retry)
    return created(call, "tournaments", started)


@routes.operation(
    "GET",
    "/v1/tournaments",
    query=schemas.TournamentsQuery,
    replies={200: Reply(schemas.TournamentPageSchema, "A page of them.", _EXAMPLES["page"])},
)
def list_tournaments(call: Call) -> Json:
    """List tournaments.

    These are the ones that were started over HTTP, newest first.
    """
    limit = call.query.get("limit", schemas.TOURNAMENTS_A_PAGE)
    return call.service.directory.page(call.query.get("after"), limit)


@routes.operation(
    "GET",
    "/v1/tournaments/<id>",
    replies={200: Reply(schemas.TournamentSchema, "The tournament.", tournament)},
)
def get_tournament(call: Call) -> Json:
    """Get a tournament's progress and standings.

    The verdict's error rate holds at the end. To stop as soon as the answer is known, use `sprt`.
    """
    return hosted(call).to_json()


@routes.operation(
    "DELETE",
    "/v1/tournaments/<id>",
    access="creator",
    admit=Call.require_tournaments,
    replies={200: Reply(schemas.TournamentSchema, "The tournament.", tournament)},
    errors=OFF,
)
def cancel_tournament(call: Call) -> Json:
    """Cancel a tournament.

    Whoever may start one may cancel one. The deals played so far are kept, and the last of them
    reach the standings within moments. A tournament that has ended stays as it is.
    """
    return hosted(call).cancel()


@routes.operation(
    "POST",
    "/v1/tournaments/<id>/growth",
    access="creator",
    admit=Call.require_tournaments,
    body=Body(schemas.GrowthSchema, {"More of both": {"games": 20, "teams": ["heuristic+random"]}}),
    replies={
        201: Reply(
            schemas.TournamentSchema,
            "The larger tournament, which has an id of its own.",
            tournament,
            headers={"Location": "Its route."},
        )
    },
    errors=OFF
    | {
        409: "`cannot_grow`: it is not finished, has remote entrants, or its bots have changed.",
        429: "Or, `too_many_tournaments`: as many are running as the operator allows.",
    },
)
def grow_tournament(call: Call) -> Response:
    """Grow a finished tournament.

    This starts a larger one, which takes over the games that were played and plays only what is
    missing. Its `grown` and its report say so, since that is a second look at the results.
    """
    call.admit_tournament()
    grown = call.service.tournaments.grow(hosted(call), call.body, call.token, call.retry)
    return created(call, "tournaments", grown)


@routes.operation(
    "GET",
    "/v1/tournaments/<id>/games",
    query=schemas.TournamentGamesQuery,
    replies={200: Reply(schemas.TournamentGamePageSchema, "A page of them.", _EXAMPLES["games"])},
)
def list_tournament_games(call: Call) -> Json:
    """List a tournament's games.

    These are the games that the standings count. With a filter, a page may be short or empty and
    still have a `next`, since one request looks at no more than 2,000 games.
    """
    after, limit = call.query.get("after", 0), call.query.get("limit", schemas.GAMES_A_PAGE)
    wanted = {name: value for name, value in call.query.items() if name not in ("after", "limit")}
    return hosted(call).games(after, limit, wanted)


@routes.operation(
    "GET",
    "/v1/tournaments/<id>/games/<int:game>",
    query=requests.ReplayQuery,
    replies={200: Reply(ViewSchema, "A spectator's view.", examples.view)},
    errors=NOT_YET | _AHEAD,
)
def get_tournament_game(call: Call) -> Json:
    """Watch a tournament's game.

    It is played again from its record, so nothing is stored. Its `id` is no hosted game's.
    """
    return replay(call).view(call.query.get("at"), call.query.get("reveal", False))


@routes.operation(
    "GET",
    "/v1/tournaments/<id>/games/<int:game>/events",
    query=requests.EventsQuery,
    replies={200: Reply(EventPageSchema, "A page of events.", examples.event_page)},
    errors=NOT_YET | _AHEAD,
)
def list_tournament_game_events(call: Call) -> Response:
    """List the events of a tournament's game.

    They are as a hosted game's, except that a record holds no times: each `at` is 1970's start.
    """
    after, limit = call.query.get("after", 0), call.query.get("limit", requests.EVENTS_A_PAGE)
    reveal, language = call.query.get("reveal", False), call.query.get("text")
    return JsonReply(replay(call).events(after, limit, reveal, language))


@routes.operation(
    "GET",
    "/v1/tournaments/<id>/games/<int:game>/record",
    replies={200: Reply(RecordSchema, "The record.", examples.record)},
    errors=NOT_YET,
)
def get_tournament_record(call: Call) -> Json:
    """Get the record of a tournament's game.

    A forfeited game's status is `abandoned`.
    """
    return hosted(call).record(call.path["game"])


@routes.operation(
    "GET",
    "/v1/tournaments/<id>/report",
    query=schemas.ReportQuery,
    replies={200: Reply(None, "The report.", "<!doctype html>...", "text/html")},
    errors={409: "`no_standings`: not every team has played a deal yet."},
)
def get_tournament_report(call: Call) -> Response:
    """Get a tournament's report.

    It is one page of HTML with charts, and needs no other file.
    """
    page = hosted(call).report(call.query.get("lang", "en"))
    return Response(page, headers=_REPORT_HEADERS, content_type="text/html; charset=utf-8")


def hosted(call: Call) -> Hosted:
    return call.service.directory.get(call.id)


def replay(call: Call) -> Replay:
    return Replay(call.service.directory, call.id, call.path["game"])
