"""Views as JSON. Written by hand: a schema takes twenty times as long."""

from collections.abc import Mapping
from typing import Any

from ..core.options import Variant
from ..core.state import Declined, Proposal
from ..core.view import Pile, SeatView, View
from .commands import command_from_reply, command_to_json, commands_for_encoding
from .options import variant_to_json


def view_to_json(view: View) -> dict[str, Any]:
    """A view ready to encode. It holds tuples, and dicts that must not be changed in `legal`."""
    proposal = view.proposal
    return {
        "options": variant_to_json(view.options),
        "status": view.status,
        "loss": view.loss,
        "you": view.you,
        "turn": view.turn,
        "active": view.active,
        "actions_left": view.actions_left,
        "phase": view.phase,
        "waiting_for": view.waiting_for,
        "operations_flight_used": view.operations_flight_used,
        "seats": [
            {
                "role": seat.role,
                "city": seat.city,
                "hand": seat.hand,
                "hand_size": seat.hand_size,
                "stored": seat.stored,
                "hand_open": seat.hand_open,
            }
            for seat in view.seats
        ],
        "cubes": view.cubes,
        "stations": view.stations,
        "supply": view.supply,
        "diseases": view.diseases,
        "outbreaks": view.outbreaks,
        "epidemics_drawn": view.epidemics_drawn,
        "infection_rate": view.infection_rate,
        "quiet_night": view.quiet_night,
        "player_deck_size": view.player_deck_size,
        "player_piles": [{"size": p.size, "epidemics": p.epidemics} for p in view.player_piles],
        "infection_layers": view.infection_layers,
        "player_discard": view.player_discard,
        "infection_discard": view.infection_discard,
        "proposal": proposal
        and {"seat": proposal.seat, "command": command_to_json(proposal.command)},
        "forecast": view.forecast,
        "step": view.step,
        "epidemics_pending": view.epidemics_pending,
        "infections_drawn": view.infections_drawn,
        "spent_events": view.spent_events,
        "passed": view.passed,
        "passed_for_turn": view.passed_for_turn,
        "declined": [
            {"seat": d.seat, "type": d.type, "teammate": d.teammate} for d in view.declined
        ],
        "legal": commands_for_encoding(view.legal),
    }


_COPIED = (
    *("status", "loss", "you", "turn", "active", "actions_left", "phase", "step"),
    *("operations_flight_used", "cubes", "supply", "diseases", "outbreaks", "epidemics_drawn"),
    *("infection_rate", "quiet_night", "player_deck_size", "epidemics_pending", "infections_drawn"),
)
_LISTS = (
    *("waiting_for", "stations", "player_discard", "infection_discard", "spent_events"),
    *("passed", "passed_for_turn"),
)


def view_from_json(data: Mapping[str, Any]) -> View:
    """Reads the game's part of a reply, ignoring fields and commands that are new."""
    options, proposal = data["options"], data["proposal"]
    proposed = command_from_reply(proposal["command"]) if proposal else None
    fields: dict[str, Any] = {name: data[name] for name in _COPIED}
    fields |= {name: tuple(data[name]) for name in _LISTS}
    return View(
        options=Variant(
            options["epidemics"],
            tuple(options["event_cards"]),
            options["hands"],
            options["consent"],
        ),
        seats=tuple(_seat_from_json(seat) for seat in data["seats"]),
        player_piles=tuple(Pile(pile["size"], pile["epidemics"]) for pile in data["player_piles"]),
        infection_layers=tuple(map(tuple, data["infection_layers"])),
        proposal=Proposal(proposal["seat"], proposed) if proposed else None,
        forecast=None if data["forecast"] is None else tuple(data["forecast"]),
        declined=tuple(Declined(d["seat"], d["type"], d["teammate"]) for d in data["declined"]),
        legal=tuple(filter(None, map(command_from_reply, data["legal"]))),
        **fields,
    )


def _seat_from_json(seat: Mapping[str, Any]) -> SeatView:
    hand = None if seat["hand"] is None else tuple(seat["hand"])
    return SeatView(
        seat["role"], seat["city"], hand, seat["hand_size"], seat["stored"], seat["hand_open"]
    )
