"""A game's events as the log holds them, and the table that they fold into."""

from collections.abc import Iterator
from typing import NamedTuple

from fourcures_engine.core.events import Event
from fourcures_storage.log import Fields, Page
from fourcures_storage.packing import FORMAT, CommitMark, payload_of
from fourcures_table.evolve import evolve
from fourcures_table.state import Table

from . import codec
from .receipts import with_key


class Entry(NamedTuple):
    version: int
    event: Event
    mark: CommitMark | None


class Game(NamedTuple):
    """What a process keeps of one."""

    table: Table
    key_index: bytes
    """For each idempotency key, the version that its request reached."""


def to_entries(events: list[Event], after: int, mark: CommitMark) -> list[Entry]:
    """The entries that put these events after a version."""
    last = after + len(events)
    return [Entry(n, e, mark if n == last else None) for n, e in enumerate(events, after + 1)]


def encoded(entries: list[Entry]) -> list[Fields]:
    return [(FORMAT, codec.encode(event, mark)) for _, event, mark in entries]


def decoded(page: Page) -> list[Entry]:
    numbered = enumerate(page.entries, page.first)
    return [Entry(version, *codec.decode(payload_of(entry))) for version, entry in numbered]


def appends(entries: list[Entry]) -> Iterator[list[Entry]]:
    """The entries, an append at a time. The last may be cut short, and then has no mark."""
    start = 0
    for end, entry in enumerate(entries, 1):
        if entry.mark or end == len(entries):
            yield entries[start:end]
            start = end


def after_append(table: Table | None, append: list[Entry]) -> Table:
    mark = append[-1].mark
    return evolve(table, [entry.event for entry in append], mark.at if mark else 0)


def fold(game: Game | None, page: Page) -> Game:
    table, key_index = game or (None, b"")
    for append in appends(decoded(page)):
        version, _, mark = append[-1]
        table = after_append(table, append)
        key_index = with_key(key_index, mark.receipt if mark else b"", version)
    assert table is not None
    return Game(table, key_index)
