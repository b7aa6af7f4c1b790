"""The best few of many moves, each from some node of the beam, kept in order."""

from fourcures_sim.native.jit import compiled, inlined
from fourcures_sim.native.records import Record, Row, array, copy

MAX_LISTED = 320


class Entry(Record):
    value: float
    move: int
    node: int


class Shortlist(Record):
    room: int
    length: int
    items: Row[Entry] = array(Entry, MAX_LISTED + 1)


@compiled
def clear(shortlist: Shortlist, room: int) -> None:
    shortlist.room = min(room, MAX_LISTED)
    shortlist.length = 0


@inlined
def offer(shortlist: Shortlist, value: float, node: int, move: int) -> None:
    """Of equals the earlier stays ahead, so the shorter plan wins."""
    place, items = shortlist.length, shortlist.items
    while place and items[place - 1].value < value:
        copy(items[place], items[place - 1])
        place -= 1
    entry = items[place]
    entry.value, entry.node, entry.move = value, node, move
    shortlist.length = min(shortlist.length + 1, shortlist.room)
