"""Routes that make games, list them, remove them and hand out their records."""

from collections.abc import Sequence
from contextlib import suppress

from flask import Response

from fourcures_engine.core.options import SeatChoice
from fourcures_engine.core.refusals import Malformed
from fourcures_engine.wire.records import RecordSchema
from fourcures_storage.ids import ID_PATTERN
from fourcures_table.wire import Json

from ..errors import Forbidden
from ..tokens import HOST
from ..usecases import removal
from . import examples
from .call import Call, require_short
from .entrants import SEATING_ERRORS, admit_seats
from .long_records import read_record
from .routes import NO_BODY, Body, Reply, Routes, created
from .schemas import requests, views

GAME_IN_PATH = {
    "id": {
        "description": "The game's id.",
        "schema": {"type": "string", "pattern": f"^{ID_PATTERN}$"},
        "example": examples.GAME_ID,
    }
}
routes = Routes("games", "Create a game, find one, and take its record away.", GAME_IN_PATH)

_NEW_GAME = Reply(
    views.NewGameSchema,
    "The spectator's view of the new game, and the host's token.",
    examples.new_game,
    headers={"Location": "The game's route."},
)
_NOT_OVER = {409: "`not_over`: the game is still being played."}
_PUZZLE = {
    "seats": [{"role": "researcher", "city": "manila", "hand": ["manila"]}, {"role": "medic"}],
    "cubes": {"manila": {"red": 3}},
    "infection_deck": ["seoul", "paris", "..."],
}


@routes.operation(
    "POST",
    "/v1/games",
    access="creator",
    admit=Call.require_games,
    body=Body(
        requests.GameRequestSchema,
        {
            "Beside a bot": examples.OPTIONS,
            "By correspondence": {"epidemics": 5, "move_seconds": 86400, "listed": True},
            "From a position": {"position": _PUZZLE},
        },
        required=False,
    ),
    replies={201: _NEW_GAME},
    errors=SEATING_ERRORS
    | {422: "So is a bot that is not on offer, a role chosen twice or an impossible position."},
)
def create_game(call: Call) -> Response:
    """Create a game.

    Play starts when every seat is filled. Creating a game does not seat you: take a seat next.
    """
    _admit_entrants(call, call.body.seats)
    _admit(call, "seats", call.body.seats)
    game = call.service.game_creation.create(call.body, call.token, call.retry)
    return created(call, "games", game)


@routes.operation(
    "GET",
    "/v1/games",
    query=requests.LobbyQuery,
    replies={200: Reply(views.LobbyPageSchema, "A page of the lobby.", examples.lobby_page)},
)
def list_games(call: Call) -> Json:
    """List the lobby's games.

    These are the games that were created with `listed` and are not over. A game must pass
    every filter. One request searches 500 games, so a page may be short or empty and not the last.
    """
    return call.service.views.lobby(**{"after": None, "limit": requests.GAMES_A_PAGE, **call.query})


@routes.operation(
    "DELETE",
    "/v1/games/<id>",
    access="host",
    replies={204: Reply(None, "The game is gone.")},
    errors={403: "`host_required`: the token is a seat's, or the game is a tournament's."},
)
def remove_game(call: Call) -> Response:
    """Remove a game.

    The host or the operator may, at any time. Its events and chat are deleted, its streams close,
    and every route then answers 404, this one too. Its forks are games of their own, and stay.
    """
    service = call.service
    is_operator = call.guard.is_operator(call.token)
    bearer = HOST if is_operator else service.views.bearer(call.id, call.token)
    removal.remove_game(service.tables, call.id, bearer)
    return Response(status=204)


@routes.operation(
    "GET",
    "/v1/games/<id>/record",
    replies={200: Reply(RecordSchema, "The record.", examples.record)},
    errors=_NOT_OVER,
)
def get_record(call: Call) -> Json:
    """Get a finished game's record.

    It holds the seed and every move that stands, so anybody who has the rules can check it.
    """
    return call.service.game_creation.record(call.id)


@routes.operation(
    "POST",
    "/v1/records",
    access="creator",
    admit=Call.require_games,
    body=Body(
        RecordSchema,
        {"One move": examples.record()},
        load=read_record,
        limit="max_record_bytes",
    ),
    replies={201: _NEW_GAME},
    errors={422: "So is an illegal move, which `detail` names by its number, with the reason."},
)
def import_record(call: Call) -> Response:
    """Store a record as a game.

    The record is checked move by move. Its bots' names are labels, and are never loaded. If its
    moves leave the game unfinished, every seat is open.
    """
    _admit(call, "options.seats", call.body.options.seats)
    game = call.service.game_creation.import_record(call.body, call.token, call.retry)
    return created(call, "games", game)


@routes.operation(
    "POST",
    "/v1/games/<id>/forks",
    access="creator",
    admit=Call.require_games,
    body=Body(
        requests.ForkRequestSchema,
        {"After one move": {"move": 1, "seats": [{}, {"bot": "heuristic"}]}},
        required=False,
    ),
    replies={201: _NEW_GAME},
    errors=_NOT_OVER
    | SEATING_ERRORS
    | {
        413: "So are kept moves that an import could not hold.",
        422: "So is a `move` beyond the record's end.",
    },
)
def fork_game(call: Call) -> Response:
    """Play on from any move of a finished game.

    The fork is a new game with the same seed and the record's first moves. Take a seat in it.
    """
    _admit_entrants(call, call.body.seats or ())
    _admit(call, "seats", call.body.seats or ())
    game = call.service.game_creation.fork(call.id, call.body, call.token, call.retry)
    return created(call, "games", game)


@routes.operation(
    "POST",
    "/v1/games/<id>/rematch",
    access="member",
    body=NO_BODY,
    replies={200: Reply(views.RematchSchema, "The new game, and your token.", examples.rematch)},
    errors=_NOT_OVER | {404: "Or `rematch_removed`."},
)
def join_rematch(call: Call) -> Json:
    """Play again.

    The first call deals a new game with the same options, names, bots and preferences, and a new
    seed. Each call gives the caller's own token. A seat is held until its player has called, and
    no clock runs before all have. An entrant that is not public leaves its seat open.
    """

    def may_seat(entrant: str) -> bool:
        with suppress(Malformed, Forbidden):
            admit_seats(call, [("", entrant)])
            return True
        return False

    return call.service.rematches.join(call.id, call.token, call.admit_rematch, may_seat)


def _admit(call: Call, path: str, seats: Sequence[SeatChoice]) -> None:
    call.admit_game()
    for index, seat in enumerate(seats):
        require_short(f"{path}[{index}].name", seat.name, call.service.settings.max_name_length)


def _admit_entrants(call: Call, seats: Sequence[SeatChoice]) -> None:
    admit_seats(call, [(f"seats[{index}].bot", seat.bot) for index, seat in enumerate(seats)])
