"""Events, in their wire form, as sentences: for the terminal, the API and so the browser.

An event's template is `events[key]`, and an event without one is not worth a sentence.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from . import template
from .wording import Part, Pen, capitalized, joined

Wire = Mapping[str, Any]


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
    "signal_lapsed": lambda event: event["signal"]["kind"],
    "seat_taken": lambda event: "held" if event["held"] else None,
    "rematch_made": lambda event: "host" if event["seat"] is None else None,
    "seat_opened": lambda event: "left" if event["left"] else None,
    "game_abandoned": lambda event: "host" if event["seat"] is None else None,
    "terrorist_moved": lambda event: "seen" if event["city"] else None,
    "terrorist_drew": lambda event: "seen" if event["card"] else None,
    "action_undone": lambda event: "card" if event.get("card") else None,
    "card_named": lambda event: event["purpose"] if event["expected"] else "unexpected",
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
    return joined(parts(event, Pen(language, players.__getitem__))) or None


def parts(event: Wire, pen: Pen) -> list[Part]:
    if (words := _speech(event, pen)) is not None:
        said = (part._replace(said=True) for part in words)
        key = "said.host" if event["seat"] is None else "said"
        return list(pen.message("events", key, {"seat": event["seat"], "text": said}))
    text = template("events", template_key(event), pen.language, event.get("count"))
    command = event.get("command") or event.get("signal") or {}
    # An event card's command bears the card's name.
    return list(pen.fill(text or "", {"card": command.get("type"), **command, **event}))


def signal_words(signal: Wire, pen: Pen) -> Iterator[Part]:
    """As its sender would say it."""
    optional = {"treat": "teammate", "meet": "card"}.get(kind := signal["kind"])
    return pen.message("signals", f"{kind}.{optional}" if optional in signal else kind, signal)


def _speech(event: Wire, pen: Pen) -> Iterator[Part] | None:
    match event["type"]:
        case "signal_given":
            return signal_words(event["signal"], pen)
        case "hint_taken":
            return pen.message("events", "hint_taken", {})
        case "reason_given" | "chat_said":
            # A person's words stay as they are, as does a reason that the catalog has lost.
            if message := event.get("message"):
                with suppress(KeyError):
                    words = list(pen.message("reasons", message["key"], message["params"]))
                    return capitalized(iter(words))
            return iter([Part(event["text"])])
    return None
