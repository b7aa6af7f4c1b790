"""A position's player deck as what is left of the piles that the set-up cut."""

import pytest

from fourcures import Game, Malformed
from fourcures_engine.core.board import CITIES
from fourcures_engine.play.setup import start
from fourcures_engine.wire.options import options_from_json

BOTH = ["on_the_brink", "in_the_lab"]
SEATS = [{"role": "medic"}, {"role": "scientist"}]


def piles_of(**options):
    return [(pile.size, pile.epidemics) for pile in Game(**options).view().player_piles]


@pytest.mark.parametrize(
    "options",
    [
        {"seats": [{}] * 2},
        {"seats": [{}] * 3, "epidemics": 6},
        {"seats": [{}] * 5, "epidemics": 7, "expansions": BOTH[:1], "challenges": ["mutation"]},
        {"seats": [{}], "epidemics": 5, "expansions": BOTH, "mode": "solo"},
    ],
)
def test_they_are_those_of_a_dealt_game_after_any_number_of_cards(options):
    dealt = start(options_from_json(options | {"seed": "piles"})).state
    deck, seats = dealt.player_deck, len(options["seats"])
    pile_of = [pile for pile, size in enumerate(dealt.pile_sizes) for _ in range(size)]
    for drawn in range(len(deck) - deck[::-1].index("epidemic")):
        gone = [*dealt.player_discard, *sum(dealt.hands, ()), *deck[:drawn]]
        position = {
            "seats": [{"role": role} for role in dealt.roles[:seats]],
            "player_discard": [card for card in gone if card != "epidemic"],
            "epidemics_drawn": gone.count("epidemic"),
        }
        left = {}
        for pile, card in zip(pile_of[drawn:], deck[drawn:], strict=True):
            left.setdefault(pile, []).append(card)
        expected = [(len(cards), cards.count("epidemic")) for cards in left.values()]
        assert piles_of(**options, position=position, draws="manual") == expected
        assert piles_of(**options, position=position | {"regular_piles": True}) == expected


@pytest.mark.parametrize(
    ("discards", "fields"),
    [
        (0, {}),
        (10, {"epidemics_drawn": 2}),
        (30, {}),
        (21, {}),
        (8, {"epidemics_left": 3}),
        (12, {"player_deck": [CITIES[-1], "..."]}),
        (12, {"regular_piles": False}),
    ],
)
def test_other_numbers_keep_the_even_cut(discards, fields):
    position = {"seats": SEATS, "player_discard": list(CITIES[:discards]), **fields}
    assert piles_of(position=position, draws="manual") == piles_of(position=position)


def test_removed_cards_are_in_no_deck():
    position = {"seats": SEATS, "removed": ["lima", "airlift"], "epidemics_left": 0}
    view = Game(position=position).view()
    assert (view.player_deck_size, set(CITIES) - set(*view.infection_layers)) == (52, {"lima"})
    with pytest.raises(Malformed, match="the infection card lima is there twice"):
        Game(position=position | {"infection_discard": ["lima"]})
