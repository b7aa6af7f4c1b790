"""Routes by which a seat acts."""

from collections.abc import Sequence

from fourcures_engine.core.commands import Command
from fourcures_engine.wire.commands import command_from_json
from fourcures_table.talk import TALK
from fourcures_table.wire import Json

from ..usecases.sentences import with_reason
from . import examples
from .call import Call, require_short
from .games import GAME_IN_PATH
from .routes import NO_BODY, Body, Reply, Routes
from .schemas import requests, views
from .schemas.commands import COMMAND

routes = Routes("play", "Make moves, and see to the table's own business.", GAME_IN_PATH)

OUTCOME = Reply(views.OutcomeSchema, "Your new view, and the events caused.", examples.outcome)
_SEATS_ONLY = {403: "`seat_required`: the host's token is no seat's."}
_MOVERS_ONLY = {403: f"{_SEATS_ONLY[403]} `hints_off`: then no seat may say `listening`."}
_COMMANDS = {
    "Drive": {"type": "drive", "to": "chicago"},
    "Treat": {"type": "treat", "color": "blue"},
    "Hand a card over": {"type": "give_card", "card": "paris", "seat": 1},
    "Ask for a teammate's event": {"type": "airlift", "pawn": 0, "to": "lima", "holder": 1},
    "Signal": {"type": "say", "kind": "meet", "teammate": 1, "city": "tokyo"},
    "Pass for the turn": {"type": "pass", "until": "turn_end"},
}
_TURNS = {
    "Drive and treat": {"commands": [_COMMANDS["Drive"], _COMMANDS["Treat"]]},
    "A dry run": {"commands": [_COMMANDS["Drive"]], "dry_run": True},
}


@routes.operation(
    "POST",
    "/v1/games/<id>/commands",
    access="member",
    query=requests.ExpectationQuery,
    body=Body(COMMAND, _COMMANDS, load=command_from_json, cached=True),
    replies={200: OUTCOME},
    errors=_MOVERS_ONLY
    | {
        409: "The rules forbid it, and `code` says which (`not_adjacent`, `not_your_decision`...); "
        "or `stale_version`, `not_started`, `seat_has_bot` or `game_over`."
    },
)
def send_command(call: Call) -> Json:
    """Make a move.

    Any entry of your view's `legal` can be sent as it is. Without `expected_version`, the command
    is judged against the latest state. If the reply is lost, send the request again with the same
    `Idempotency-Key`: the move is made once. Any seat, or the host, may send `reveal`.
    """
    expected = call.query.get("expected_version")
    reply = call.service.play.command(call.id, call.token, call.body, expected, call.retry)
    _reward(call, [call.body])
    return reply


@routes.operation(
    "POST",
    "/v1/games/<id>/turns",
    access="member",
    query=requests.ExpectationQuery,
    body=Body(requests.TurnRequestSchema, _TURNS),
    replies={200: Reply(views.TurnOutcomeSchema, "Your view after the list.", examples.turn)},
    errors=_MOVERS_ONLY
    | {409: "As for one command, with the `index` of the first at fault. None has taken effect."},
)
def send_turn(call: Call) -> Json:
    """Make several moves at once, or try them out.

    All take effect or none. The list stops early, without error, where the game next waits for
    somebody else, and after a command that could show a secret: `applied` tells how far it came.
    One undo takes it back.

    A dry run stores nothing. It judges such a command too, but stops before it.
    """
    commands, expected = call.body["commands"], call.query.get("expected_version")
    if call.body.get("dry_run"):
        language = call.query.get("text", "en")
        return call.service.turns.dry_run(call.id, call.token, commands, expected, language)
    reply = call.service.turns.play(call.id, call.token, commands, expected, call.retry)
    _reward(call, commands[: reply["applied"]])
    return reply


