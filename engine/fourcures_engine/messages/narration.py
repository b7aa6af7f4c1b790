"""Events, in their wire form, as plain sentences. The browser table follows the same steps.

An event's template is `events[key]`, and an event without one is not worth a sentence. Where
`count` is 1, the template `key.one` is preferred. A parameter's name tells how it is written.
"""

from collections.abc import Callable, Mapping, Sequence
from string import Formatter
from typing import Any

from . import catalog
from .reasons import Reason

Wire = Mapping[str, Any]

_SEAT_PARAMETERS = frozenset(
    {"seat", "active", "pawn", "giver", "receiver", "holder", "teammate", "teammates"}
)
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
    "terrorist_moved": lambda event: "seen" if event["city"] else None,
    "terrorist_drew": lambda event: "seen" if event["card"] else None,
    "cards_drawn": _drawn,
    "consent_requested": _request,
}


def template_key(event: Wire) -> str:
    """`type`, or `type.variant`."""
    kind: str = event["type"]
    variant = _VARIANTS[kind](event) if kind in _VARIANTS else None
    return f"{kind}.{variant}" if variant else kind


def sentence(event: Wire, players: Sequence[str], language: str = "en") -> str | None:
    """`players` is what to call each seat."""
    templates, key = catalog(language)["events"], template_key(event)
    template = (event.get("count") == 1 and templates.get(f"{key}.one")) or templates.get(key)
    if template is None:
        return None
    command = event.get("command", {})
    # A list's `full_` twin also names the Mutation cards.
    full = {name[5:]: value for name, value in event.items() if name[:5] == "full_" and value}
    # An event card's command bears the card's name.
    values = {"card": command.get("type"), **command, **event, **full}
    return _filled(template, values, players, language)


def chat_text(event: Wire, players: Sequence[str], language: str) -> str:
    """A line of chat, translated if it is a signal or comes from the catalogs."""
    if signal := event.get("signal"):
        key = (
            "treat.teammate"
            if signal["kind"] == "treat" and "teammate" in signal
            else signal["kind"]
        )
        return _filled(catalog(language)["signals"][key], signal, players, language)
    if (message := event.get("message")) and message["key"] in catalog(language)["reasons"]:
        return Reason.from_json(message).text(language)
    return str(event["text"])


def display_name(identifier: str, language: str = "en") -> str:
    """What people call a city, a card, a role or a color."""
    sections = (catalog(language)[section] for section in ("cities", "cards", "roles", "colors"))
    return next((names[identifier] for names in sections if identifier in names), identifier)


def _filled(template: str, values: Wire, players: Sequence[str], language: str) -> str:
    def written(name: str, value: Any) -> str:
        if isinstance(value, list | tuple):
            comma = "、" if language == "ja" else ", "
            return comma.join(written(name, item) for item in value) or "-"
        if name in _SEAT_PARAMETERS:
            return players[int(value)]
        is_id = isinstance(value, str) and name not in _FREE_TEXT_PARAMETERS
        return display_name(value, language) if is_id else str(value)

    names = [name for _, name, _, _ in Formatter().parse(template) if name]
    return template.format_map({name: written(name, values[name]) for name in names})
