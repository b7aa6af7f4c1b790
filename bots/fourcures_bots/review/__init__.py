"""Where a finished game was won or lost. Importing this package loads neither numba nor numpy."""

from collections.abc import Callable, Mapping
from typing import Any

from fourcures_engine.core.refusals import Malformed
from fourcures_engine.play.record import check
from fourcures_engine.wire.records import record_from_json

from .findings import Review

Progress = Callable[[int, int], None]


def review(record: Mapping[str, Any], progress: Progress | None = None) -> dict[str, Any]:
    """`review_of` as JSON."""
    return review_of(record, progress).to_json()


def review_of(record: Mapping[str, Any], progress: Progress | None = None) -> Review:
    """`progress` is told how many of how many moves are judged. Raises `Malformed`."""
    read = record_from_json(record)
    states = [outcome.state for outcome in check(read)]
    if states[-1].status == "playing" and read.status != "abandoned":
        raise Malformed([("status", "the game is not over; finish or abandon it first")])

    from .reviewing import go_through

    return go_through(read, states, progress or (lambda done, total: None))
