"""The best few of many moves, each from some node of the beam, kept in order."""

from fourcures_sim.native.jit import compiled
from fourcures_sim.native.records import Record, Row, array

MAX_LISTED = 160


class Shortlist(Record):
    room: int
    length: int
    value: Row[float] = array(float, MAX_LISTED + 1)
    node: Row[int] = array(int, MAX_LISTED + 1)
    move: Row[int] = array(int, MAX_LISTED + 1)


@compiled
def clear(shortlist: Shortlist, room: int) -> None:
    shortlist.room = min(room, MAX_LISTED)
    shortlist.length = 0


@compiled
def offer(shortlist: Shortlist, value: float, node: int, move: int) -> None:
    """Of equals the earlier stays ahead, so the shorter plan wins."""
    place = shortlist.length
    while place and shortlist.value[place - 1] < value:
        shortlist.value[place] = shortlist.value[place - 1]
        shortlist.node[place] = shortlist.node[place - 1]
        shortlist.move[place] = shortlist.move[place - 1]
        place -= 1
    shortlist.value[place] = value
    shortlist.node[place] = node
    shortlist.move[place] = move
    shortlist.length = min(shortlist.length + 1, shortlist.room)
