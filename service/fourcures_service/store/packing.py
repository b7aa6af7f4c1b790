"""A whole stream as one short string, which takes the stream's place while its game is idle.

Pack format 1 is the byte 1, the last append's time in six bytes as in a commit mark, and the
MessagePack array `[compressed, receipts]`. The first is raw LZMA1 of `[events, counts, waits,
receipts' lengths]`: the events end to end, and for each append how many it has and the milliseconds
since the one before. Receipts are random, so they stay out of it.
"""

import lzma
from itertools import accumulate

import msgpack

from fourcures_storage.errors import UnknownFormat

from .codec import CommitMark, join_mark, split_mark

LARGEST = 256 * 1024
"""A longer stream is never packed, since reading any page of it would unpack it all."""
_FORMAT = b"\x01"
_LZMA = [{"id": lzma.FILTER_LZMA1, "lc": 3, "lp": 0, "pb": 0, "dict_size": 1 << 16}]


def pack(payloads: list[bytes]) -> bytes:
    events, counts, waits, receipts = [], [], [], []
    count = time = 0
    for mark, event in map(split_mark, payloads):
        events.append(event)
        count += 1
        if mark:
            counts.append(count)
            waits.append(mark.at - time)
            receipts.append(mark.receipt)
            count, time = 0, mark.at
    columns = msgpack.packb([b"".join(events), counts, waits, [*map(len, receipts)]])
    compressed = lzma.compress(columns, lzma.FORMAT_RAW, filters=_LZMA)
    return _FORMAT + time.to_bytes(6) + msgpack.packb([compressed, b"".join(receipts)])


def unpack(packed: bytes) -> list[bytes]:
    if not packed.startswith(_FORMAT):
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
    return payloads
