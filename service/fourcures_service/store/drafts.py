"""A change made ready to store: its entries, its places in the projections, and whom it wakes."""

from typing import NamedTuple

from fourcures_table.change import Change
from fourcures_table.clock import due_at, is_attended
from fourcures_table.entrant_seats import index_changes
from fourcures_table.state import Table

from ..queues import Wake
from .cache import Known
from .log import Append, to_entries
from .projections import lobby
from .projections.places import Places


class Draft(NamedTuple):
    known: Known | None
    table: Table
    append: Append
    wakes: list[Wake]


def draft_of(
    game_id: str, known: Known | None, change: Change, receipt: bytes, wake: bool
) -> Draft:
    before, table = known.table if known else None, change.table
    entries = to_entries(change.events, before.version if before else 0, change.now, receipt)
    due, attended, wakes = due_at(table), is_attended(table), []
    if wake and due is not None and (before is None or change.moved or due != due_at(before)):
        wakes.append(Wake(game_id, due, attended))
    listing = lobby.listing_change(game_id, before, table)
    places = Places(due, attended, listing, index_changes(before, table))
    return Draft(
        known, table, Append(game_id, known.last if known else None, entries, places), wakes
    )


def places_of(game_id: str, known: Known | None) -> Places:
    """Where a game belongs, whatever the projections hold."""
    if known is None:
        return Places()
    table = known.table
    listing = lobby.listing(game_id, table)
    return Places(due_at(table), is_attended(table), listing, index_changes(None, table))
