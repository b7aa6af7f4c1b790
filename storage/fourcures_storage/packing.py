"""A game's entries, and all of them as one short string, which takes their place while it is idle.

An entry has one field, named after the format. The last of an append has a `CommitMark` in front
of its event, which is a MessagePack array.

Pack format 1 is the byte 1, the last append's time in six bytes as in a commit mark, and the
MessagePack array `[compressed, receipts]`. The first is raw LZMA1 of `[events, counts, waits,
receipts' lengths]`: the events end to end, and for each append how many it has and the milliseconds
since the one before. Receipts are random, so they stay out of it.
"""

import lzma
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import msgpack

from .errors import UnknownFormat

FORMAT = b"1"
WITHIN_APPEND = 0x90
"""An append goes on past a value that starts with this byte or a higher one, as arrays do."""
LARGEST = 256 * 1024
"""A longer stream is never packed, since reading any page of it would unpack it all."""
_PACK_FORMAT = b"\x01"
_LZMA = [{"id": lzma.FILTER_LZMA1, "lc": 3, "lp": 0, "pb": 0, "dict_size": 1 << 16}]
_RECEIPT = 7
"""Where a mark has it: after its length in one byte and the time in six."""


class CommitMark(NamedTuple):
    """Closes the events of one append."""

    at: int
    """Milliseconds since 1970."""
    receipt: bytes = b""
    """The digests of the request's idempotency key and body, if it had a key."""


def join_mark(mark: CommitMark, event: bytes) -> bytes:
    length = _RECEIPT + len(mark.receipt)
    return length.to_bytes() + mark.at.to_bytes(6) + mark.receipt + event


def split_mark(payload: bytes) -> tuple[CommitMark | None, bytes]:
    if (length := payload[0]) >= WITHIN_APPEND:
        return None, payload
    return CommitMark(time_of(payload), payload[_RECEIPT:length]), payload[length:]


def time_of(marked_or_packed: bytes) -> int:
    return int.from_bytes(marked_or_packed[1:_RECEIPT])


def payload_of(entry: Sequence[bytes]) -> bytes:
    if entry[0] != FORMAT:
        raise UnknownFormat("this game was written by a later version; upgrade")
    return entry[1]


def pack(entries: Sequence[Sequence[bytes]]) -> bytes:
    events, counts, waits, receipts = [], [], [], []
    count = time = 0
    for mark, event in map(split_mark, map(payload_of, entries)):
        events.append(event)
        count += 1
        if mark:
            counts.append(count)
            waits.append(mark.at - time)
            receipts.append(mark.receipt)
            count, time = 0, mark.at
    columns = msgpack.packb([b"".join(events), counts, waits, [*map(len, receipts)]])
    compressed = lzma.compress(columns, lzma.FORMAT_RAW, filters=_LZMA)
    return _PACK_FORMAT + time.to_bytes(6) + msgpack.packb([compressed, b"".join(receipts)])


def unpack(packed: bytes) -> list[list[bytes]]:
    if not packed.startswith(_PACK_FORMAT):
        raise UnknownFormat("this game was packed by a later version; upgrade")
    compressed, receipts = msgpack.unpackb(packed[7:])
    columns = lzma.decompress(compressed, lzma.FORMAT_RAW, filters=_LZMA)
    events, counts, waits, lengths = msgpack.unpackb(columns)
    payloads, start = [], 0
    reader = msgpack.Unpacker()
    reader.feed(events)
    while start < len(events):
        reader.skip()
        payloads.append(events[start : (start := reader.tell())])
    marks = zip(accumulate(counts), accumulate(waits), accumulate(lengths), lengths, strict=True)
    for version, at, end, length in marks:
        mark = CommitMark(at, receipts[end - length : end])
        payloads[version - 1] = join_mark(mark, payloads[version - 1])
    return [[FORMAT, payload] for payload in payloads]
