"""A seed gives the game of every variant that it gave before."""

import pytest

from fourcures_service.app import close_app, create_app
from tests.support.pinned_variants import digests, pinned
from tests.support.variants import VARIANTS, case_of, name_of

PINNED = pinned()
CASES = [case_of(variant, variant) for variant in VARIANTS]


@pytest.mark.parametrize("variant", VARIANTS, ids=name_of)
def test_views_events_and_records_are_as_pinned(variant):
    assert digests("local", variant, PINNED["fields"]) == PINNED["local"][name_of(variant)]


@pytest.mark.parametrize("variant", CASES)
def test_hosted_games_are_as_pinned(variant, settings):
    app = create_app(settings)
    try:
        found = digests("hosted", variant, PINNED["fields"], app.test_client())
    finally:
        close_app(app)
    assert found == PINNED["hosted"][name_of(variant)]


@pytest.mark.parametrize("variant", CASES)
def test_the_heuristic_plays_as_pinned(variant):
    assert digests("heuristic", variant, {}) == PINNED["heuristic"][name_of(variant)]
