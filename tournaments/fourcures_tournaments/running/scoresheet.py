"""What is written down about one game."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import orjson

from fourcures_bots.errors import BotFault
from fourcures_engine.core.commands import Command
from fourcures_engine.core.events import ActionSpent, ConsentRequested
from fourcures_engine.game import dealt, make_move, state_of
from fourcures_engine.rules.state import State
from fourcures_engine.wire.commands import command_from_json

from ..schedule.manifest import is_remote
from ..schedule.plan import Plan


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

    moves: int = 0
    seconds: float = 0
    cpu_seconds: float = 0
    slowest: float = 0

    def add(self, seconds: float, cpu_seconds: float) -> None:
        self.moves += 1
        self.seconds += seconds
        self.cpu_seconds += cpu_seconds
        if seconds > self.slowest:
            self.slowest = seconds


def has_cpu_time(bot: str) -> bool:
    """A program may spend it in any number of processes, and a remote entrant far away."""
    return not bot.startswith("exec:") and not is_remote(bot)


class Scoresheet:
    def __init__(self, plan: Plan, index: int) -> None:
        self._index = index
        self.fixture = plan.fixture(index)
        self.game = dealt(self.fixture.game_options())
        self.clocks = [Clock() for _ in self.fixture.bots]
        self._record = self.game.record()
        self._actions: defaultdict[str, int] = defaultdict(int)
        self._proposed, self._first = "", state_of(self.game).active

    def play(self, seat: int, command: Command | Mapping[str, Any]) -> None:
        """Makes a move, and counts what the team spends its actions on."""
        if not isinstance(command, Command):
            command = command_from_json(command)
        kind = command.type
        left = state_of(self.game).actions_left if kind == "end_actions" else 0
        events = make_move(self.game, seat, command)
        if seat == self.fixture.setting.terrorist_seat:
            return
        if left:
            self._actions["unused"] += left
        for event in events:
            if type(event) is ActionSpent:
                self._actions[self._proposed if kind == "accept" else kind] += 1
                break
            if type(event) is ConsentRequested:
                self._proposed = kind

    def close(self, moves: bytes, seconds: float, fault: BotFault | None) -> Played:
        state, fixture = state_of(self.game), self.fixture
        ending: dict[str, Any] = {
            "status": "abandoned" if fault else state.status,
            "loss": state.loss,
        }
        result = {
            "game": self._index + 1,
            "team": fixture.team,
            **fixture.setting.to_json(),
            "deal": fixture.deal,
            **ending,
            "cures": sum(disease != "active" for disease in state.diseases.values()),
            "outbreaks": state.outbreaks,
            "turns": state.turn,
            "seconds": round(seconds, 6),
            "actions": dict(sorted(self._actions.items())),
            "forfeit": fault and self._forfeit(fault),
            "seats": [self._seat(state, seat) for seat in range(len(fixture.bots))],
        }
        if (rival := fixture.setting.terrorist_seat) is not None:
            winners = list(state.winners or ())
            ending |= {} if fault else {"winners": winners}
            result["terrorist_won"] = fault.seat != rival if fault else rival in winners
        record = self._record | {"moves": orjson.Fragment(moves)} | ending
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

    def _seat(self, state: State, seat: int) -> dict[str, Any]:
        clock, bot = self.clocks[seat], self.fixture.bots[seat]
        if seat in (players := list(state.players)):
            first_turn = (players.index(seat) - players.index(self._first)) % len(players)
            turns = len(range(first_turn, state.turn, len(players)))
        else:  # The Bio-Terrorist has one after each of the players'.
            turns = state.turn - (state.active != seat)
        return {
            "bot": bot,
            "role": state.roles[seat],
            "turns": turns,
            "moves": clock.moves,
            "seconds": round(clock.seconds, 6),
            "cpu_seconds": round(clock.cpu_seconds, 6) if has_cpu_time(bot) else None,
            "slowest": round(clock.slowest, 6),
        }
