"""A game told in the terminal, from its events."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

from fourcures_engine.core.events import Event
from fourcures_engine.core.options import Options
from fourcures_engine.core.pieces import EVERYTHING
from fourcures_engine.core.view import View
from fourcures_engine.messages.narration import Wire, sentence
from fourcures_engine.messages.wording import display_name
from fourcures_table.wire import shown

from .terminal import say

_STYLES: dict[str, dict[str, Any]] = {
    **{kind: {"fg": "red"} for kind in ("epidemic_struck", "outbreak_occurred", "game_lost")},
    **{kind: {"fg": "green"} for kind in ("cure_discovered", "disease_eradicated", "game_won")},
}
_CONSEQUENCES = frozenset({"cubes_placed", "infection_prevented", "outbreak_occurred"})


class Story:
    def __init__(self, viewer: int | None = EVERYTHING) -> None:
        self._viewer = viewer
        self.out = sys.stdout
        self.names: Sequence[str | None] = ()
        """Of each seat's person or bot."""
        self._players: list[str] = []
        self._explained_turn = 0
        self._latest = ""
        """The type of the latest event."""

    def think_aloud(self, view: View, reason: str) -> None:
        """For a bot in a person's seat, whose reasons no table hears: the first of each turn."""
        if view.phase == "actions" and view.turn != self._explained_turn:
            self._explained_turn = view.turn
            self.tell({"type": "reason_given", "seat": view.you, "text": reason})

    def begin(self, options: Options) -> None:
        variant = options.variant
        rules = [f"{variant.epidemics} epidemics", f"{variant.hands} hands", *variant.parts]
        rules += ["no talk"] if variant.talk == "none" else []
        heading = f"Seed {options.seed}" if self._viewer == EVERYTHING else "A new game"
        heading = "At a real table" if variant.draws == "manual" else heading
        self.line(f"{heading}: {', '.join(rules).replace('_', ' ')}.")
        self.names = [seat.name or seat.bot for seat in options.seats]

    def _lay_table(self, started: Wire) -> None:
        self._players = [display_name(seat["role"]) for seat in started["seats"]]
        for number, (seat, name) in enumerate(zip(started["seats"], self.names, strict=True)):
            who = self._players[number] + (f" ({name})" if name else "")
            hand = f"{seat['hand_size']} cards" if seat["hand"] is None else _names(seat["hand"])
            place = display_name(seat["city"]) if seat["city"] else "hiding"
            self.line(f"Seat {number}: {who}, in {place}, holds {hand}.")
        cubes = [
            f"{display_name(city)} {count} {color}"
            for city, here in sorted(started["cubes"].items())
            for color, count in sorted(here.items())
        ]
        self.line(f"Cubes: {', '.join(cubes) or 'none'}.")
        self.tell({"type": "turn_started", "turn": 1, "seat": started["active"]})

    def tell_all(self, events: Iterable[Event]) -> None:
        for event in events:
            self.tell(shown(event, self._viewer))

    def tell(self, event: Wire) -> None:
        if event["type"] == "game_started":
            self._lay_table(event)
        elif event["type"] == "deal_begun":
            self._players = [*map(display_name, event["roles"])]
            self.line(f"The roles: {', '.join(self._players)}.")
        elif self._players:
            self._tell(event)

    def _tell(self, event: Wire) -> None:
        # One undo can take back several moves.
        is_repeated, self._latest = event["type"] == self._latest == "action_undone", event["type"]
        text = None if is_repeated and "card" not in event else sentence(event, self._players)
        if event["type"] == "role_changed":
            self._players[event["seat"]] = display_name(event["role"])
        if text and event["type"] == "turn_started":
            self.line(f"\n{text}", bold=True)
        elif text and event["type"] == "reason_given":
            say(f"  {' '.join(text.split())}", sys.stderr, dim=True)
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
        if view.status == "lost" and view.winners:
            counts += f" The {self._players[view.winners[0]]} wins."
        self.line(f"\nResult: {result}{cause}. {counts}", bold=True)

    def line(self, text: str, **style: Any) -> None:
        say(text, self.out, **style)


def _names(cards: Sequence[str]) -> str:
    return ", ".join(map(display_name, cards)) or "no cards"
