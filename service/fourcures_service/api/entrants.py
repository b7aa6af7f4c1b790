"""Routes for bots on their owners' machines."""

from collections.abc import Sequence

from flask import Response

from fourcures_bots.traits import Traits
from fourcures_storage.clock import now
from fourcures_storage.connection import STORE_ERRORS
from fourcures_table.entrant_seats import MARK
from fourcures_table.wire import Json, timestamp

from ..errors import Forbidden, TooMany
from . import entrants_schemas as schemas
from . import examples
from .call import Call
from .routes import Body, Reply, Routes

_IN_PATH = {
    "name": {"description": "The entrant's name.", "schema": {"type": "string"}, "example": "ada"}
}
routes = Routes("entrants", "Play with a bot that runs on your own machine.", _IN_PATH)

SEATING_ERRORS = {
    403: "`entrant_not_public`: an `@entrant` needs its `entrant_token`.",
    429: "Or, `entrant_busy`: an `@entrant` is in as many games as it may be.",
}
_ID = f"{examples.GAME_ID}.0.4"


def decisions() -> Json:
    view = {name: value for name, value in examples.outcome().items() if name != "events"}
    decision = {"id": f"{_ID}2", "view": view, "deadline": "2026-01-01T12:00:20.000Z"}
    return {
        "name": "ada",
        "now": "2026-01-01T12:00:00.000Z",
        "results": [{"id": _ID, "status": 200, "applied": 1}],
        "decisions": [decision | {"rng_seed": 209_347_110_562}],
    }


@routes.operation(
    "POST",
    "/v1/entrants",
    access="creator",
    body=Body(schemas.EntrantRequestSchema, {"For anybody": {"name": "ada", "public": True}}),
    replies={
        201: Reply(
            schemas.NewEntrantSchema,
            "The entrant and its token.",
            {"name": "ada", "token": "entrant1_mfrggzdfmztwq2lknnwg23tpobyxe43u"},
        )
    },
    errors={
        403: "`bad_invitation`.",
        409: "`name_taken`; `competition_closed`: the invitation no longer holds.",
        429: "Or, `too_many_entrants`: the service or the invitation takes no more.",
    },
)
def register_entrant(call: Call) -> Json:
    """Register an entrant.

    Whoever may create a game may, and so may whoever has an open competition's invitation. Then
    ask `POST /v1/decisions` for its games.
    """
    registry, name, public = (
        call.service.registry,
        call.body["name"],
        call.body.get("public", False),
    )
    receipt = retry.receipt("entrants", call.token).hex() if (retry := call.retry) else ""
    if invitation := call.body.get("invitation"):
        entrant = call.service.competitions.register(invitation, name, public, receipt)
    else:
        call.admit_game()
        entrant = registry.register(name, public, receipt)
    return {"name": entrant.name, "token": registry.token_of(entrant)}


@routes.operation(
    "DELETE",
    "/v1/entrants/<name>",
    access="creator",
    replies={204: Reply(None, "The entrant is gone.")},
    errors={
        403: "`operator_only`: the service has no operator's key, and the caller is not local."
    },
)
def remove_entrant(call: Call) -> Response:
    """Remove an entrant.

    The operator may; without a key, that is a client on loopback. Its token stops working and its
    name is free. `heuristic` takes its seats. It leaves the competitions that are running, and
    forfeits the rest of any other tournament.
    """
    try:
        call.require_tournaments()
    except Forbidden:
        detail = "only the operator removes entrants; set FOURCURES_OPERATOR_KEY"
        raise Forbidden("operator_only", detail) from None
    call.service.seating.remove(call.path["name"].removeprefix(MARK))
    return Response(status=204)


@routes.operation(
    "POST",
    "/v1/decisions",
    access="member",
    body=Body(
        schemas.DecisionsRequestSchema,
        {"Answer": {"answers": [{"id": _ID, "commands": [{"type": "drive", "to": "chicago"}]}]}},
        required=False,
        load=schemas.load_decisions_request,
        limit="max_record_bytes",
    ),
    replies={200: Reply(schemas.DecisionsSchema, "Results, and decisions.", decisions)},
    errors={409: "`connection_replaced`: the entrant has since sent a later `connected_at`."},
)
def exchange_decisions(call: Call) -> Json:
    """Answer an entrant's decisions, and get its next ones.

    Send the entrant's token. One request serves all of its games, hosted or in tournaments. Each
    answer is played as a turn, on its own; one that is wrong or late costs a safe move at a table,
    and the game in a tournament. A decision is offered until it is answered, and its id makes an
    answer safe to send again: the `Idempotency-Key` is not looked at.
    """
    given, seconds, wish = call.body
    call.require_wait(seconds)
    desk = call.service.decisions
    entrant = desk.admit(call.token, wish)
    results, offered = desk.exchange(entrant, given, wish)
    if any(result["status"] == 200 for result in results):
        call.guard.reward_move(call.client)
    if seconds and wish.limit and not offered:
        try:
            with call.long_poll("wait_for_decisions", MARK + entrant.name, seconds) as watcher:
                offered = desk.wait(call.token, wish, watcher, seconds)
        except TooMany:
            if not given:  # A refusal must mean that nothing was played.
                raise
    return {"name": entrant.name, "now": timestamp(now()), "results": results, "decisions": offered}


def public_entrants(call: Call) -> list[Json]:
    """None while the store is away: the service's own bots can be listed without it."""
    try:
        entrants = call.service.registry.roll().by_number.values()
    except STORE_ERRORS:
        return []
    about = {"description": "A remote entrant: it plays while its owner keeps it connected."}
    about |= Traits().to_json()
    return [{"name": MARK + each.name} | about for each in entrants if each.public]


def admit_seats(call: Call, bots: Sequence[tuple[str, str | None]]) -> None:
    """Refuses unless the caller may seat the entrants among these bots, given with their paths."""
    seating, is_operator = call.service.seating, call.guard.is_operator(call.token)
    for name in seating.require_seatable(bots, call.json.get("entrant_token"), is_operator):
        seating.require_room(name)
