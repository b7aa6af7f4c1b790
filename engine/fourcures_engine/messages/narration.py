"""Events, in their wire form, as plain sentences. The browser table follows the same steps.

An event's template is `events[key]`, and an event without one is not worth a sentence. Where
`count` is 1, the template `key.one` is preferred. A parameter's name tells how it is written.
"""

from collections.abc import Callable, Mapping, Sequence
from string import Formatter
from typing import Any

from ..core.board import BOARD
from . import catalog

Wire = Mapping[str, Any]

_SEAT_PARAMETERS = frozenset({"seat", "active", "pawn", "giver", "receiver", "holder", "teammates"})
_FREE_TEXT_PARAMETERS = frozenset({"text", "name", "bot"})


def _drawn(event: Wire) -> str | None:
    if not event["count"]:
        return "only_epidemics"
    return "hidden" if event["cards"] is None else None


def _request(event: Wire) -> str:
    command = event["command"]
    if "holder" in command:
        return "event"
    return "move" if "pawn" in command else str(command["type"])


_VARIANTS: dict[str, Callable[[Wire], str | None]] = {
    "move_made": lambda event: event["command"]["type"],
    "pawn_moved": lambda event: event["by"],
    "infection_prevented": lambda event: event["by"],
    "game_lost": lambda event: event["loss"],
    "station_built": lambda event: "moved" if event["replaced"] else None,
    "cubes_removed": lambda event: "automatic" if event["automatic"] else None,
    "event_played": lambda event: "stored" if event["stored"] else None,
    "outbreak_occurred": lambda event: "chain" if event["source"] else None,
    "epidemic_struck": lambda event: None if event["city"] else "empty",
    "infection_card_drawn": lambda event: None if event["city"] else "empty",
    "chat_said": lambda event: "host" if event["seat"] is None else None,
    "game_abandoned": lambda event: "host" if event["seat"] is None else None,
    "cards_drawn": _drawn,
    "consent_requested": _request,
}


def template_key(event: Wire) -> str:
    """`type`, or `type.variant`."""
    kind: str = event["type"]
    variant = _VARIANTS[kind](event) if kind in _VARIANTS else None
    return f"{kind}.{variant}" if variant else kind


def sentence(event: Wire, players: Sequence[str]) -> str | None:
    """`players` is what to call each seat."""
    templates, key = catalog()["events"], template_key(event)
    template = (event.get("count") == 1 and templates.get(f"{key}.one")) or templates.get(key)
    if template is None:
        return None
    command = event.get("command", {})
    # An event card's command bears the card's name.
    values = {"card": command.get("type"), **command, **event}
    names = [name for _, name, _, _ in Formatter().parse(template) if name]
    return template.format_map({name: _written(name, values[name], players) for name in names})


def display_name(identifier: str) -> str:
    """What people call a city, a card, a role or a color."""
    if identifier in BOARD.cities:
        return BOARD.cities[identifier].name
    sections = (catalog()[section] for section in ("cards", "roles", "colors"))
    return next((names[identifier] for names in sections if identifier in names), identifier)


def _written(name: str, value: Any, players: Sequence[str]) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(_written(name, item, players) for item in value) or "none"
    if name in _SEAT_PARAMETERS:
        return players[int(value)]
    is_id = isinstance(value, str) and name not in _FREE_TEXT_PARAMETERS
    return display_name(value) if is_id else str(value)
