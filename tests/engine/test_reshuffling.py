"""A reshuffle changes all that nobody has seen, and nothing else."""

from collections import Counter

import pytest

from fourcures import Game, Malformed, Refusal
from fourcures_engine.core.pieces import EVERYTHING
from fourcures_engine.play.reshuffling import reshuffled
from fourcures_engine.play.viewing import view
from tests.support.variants import VARIANTS, case_of, playout


@pytest.mark.parametrize("variant", [case_of(variant, variant) for variant in VARIANTS])
def test_no_view_changes_and_every_deck_does(variant):
    for seed in range(3):
        for state, _ in playout(variant, seed)[1][:-1:9]:
            after = reshuffled(state, "new").state
            for viewer in (None, EVERYTHING, *range(len(state.roles))):
                assert view(after, viewer) == view(state, viewer)
            decks = [(s.player_deck, s.infection_deck) for s in (state, after)]
            for s, found in zip((state, after), (0, 1), strict=True):
                decks[found] += tuple(
                    part.deck for part in s.parts.values() if hasattr(part, "deck")
                )
            for was, now in zip(*decks, strict=True):
                assert was != now or len(was) < 8


def test_where_an_epidemic_lay_and_which_event_cards_were_in_use_is_forgotten():
    record = Game(seed=1, expansions=["on_the_brink"]).record()
    decks = [Game.from_record(record, reshuffle=True)._state.player_deck for _ in range(300)]
    places = Counter(deck.index("epidemic") for deck in decks)
    assert len(places) == 12 and max(places.values()) < 60
    assert len({card for deck in decks for card in deck}) > len(set(decks[0])) + 5


def test_a_reshuffle_outside_the_record_is_refused():
    record = Game(seed=1).record() | {"reshuffles": [{"move": 1, "seed": "x"}]}
    with pytest.raises(Malformed, match="reshuffles"):
        Game.from_record(record)


def test_a_game_that_waits_for_a_card_cannot_be_reshuffled():
    with pytest.raises(Refusal) as refusal:
        reshuffled(Game(draws="manual")._state, "new")
    assert refusal.value.code == "card_awaited"
