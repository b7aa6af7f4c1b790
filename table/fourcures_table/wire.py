"""Tables and their events as JSON, for one viewer: only what is named here, or as `public`."""

from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

import orjson

from fourcures_engine.core.commands import Reveal
from fourcures_engine.core.events import Event
from fourcures_engine.core.options import Options
from fourcures_engine.core.pieces import EVERYTHING
from fourcures_engine.core.view import View
from fourcures_engine.play.undealt import undealt
from fourcures_engine.play.viewing import view
from fourcures_engine.rules.hands import exposed_cards
from fourcures_engine.wire import events as game_events
from fourcures_engine.wire.commands import command_to_json
from fourcures_engine.wire.records import maker_to_json
from fourcures_engine.wire.views import variant_to_json, view_to_json

from . import events as ev
from .state import Seat, Table
from .undo import obstacle

Json = dict[str, Any]


def table_to_json(
    game_id: str, table: Table, viewer: int | None, at_rest: bool = True, for_bot: bool = False
) -> Json:
    """The protocol's view. In the midst of one request's events, nothing is legal."""
    data: Json = {"id": game_id, "version": table.version, "status": None}
    data |= view_to_json(view(table.game, viewer) if table.game else _in_lobby(table, viewer))
    data["status"], data["options"] = table.status, _options(table.options)
    playing, is_over = data["status"] == "playing", table.is_over
    for seat, shown in zip(table.seats, data["seats"], strict=True):
        shown["open"], shown["name"], shown["bot"] = (
            not is_over and seat.is_open,
            seat.name,
            seat.bot,
        )
        if seat.held and not is_over:
            shown["held"] = True
        shown["preferences"] = {"windows": seat.windows, "consent": seat.consent}
        if seat.watch_seconds:
            shown["preferences"]["watch_seconds"] = seat.watch_seconds
    if not playing:
        data |= {"phase": None, "waiting_for": (), "proposal": None, "forecast": None}
    data["can_undo"], data["why_no_undo"] = False, None
    you = data["you"]
    plays = playing and at_rest and you is not None and table.seats[you].bot is None
    if plays or (at_rest and table.is_manual and table.game and not table.abandoned):
        data["why_no_undo"] = obstacle(table, you)
        data["can_undo"] = data["why_no_undo"] is None
    if plays and table.game and (exposed := exposed_cards(table.game, you)):
        data["exposed"] = [{"seat": seat, "cards": cards} for seat, cards in exposed.items()]
    if not (plays or for_bot):
        data["legal"] = ()
    if data["options"]["draws"] == "manual":
        _with_manual_draws(data, table, at_rest)
    has_clock = playing and not data["reveal"]
    data["deadline"] = timestamp(table.deadline) if has_clock and table.deadline else None
    data["moves"], data["rematch"] = table.recorded_moves, table.rematch
    return data


def _with_manual_draws(data: Json, table: Table, at_rest: bool) -> None:
    if not table.is_manual:  # A fork has reshuffled it.
        data["options"]["draws"] = "seeded"
    elif not table.awaits_card:
        data["reveal"] = None
    elif at_rest and data["you"] is not None:
        data["legal"] = [command_to_json(Reveal(card)) for card in data["reveal"]["expected"]]


def summary_to_json(game_id: str, table: Table) -> Json:
    """A game as the lobby shows it."""
    return {
        "id": game_id,
        "version": table.version,
        "status": table.status,
        "created_at": timestamp(table.created_at),
        "options": _options(table.options),
        "turn": table.game.turn if table.game else 0,
        "seats": [
            _occupant(table, seat) | {"role": role}
            for seat, (_, role) in zip(table.seats, table.cast.seats, strict=True)
        ],
    }


def event_to_json(version: int, event: Event, viewer: int | None, at: int) -> Json:
    return {"version": version, "type": None, "at": timestamp(at), **shown(event, viewer)}


def shown(event: Event, viewer: int | None) -> Json:
    data = game_events.event_to_json(event, viewer)
    if not isinstance(event, ev.TableEvent):
        return data
    if isinstance(event, ev.GameCreated):
        data["options"] = _options(event.options)
        if event.stand_ins:
            data["stand_ins"] = [
                {"move": n} | maker_to_json(by) for n, by in event.stand_ins.items()
            ]
    elif isinstance(event, ev.ClockSet):
        data["deadline"] = timestamp(event.deadline)
    elif isinstance(event, ev.ReasonGiven):
        data |= {"text": event.english, "message": event.message and orjson.loads(event.message)}
    return data


@lru_cache(maxsize=256)
def timestamp(milliseconds: int) -> str:
    moment = datetime.fromtimestamp(milliseconds // 1000, UTC).isoformat()
    return f"{moment[:19]}.{milliseconds % 1000:03d}Z"


def _in_lobby(table: Table, viewer: int | None) -> View:
    return undealt(table.options, None if viewer == EVERYTHING else viewer)


_variant = lru_cache(maxsize=256)(variant_to_json)


def _options(options: Options) -> Json:
    return _variant(options.variant) | {
        "seats": [{"role": s.role, "bot": s.bot, "name": s.name} for s in options.seats],
        "move_seconds": options.move_seconds,
        "bot_seconds": options.bot_seconds,
        "listed": options.listed,
        "hints": options.hints,
        "slow": options.slow,
    }


def _occupant(table: Table, seat: Seat) -> Json:
    return {"open": seat.is_open and not table.is_over, "name": seat.name, "bot": seat.bot}
