"""Routes that enter a competition and close it."""

from fourcures_table.wire import Json

from ..competitions.hosting import MOST_ATTEMPTS
from . import competitions_schemas as schemas
from .call import Call
from .routes import NO_BODY, Body, Reply, Routes
from .tournaments import IN_PATH, OFF, hosted, tournament
from .tournaments_schemas import TournamentSchema

routes = Routes("competitions", "Let people enter their own bots.", IN_PATH)

_NOT_OPEN = "`not_open`: the tournament was not started with `open`."
_REQUEST = {
    "invitation": f"{IN_PATH['id']['example']}_onswg4tforzws3thmv4gc3lqnrsxg5lq",
    "entrant_token": "entrant1_mfrggzdfmztwq2lknnwg23tpobyxe43u",
}
_ENTRY = {"entry": 3, "team": "@ada", "remote": True, "attempt": 1, "final": False}
_ENTRY |= {"at": "2026-01-01T12:00:00.000Z", "status": "waiting", "connected": True}
_ENTRY |= {"played": 0, "total": 200, "games": 0, "wins": 0, "win_rate": 0, "low": 0, "high": 1}
_ENTRY |= {"mean_cures": 0, "forfeits": 0, "rank": None, "first_game": None}


@routes.operation(
    "POST",
    "/v1/tournaments/<id>/entries",
    body=Body(schemas.EntryRequestSchema, {"Enter": _REQUEST}),
    replies={201: Reply(schemas.EntrySchema, "The entry, before its first game.", _ENTRY)},
    errors={
        401: "`bad_token`: the `entrant_token` is none.",
        403: "`bad_invitation`.",
        409: f"{_NOT_OPEN} `competition_closed`; `competition_full`; `too_many_entries`: an "
        f"entrant may enter {MOST_ATTEMPTS} times.",
    },
)
def enter_competition(call: Call) -> Json:
    """Enter a competition.

    The entry's games come from `POST /v1/decisions`, and are waited for until you first ask. To try
    new code, enter again: the last entry stops, and the new one takes its place on the leaderboard.
    """
    invitation, token = call.body["invitation"], call.body["entrant_token"]
    return call.service.competitions.enter(hosted(call), invitation, token, call.retry)


@routes.operation(
    "POST",
    "/v1/tournaments/<id>/close",
    access="creator",
    admit=Call.require_tournaments,
    body=NO_BODY,
    replies={200: Reply(TournamentSchema, "The competition.", tournament)},
    errors=OFF | {409: _NOT_OPEN},
)
def close_competition(call: Call) -> Json:
    """Close a competition.

    Whoever may start one may. Every team then plays once more on fresh deals, and those games alone
    decide, so entrants must stay connected. Its `status` is `finished` once they are played. One
    that is closed already stays as it is.
    """
    return call.service.competitions.close(hosted(call))
