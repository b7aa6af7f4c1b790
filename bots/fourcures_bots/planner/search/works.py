"""The ways to end a turn, sorted by their work: all that they change but the pawns' places.

Where the network disagrees with the score about one end, it mostly does about the others of the
same work. So it first sees one end of each good work, and then more of those that it likes.
"""

import numpy as np

from fourcures_sim.native.jit import compiled, inlined
from fourcures_sim.native.records import Record, Row, array, kept_as

from ..value.score.standing import Standing

NO_END = -1
_MOST_WORKS, _MOST_ENDS = 1 << 13, 1 << 16


class End(Record):
    move: int
    points: float = kept_as(np.float32)
    node: int = kept_as(np.int16)
    earlier: int = kept_as(np.int32)  # the same work's


class Work(Record):
    key: int
    spent: int
    latest: int  # of its ends
    points: float  # of the best of them
    standing: Standing


class Works(Record):
    length: int
    end_count: int
    by_key: Row[int] = array(np.int16, _MOST_WORKS)  # what is stale here fails the test of the key
    items: Row[Work] = array(Work, _MOST_WORKS)
    ends: Row[End] = array(End, _MOST_ENDS)


@compiled
def has_room(works: Works) -> bool:
    return works.length < _MOST_WORKS and works.end_count < _MOST_ENDS


@inlined
def work_for(works: Works, key: int, spent: int) -> Work:
    """The one with this key, or a new one with no end yet."""
    slot = key & _MOST_WORKS - 1
    index = works.by_key[slot]
    if index < works.length and works.items[index].key == key:
        return works.items[index]
    work = works.items[works.length]
    work.key, work.spent, work.latest, work.points = key, spent, NO_END, -np.inf
    works.by_key[slot] = works.length
    works.length += 1
    return work


@inlined
def add_end(works: Works, work: Work, points: float, node: int, move: int) -> None:
    end = works.ends[works.end_count]
    end.points, end.node, end.move, end.earlier = points, node, move, work.latest
    work.latest, work.points = works.end_count, max(work.points, points)
    works.end_count += 1


@compiled
def take_best_end(works: Works, work: Work) -> int:
    """Of those not yet taken, or NO_END. Of equals the earlier, which is the shorter plan."""
    best, most, index = NO_END, -1e30, work.latest
    while index != NO_END:
        end = works.ends[index]
        if end.points >= most:
            best, most = index, end.points
        index = end.earlier
    if best != NO_END:
        works.ends[best].points = -np.inf
    return best
