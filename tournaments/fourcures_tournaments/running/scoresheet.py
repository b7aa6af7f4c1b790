"""What is written down about one game."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import orjson

from fourcures_bots.errors import BotFault
from fourcures_engine.core.state import State
from fourcures_engine.game import dealt, state_of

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


class Scoresheet:
    def __init__(self, plan: Plan, index: int) -> None:
        self._index = index
        self.fixture = plan.fixture(index)
        self.game = dealt(self.fixture.game_options())
        self.clocks = [Clock() for _ in self.fixture.bots]
        self._record = self.game.record()

    def close(self, moves: bytes, seconds: float, fault: BotFault | None) -> Played:
        state, fixture = state_of(self.game), self.fixture
        ending = {"status": "abandoned" if fault else state.status, "loss": state.loss}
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
            "forfeit": fault and self._forfeit(fault),
            "seats": [self._seat(state, seat) for seat in range(len(fixture.bots))],
        }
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
        turns_ago = (state.active - seat) % len(self.clocks)
        return {
            "bot": bot,
            "role": state.roles[seat],
            "turns": len(range(turns_ago, state.turn, len(self.clocks))),
            "moves": clock.moves,
            "seconds": round(clock.seconds, 6),
            # A program's CPU is spent in a process of its own, out of the referee's sight.
            "cpu_seconds": None if bot.startswith("exec:") else round(clock.cpu_seconds, 6),
            "slowest": round(clock.slowest, 6),
        }
