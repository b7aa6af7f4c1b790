"""The game in progress, in memory that the referee shares with its watcher.

When a bot takes the referee's process down with it, this is what is left of the game.
"""

import mmap
import struct
from typing import NamedTuple

import orjson

from fourcures_engine.core.commands import Command
from fourcures_engine.core.pieces import MOST_SEATS
from fourcures_engine.wire.commands import command_to_json

from .scoresheet import Clock

SIZE = 1 << 20
_MOST_REMEMBERED = 5000
_MARK, _CLOCK = struct.Struct("qqqqddd"), struct.Struct("qddd")
_MOVES_START = _MARK.size + MOST_SEATS * _CLOCK.size
_NO_TIME = bytes(MOST_SEATS * _CLOCK.size)


class Mark(NamedTuple):
    """The move being asked for."""

    game: int
    seat: int
    end: int
    """Where the earlier moves end."""
    is_external: bool
    """Whether the bot has a process of its own, which the referee holds to its time."""
    game_began: float
    move_began: float
    """By `monotonic`, which all processes share."""
    cpu_before: float


class Journal:
    def __init__(self, descriptor: int) -> None:
        self._memory = mmap.mmap(descriptor, SIZE)
        self._game, self._began = -1, 0.0
        self._encoded: dict[int, tuple[bytes, Command]] = {}
        """By the command's `id`, which stays its own as long as it is held here."""

    def begin(self, game: int, began: float) -> None:
        self._game, self._began = game, began
        self.clear()
        self._memory.seek(_MARK.size)
        self._memory.write(_NO_TIME)

    def asking(self, seat: int, is_external: bool, now: float, cpu: float) -> None:
        end = self._memory.tell()
        _MARK.pack_into(self._memory, 0, self._game, seat, end, is_external, self._began, now, cpu)

    def timed(self, seat: int, clock: Clock) -> None:
        times = clock.moves, clock.seconds, clock.cpu_seconds, clock.slowest
        _CLOCK.pack_into(self._memory, _MARK.size + seat * _CLOCK.size, *times)

    def answered(self, seat: int, command: Command) -> None:
        # The engine shares its commands between games, so few are ever encoded.
        known = self._encoded.get(id(command)) or self._encode(command)
        self._memory.write(b'{"seat":%d,"command":%b},' % (seat, known[0]))

    def clear(self) -> None:
        _MARK.pack_into(self._memory, 0, -1, 0, 0, 0, 0, 0, 0)

    def mark(self) -> Mark:
        return Mark(*_MARK.unpack_from(self._memory))

    def clocks(self) -> list[Clock]:
        return [
            Clock(*times) for times in _CLOCK.iter_unpack(self._memory[_MARK.size : _MOVES_START])
        ]

    def moves(self, end: int | None = None) -> bytes:
        """The record's `moves`, as JSON."""
        return b"[%b]" % self._memory[_MOVES_START : end or self._memory.tell()].rstrip(b",")

    def close(self) -> None:
        self._memory.close()

    def _encode(self, command: Command) -> tuple[bytes, Command]:
        if len(self._encoded) >= _MOST_REMEMBERED:
            self._encoded.clear()
        known = self._encoded[id(command)] = orjson.dumps(command_to_json(command)), command
        return known
