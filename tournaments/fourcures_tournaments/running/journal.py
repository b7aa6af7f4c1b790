"""The game in progress, in memory that the referee shares with its watcher.

When a bot takes the referee's process down with it, this is what is left of the game.
"""

import mmap
import struct
from typing import NamedTuple

import orjson

from fourcures_engine.core.commands import Command
from fourcures_engine.wire.commands import command_to_json

SIZE = 1 << 20
_MOST_REMEMBERED = 5000
_HEADER = struct.Struct("qqq")


class Mark(NamedTuple):
    """The move being asked for: the game's index, the seat, and where the earlier moves end."""

    game: int
    seat: int
    end: int


class Journal:
    def __init__(self, descriptor: int) -> None:
        self._memory = mmap.mmap(descriptor, SIZE)
        self._game = -1
        self._encoded: dict[int, tuple[bytes, Command]] = {}
        """By the command's `id`, which stays its own as long as it is held here."""

    def begin(self, game: int) -> None:
        self._game = game
        self._memory.seek(_HEADER.size)

    def asking(self, seat: int) -> None:
        _HEADER.pack_into(self._memory, 0, self._game, seat, self._memory.tell())

    def answered(self, seat: int, command: Command) -> None:
        # The engine shares its commands between games, so few are ever encoded.
        known = self._encoded.get(id(command)) or self._encode(command)
        self._memory.write(b'{"seat":%d,"command":%b},' % (seat, known[0]))

    def clear(self) -> None:
        _HEADER.pack_into(self._memory, 0, -1, 0, 0)

    def mark(self) -> Mark:
        return Mark(*_HEADER.unpack_from(self._memory))

    def moves(self, end: int | None = None) -> bytes:
        """The record's `moves`, as JSON."""
        return b"[%b]" % self._memory[_HEADER.size : end or self._memory.tell()].rstrip(b",")

    def close(self) -> None:
        self._memory.close()

    def _encode(self, command: Command) -> tuple[bytes, Command]:
        if len(self._encoded) >= _MOST_REMEMBERED:
            self._encoded.clear()
        known = self._encoded[id(command)] = orjson.dumps(command_to_json(command)), command
        return known
