"""What is written down about one game."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import compress
from typing import Any, NamedTuple

import orjson

from fourcures_bots.errors import BotFault
from fourcures_engine.core.commands import ShowHand
from fourcures_engine.core.declarations import fields_of
from fourcures_engine.core.events import (
    ActionSpent,
    ConsentRequested,
    Event,
    GameStarted,
    MoveMade,
    TurnStarted,
)
from fourcures_engine.core.sides import PLAYERS
from fourcures_engine.play.record import Record, winners_for_record
from fourcures_engine.rules.state import State
from fourcures_engine.wire.forms import writer
from fourcures_engine.wire.records import record_to_json
from fourcures_table.events import ClockRanOut
from fourcures_table.talk import may_speak

from ..schedule import rival
from ..schedule.manifest import is_remote
from ..schedule.plan import Plan

_write_move = writer(MoveMade, ("seat", "command"))


class Played(NamedTuple):
    """Two lines of JSON. They are kept apart, since counting needs only the first."""

    result: bytes
    record: bytes

    def line(self) -> bytes:
        """The game's line in `games.jsonl`."""
        return b'%b,"record":%b}\n' % (self.result[:-1], self.record)


@dataclass(slots=True)
class Clock:
    """The time that one seat's bot has taken."""

    seconds: float = 0
    cpu_seconds: float = 0
    slowest: float = 0

    def add(self, seconds: float, cpu_seconds: float) -> None:
        self.seconds += seconds
        self.cpu_seconds += cpu_seconds
        if seconds > self.slowest:
            self.slowest = seconds


def has_cpu_time(bot: str) -> bool:
    """A program may spend it in any number of processes, and a remote entrant far away."""
    return not bot.startswith("exec:") and not is_remote(bot)


class Scoresheet:
    """Whoever runs the game keeps the `clocks`. All else is read from its events."""

    def __init__(self, plan: Plan, index: int) -> None:
        self._index, self.fixture = index, plan.fixture(index)
        self.options = self.fixture.game_options()
        self.clocks = [Clock() for _ in self.fixture.bots]

    def close(
        self, state: State, events: Sequence[Event], seconds: float, fault: BotFault | None
    ) -> Played:
        fixture, ending, counts = self.fixture, state.result(), _count(events, state.players)
        if fault:
            assert fault.seat is not None
            ending = ending.forfeited_by(fault.seat)
            counts.decisions[fault.seat] += seconds > 0  # Unless the game was never begun.
        result: dict[str, Any] = {
            "game": self._index + 1,
            "team": fixture.team,
            **fixture.setting.to_json(),
            "deal": fixture.deal,
            "status": ending.status,
            "loss": ending.loss,
            "cures": sum(disease != "active" for disease in state.diseases.values()),
            "outbreaks": state.outbreaks,
            "turns": state.turn,
            "seconds": round(seconds, 6),
            "actions": dict(sorted((+counts.actions).items())),
            "forfeit": fault and self._forfeit(fault),
            "seats": [self._seat(seat, role, counts) for seat, role in enumerate(state.roles)],
        }
        for seat, row in enumerate(result["seats"]):
            if seconds and may_speak(state, seat) and not state.hand_open[seat]:
                row["hidden_hand"] = True
            if counts.stand_ins[seat]:
                row["stand_ins"] = counts.stand_ins[seat]
        if len(ending.sides) > 1:
            result[rival.WON] = ending.winner not in (PLAYERS, None)
        winners = winners_for_record(state)
        record = record_to_json(Record(self.options, (), ending.status, ending.loss, {}, winners))
        record["moves"] = [*map(_write_move, counts.moves)]  # Without a copy of each command.
        return Played(orjson.dumps(result), orjson.dumps(record))

    def _forfeit(self, fault: BotFault) -> dict[str, Any]:
        assert fault.seat is not None
        return {
            "seat": fault.seat,
            "bot": self.fixture.bots[fault.seat],
            "kind": fault.kind,
            "reason": fault.reason,
            "details": fault.details,
        }

    def _seat(self, seat: int, role: str, counts: "_Counts") -> dict[str, Any]:
        clock, bot = self.clocks[seat], self.fixture.bots[seat]
        return {
            "bot": bot,
            "role": role,
            "turns": len(counts.turns[seat]),
            "moves": counts.decisions[seat],
            "seconds": round(clock.seconds, 6),
            "cpu_seconds": round(clock.cpu_seconds, 6) if has_cpu_time(bot) else None,
            "slowest": round(clock.slowest, 6),
        }


@dataclass
class _Counts:
    moves: list[MoveMade] = field(default_factory=list)
    decisions: Counter[int] = field(default_factory=Counter)
    stand_ins: Counter[int] = field(default_factory=Counter)
    turns: defaultdict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    """By seat. A rival's are those in which he has moved."""
    actions: Counter[str] = field(default_factory=Counter)
    """The players', by what they were spent on."""


@cache
def _is_counted(kind: type) -> bool:
    """Most events are not."""
    counted = (MoveMade, ConsentRequested, ClockRanOut)
    return issubclass(kind, counted) or "actions_left" in fields_of(kind)


def _count(events: Sequence[Event], players: Sequence[int]) -> _Counts:
    counts, turn, left, proposed = _Counts(), 1, 0, ""
    kind: str | None = None
    """Of a player's move, until its action has been counted."""
    for event in compress(events, map(_is_counted, map(type, events))):
        if isinstance(event, MoveMade):
            counts.moves.append(event)
            counts.decisions[event.seat] += type(event.command) is not ShowHand
            kind = event.command.type if event.seat in players else None
            if kind is None:
                counts.turns[event.seat].add(turn)
            elif kind == "end_actions":
                counts.actions["unused"] += left
                left = 0
            continue
        left = getattr(event, "actions_left", left)
        if type(event) is ActionSpent and kind:
            counts.actions[proposed if kind == "accept" else kind] += 1
            kind = None
        elif type(event) is ConsentRequested and kind:
            proposed = kind
        elif type(event) is TurnStarted:
            counts.turns[event.seat].add(turn := event.turn)
        elif type(event) is GameStarted:
            counts.turns[event.active].add(turn)
        elif type(event) is ClockRanOut:
            counts.stand_ins[event.seat] += 1
    return counts
