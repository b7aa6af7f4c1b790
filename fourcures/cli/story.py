"""A game told in the terminal, from its events."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

from fourcures_bots.bot import Bot
from fourcures_bots.running.decision import ask_or_play_safe
from fourcures_bots.traits import parts_of
from fourcures_engine.core.events import Event, GameStarted
from fourcures_engine.core.options import SeatChoice
from fourcures_engine.core.pieces import EVERYTHING
from fourcures_engine.core.view import View
from fourcures_engine.messages.narration import Wire, display_name, sentence
from fourcures_engine.wire.events import event_to_json
from fourcures_table.loop import Answer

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
        self._players: list[str] = []
        self._explained_turn = 0
        self._reason: tuple[int, str] | None = None
        """The latest move's seat and reason, which is told if the move asks for consent."""

    def ask(self, bot: Bot, view: View, rng_seed: int) -> Answer:
        """The bot's move. Its reason is told for its turn, for a request and for a refusal."""
        answer = ask_or_play_safe(bot, view, rng_seed, view.options.talk != "none")
        (command, *_), given = answer
        reason = given if given is None or isinstance(given, str) else given.text()
        self._reason = (view.you, reason) if reason and view.you is not None else None
        is_action = view.phase == "actions" and command.type != "say"
        if self._reason and is_action and view.turn != self._explained_turn:
            self._explained_turn = view.turn
            self._tell_reason()
        elif command.type == "decline":
            self._tell_reason()
        return answer

    def _tell_reason(self) -> None:
        if self._reason:
            (seat, reason), self._reason = self._reason, None
            say(f"  {self._players[seat]}: {' '.join(reason.split())}", sys.stderr, dim=True)

    def begin(self, set_up: Sequence[Event], seats: Sequence[SeatChoice]) -> None:
        started = set_up[0]
        assert isinstance(started, GameStarted)
        variant = started.variant
        rules = [f"{variant.epidemics} epidemics", f"{variant.hands} hands", *parts_of(variant)]
        rules += ["no talk"] if variant.talk == "none" else []
        heading = f"Seed {started.seed}" if self._viewer == EVERYTHING else "A new game"
        self.line(f"{heading}: {', '.join(rules).replace('_', ' ')}.")
        event = event_to_json(started, self._viewer)
        self.lay_table(event, [seat.name or seat.bot for seat in seats])
        self.tell_all(set_up[1:])

    def lay_table(self, started: Wire, names: Sequence[str | None]) -> None:
        self._players = [display_name(seat["role"]) for seat in started["seats"]]
        for number, (seat, name) in enumerate(zip(started["seats"], names, strict=True)):
            who = self._players[number] + (f" ({name})" if name else "")
            hand = f"{seat['hand_size']} cards" if seat["hand"] is None else _names(seat["hand"])
            place = display_name(seat["city"]) if seat["role"] != "bio_terrorist" else "hiding"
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
            self.tell(event_to_json(event, self._viewer))

    def tell(self, event: Wire) -> None:
        if event["type"] == "consent_requested":
            self._tell_reason()
        text = sentence(event, self._players)
        if event["type"] == "role_changed":
            self._players[event["seat"]] = display_name(event["role"])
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
        if view.status == "lost" and view.winners:
            counts += f" The {self._players[view.winners[0]]} wins."
        self.line(f"\nResult: {result}{cause}. {counts}", bold=True)

    def line(self, text: str, **style: Any) -> None:
        say(text, self.out, **style)


def _names(cards: Sequence[str]) -> str:
    return ", ".join(map(display_name, cards)) or "no cards"
