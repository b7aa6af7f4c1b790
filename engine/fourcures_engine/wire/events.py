"""Events as JSON, for one viewer. Only what is listed here is ever shown."""

from collections.abc import Callable
from typing import Any

from ..core import events as ev
from ..core.pieces import EPIDEMIC
from .commands import command_to_json

PUBLIC_FIELDS: dict[type[ev.Event], tuple[str, ...]] = {
    ev.GameStarted: (
        *("active", "actions_left", "stations", "cubes", "diseases", "outbreaks"),
        *("epidemics_drawn", "player_discard", "infection_discard"),
    ),
    ev.MoveMade: ("seat",),
    ev.PhaseChanged: ("phase", "waiting_for"),
    ev.TurnStarted: ("turn", "seat", "actions_left"),
    ev.ActionSpent: ("actions_left",),
    ev.ActionsEnded: ("seat",),
    ev.PawnMoved: ("pawn", "origin", "to", "by"),
    ev.StationBuilt: ("city", "replaced"),
    ev.CubesRemoved: ("seat", "city", "color", "count", "automatic"),
    ev.CardHandedOver: ("giver", "receiver", "card"),
    ev.CardsDiscarded: ("seat", "cards"),
    ev.CureDiscovered: ("seat", "color"),
    ev.DiseaseEradicated: ("color",),
    ev.EventStored: ("seat", "card"),
    ev.EventPlayed: ("seat", "card", "stored"),
    ev.QuietNightDeclared: (),
    ev.InfectionCardRemoved: ("city",),
    ev.ForecastShown: ("seat", "cards"),
    ev.ForecastArranged: ("order",),
    ev.CardsDrawn: ("seat",),
    ev.EpidemicStruck: ("number", "infection_rate", "city"),
    ev.Intensified: (),
    ev.InfectionCardDrawn: ("city",),
    ev.InfectionSkipped: (),
    ev.CubesPlaced: ("city", "color", "count"),
    ev.InfectionPrevented: ("city", "color", "by"),
    ev.OutbreakOccurred: ("city", "color", "number", "source"),
    ev.WindowPassed: ("seat", "for_turn"),
    ev.ConsentRequested: ("seat", "teammates"),
    ev.ConsentGiven: ("seat",),
    ev.ConsentDeclined: ("seat",),
    ev.HandShown: ("seat", "cards"),
    ev.GameWon: (),
    ev.GameLost: ("loss",),
}


def event_to_json(event: ev.Event, viewer: int | None) -> dict[str, Any]:
    """An event ready to encode, with what the viewer may not know left blank."""
    data: dict[str, Any] = {"type": event.type}
    for name in PUBLIC_FIELDS[type(event)]:
        data[name] = getattr(event, name)
    if screen := _SCREENED_FIELDS.get(type(event)):
        data |= screen(event, viewer)
    return data


def _seats(event: ev.GameStarted, viewer: int | None) -> dict[str, Any]:
    seats = [
        {
            "role": player.role,
            "city": player.city,
            "hand": player.hand if seat == viewer or event.variant.hands == "open" else None,
            "hand_size": len(player.hand),
            "stored": player.stored,
        }
        for seat, player in enumerate(event.seats)
    ]
    return {"seats": seats}


def _drawn_cards(event: ev.CardsDrawn, viewer: int | None) -> dict[str, Any]:
    epidemics = event.cards.count(EPIDEMIC)
    kept = [card for card in event.cards if card != EPIDEMIC]
    visible = event.open or viewer == event.seat
    return {"cards": kept if visible else None, "count": len(kept), "epidemics": epidemics}


def _shuffled_cards(event: ev.Intensified, viewer: int | None) -> dict[str, Any]:
    return {"cities": sorted(event.order)}


def _command(event: ev.MoveMade | ev.ConsentRequested, viewer: int | None) -> dict[str, Any]:
    return {"command": command_to_json(event.command)}


_SCREENED_FIELDS: dict[type[ev.Event], Callable[[Any, int | None], dict[str, Any]]] = {
    ev.GameStarted: _seats,
    ev.CardsDrawn: _drawn_cards,
    ev.Intensified: _shuffled_cards,
    ev.MoveMade: _command,
    ev.ConsentRequested: _command,
}