@routes.operation(
    "POST",
    "/v1/games/<id>/ways",
    access="member",
    query=requests.WaysQuery,
    body=Body(requests.WaysRequestSchema, {"To Montreal": {"to": "montreal"}}),
    replies={200: Reply(views.WaysSchema, "The ways.", examples.ways)},
    errors=_SEATS_ONLY,
)
def find_ways(call: Call) -> Json:
    """Find ways to a city that take several actions.

    These are the shortest for no card, and up to two shorter ones for one card, if they fit in
    your turn. Each can be sent to `/turns`. A way of one action is in your view's `legal`.
    Asking stores nothing.
    """
    pawn, language = call.body.get("pawn"), call.query.get("text", "en")
    return call.service.turns.ways(call.id, call.token, call.body["to"], pawn, language)


@routes.operation(
    "POST",
    "/v1/games/<id>/undo",
    access="member",
    query=requests.ExpectationQuery,
    body=NO_BODY,
    replies={200: OUTCOME},
    errors=_SEATS_ONLY
    | {
        409: "`nothing_to_undo`, `undo_after_actions`, `undo_after_others`, `undo_after_secret`, "
        "`undo_not_an_action`, `stale_version`, `seat_has_bot`, `too_many_events` or `game_over`."
    },
)
def undo_action(call: Call) -> Json:
    """Take your latest action back.

    The active seat may, as long as no secret could have been shown and no other person has acted
    since: the view's `can_undo` and `why_no_undo` tell. A list that was sent as one turn goes back
    whole, as does consent that a bot or a preference gave. It appends an event for each move, and
    does not reset the clock.

    With manual draws, any seat or the host takes back the latest move or card of a person's, and
    all that bots did since, even once the game is won or lost.
    """
    expected = call.query.get("expected_version")
    reply = call.service.play.undo(call.id, call.token, expected, call.retry)
    if reply["options"]["draws"] == "manual":
        call.service.reviews.forget(call.id)
    return reply


@routes.operation(
    "POST",
    "/v1/games/<id>/chat",
    access="member",
    query=requests.SentencesQuery,
    body=Body(requests.ChatMessageSchema, {"A plan": {"text": "Meet me in Paris?"}}),
    replies={200: OUTCOME},
    errors={409: "`no_talk` or `too_many_events`."},
)
def send_chat(call: Call) -> Json:
    """Say something.

    A seat or the host may. It becomes a `chat_said` event, which spectators see too. It makes no
    view stale and does not reset the clock. After the end, any game takes chat.
    """
    require_short("text", call.body["text"], call.service.settings.max_chat_length)
    return call.service.play.chat(call.id, call.token, call.body["text"], call.retry)


@routes.operation(
    "POST",
    "/v1/games/<id>/abandon",
    access="member",
    query=requests.SentencesQuery,
    body=NO_BODY,
    replies={200: OUTCOME},
    errors={409: "`game_over`."},
)
def abandon_game(call: Call) -> Json:
    """End a game unfinished.

    A seat or the host may. To leave and let the others play on, hand your seat to a bot instead.
    """
    return call.service.play.abandon(call.id, call.token, call.retry)


@routes.operation(
    "POST",
    "/v1/games/<id>/hints",
    access="member",
    query=requests.HintQuery,
    body=Body(requests.HintRequestSchema, {"Ranked": {"alternatives": 3}}, required=False),
    replies={200: Reply(views.HintSchema, "The bot's advice.", examples.hint)},
    errors={
        403: "`hints_off`, or `seat_required`: the host's token is no seat's.",
        409: "`no_decision`: the game does not wait for you. Or `too_many_events`.",
        503: "Or `hint_not_ready`: no worker has the bot ready yet.",
    },
)
def ask_for_hint(call: Call) -> Json:
    """Ask what the strongest bot would do.

    A worker works it out from your view alone. The table is told that you took one, by a
    `hint_taken` event, which makes no view stale. A bot without an estimate gives one alternative
    and no `rating`.
    """
    call.admit_hint()
    hint = call.service.hints.ask(call.id, call.token, call.retry, **call.body)
    for part in (hint, hint.get("rating", {}), *hint.get("alternatives", ())):
        part |= with_reason(part, "message", call.query.get("text"))
    return hint


def _reward(call: Call, commands: Sequence[Command]) -> None:
    """Talk earns no requests, as chat does not."""
    if not any(isinstance(command, TALK) for command in commands):
        call.guard.reward_move(call.client)
