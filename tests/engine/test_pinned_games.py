"""A seed gives the base game that it gave in the first release. Never regenerate the data."""

import json
from pathlib import Path

import pytest

from tests.support.pinned import digests

PINNED = json.loads((Path(__file__).parents[1] / "data" / "pinned_games.json").read_text())


@pytest.mark.parametrize("first", range(0, 300, 50))
def test_events_legal_lists_views_refusals_and_records_are_as_released(first):
    for number in range(first, first + 50):
        assert digests(number, PINNED["fields"]) == PINNED["games"][number], f"game {number}"
