"""A game told in the terminal, from its events."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

from fourcures_engine.core.events import Event, GameStarted
from fourcures_engine.core.options import SeatChoice
from fourcures_engine.core.pieces import EVERYTHING
from fourcures_engine.core.view import View
from fourcures_engine.messages.narration import Wire, display_name, sentence
from fourcures_engine.wire.events import event_to_json

from .terminal import say

_STYLES: dict[str, dict[str, Any]] = {
    **{kind: {"fg": "red"} for kind in ("epidemic_struck", "outbreak_occurred", "game_lost")},
    **{kind: {"fg": "green"} for kind in ("cure_discovered", "disease_eradicated", "game_won")},
}
_CONSEQUENCES = frozenset({"cubes_placed", "infection_prevented", "outbreak_occurred"})


class Story:
    def __init__(self) -> None:
        self._out = sys.stdout
        self._players: list[str] = []

    def begin(self, set_up: Sequence[Event], seats: Sequence[SeatChoice]) -> None:
        """Starts a game that is told with nothing hidden."""
        started = set_up[0]
        assert isinstance(started, GameStarted)
        variant = started.variant
        self.line(f"Seed {started.seed}: {variant.epidemics} epidemics, {variant.hands} hands.")
        event = event_to_json(started, EVERYTHING)
        self.lay_table(event, [seat.name or seat.bot for seat in seats])
        self.tell_all(set_up[1:])

    def lay_table(self, started: Wire, names: Sequence[str | None]) -> None:
        self._players = [display_name(seat["role"]) for seat in started["seats"]]
        for number, (seat, name) in enumerate(zip(started["seats"], names, strict=True)):
            who = self._players[number] + (f" ({name})" if name else "")
            hand = f"{seat['hand_size']} cards" if seat["hand"] is None else _names(seat["hand"])
            self.line(f"Seat {number}: {who}, in {display_name(seat['city'])}, holds {hand}.")
        cubes = [
            f"{display_name(city)} {count} {color}"
            for city, here in sorted(started["cubes"].items())
            for color, count in sorted(here.items())
        ]
        self.line(f"Cubes: {', '.join(cubes) or 'none'}.")
        self.tell({"type": "turn_started", "turn": 1, "seat": started["active"]})

    def tell_all(self, events: Iterable[Event]) -> None:
        for event in events:
            self.tell(event_to_json(event, EVERYTHING))

    def tell(self, event: Wire) -> None:
        text = sentence(event, self._players)
        if text and event["type"] == "turn_started":
            self.line(f"\n{text}", bold=True)
        elif text:
            indent = "    " if event["type"] in _CONSEQUENCES else "  "
            # Chat may span lines, and none of them may pass for the game's own.
            text = text.replace("\n", f"\n{indent}> ")
            self.line(indent + text, **_STYLES.get(event["type"], {}))

    def end(self, view: View, status: str | None = None) -> None:
        result = status or view.status
        result = "unfinished" if result == "playing" else result
        cause = f" ({view.loss})" if view.loss else ""
        cures = sum(disease != "active" for disease in view.diseases.values())
        counts = f"Turns: {view.turn}. Cures: {cures}. Outbreaks: {view.outbreaks}."
        self.line(f"\nResult: {result}{cause}. {counts}", bold=True)

    def line(self, text: str, **style: Any) -> None:
        say(text, self._out, **style)


def _names(cards: Sequence[str]) -> str:
    return ", ".join(map(display_name, cards)) or "no cards"
