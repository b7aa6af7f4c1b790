"""Games whose cards are named by people, held to seeded ones."""

from dataclasses import replace
from random import Random

import pytest

from fourcures import Game, Malformed, Refusal
from fourcures_engine.core.board import CITIES
from fourcures_engine.core.commands import EndActions, Forecast, Pass, Reveal
from fourcures_engine.play.decide import advance
from fourcures_engine.play.evolve import replay
from fourcures_engine.play.setup import start
from fourcures_engine.play.viewing import view
from fourcures_engine.wire.options import options_from_json
from tests.support.copied_draws import cards_turned_up, copy_draws
from tests.support.playouts import random_move
from tests.support.variants import VARIANTS, case_of, options_of

BASE = {"expansions": [], "challenges": [], "mode": "standard"}
MANUAL = [case_of(v, v) for v in VARIANTS if "bio_terrorist" not in v["challenges"]]
SEATS = [{"role": "medic", "hand": ["paris"]}, {"role": "scientist"}]


@pytest.mark.parametrize("variant", [pytest.param(BASE, id="base"), *MANUAL])
def test_every_view_agrees_with_the_seeded_game_whose_draws_are_copied(variant):
    for seed in range(6):
        rng = Random(seed)
        given = options_of(variant, rng) if variant["expansions"] else {"seed": str(seed)}
        given["hands"] = "open"
        if "position" in given:  # Else the seed adds its own picks to the event cards in hand.
            given["event_cards"] = options_from_json(given).variant.event_cards
            given["position"]["regular_piles"] = bool(seed % 2)  # Its default follows `draws`.
        events, seeded = start(options_from_json(given))
        roles = [{"role": role} for role in seeded.roles]
        # A tie between strains is no card, so the seed still settles it.
        other = {} if "virulent_strain" in variant["challenges"] else {"seed": "another"}
        options = options_from_json(given | {"draws": "manual", "seats": roles} | other)
        log, manual = start(options)
        while True:
            manual = copy_draws(manual, cards_turned_up(events), rng, log)
            for seat in (None, *seeded.players):
                assert replace(view(manual, seat), options=seeded.variant) == view(seeded, seat)
            if seeded.status != "playing":
                break
            move = random_move(rng, seeded)
            events, seeded = advance(seeded, *move)
            caused, manual = advance(manual, *move)
            log += caused
        assert view(replay(log), None) == view(manual, None)


@pytest.mark.parametrize("variant", MANUAL)
def test_any_card_of_the_deck_is_accepted_and_the_count_stays_whole(variant):
    rng = Random(7)
    for _ in range(3):
        game = Game(**options_of(variant, rng) | {"draws": "manual", "hands": "open"})
        while game.waiting_for:
            seen = game.view(seat := game.waiting_for[0])
            if awaited := seen.reveal:
                assert seen.legal == tuple(map(Reveal, awaited.expected))
                is_odd = awaited.unexpected and rng.random() < 0.3
                game.play(
                    seat, Reveal(rng.choice(awaited.unexpected if is_odd else awaited.expected))
                )
                continue
            assert sum(pile.size for pile in seen.player_piles) == seen.player_deck_size
            infections = [*sum(seen.infection_layers, ()), *seen.infection_discard]
            assert len(infections) == len(set(infections))
            assert Game.sample(seen, rng).view(seat) == seen
            game.play(*random_move(rng, game._state))
        assert Game.from_record(game.record()).view() == game.view()


def at_the_draw(**position):
    game = Game(draws="manual", event_cards=[], position={"seats": SEATS, **position})
    game.play(0, EndActions())
    return game


def name(game, *cards):
    for card in cards:
        game.play(game.waiting_for[0], Reveal(card))


def piles(game):
    return [(pile.size, pile.epidemics) for pile in game.view().player_piles]


def test_the_deal_asks_for_nine_cities_and_then_each_hand():
    game = Game(draws="manual", seats=3, epidemics=5)
    assert "infection card 1 of the first 9" in game.view().text()
    name(game, *CITIES[:9], "lima", "essen", "airlift")
    assert game.waiting_for == (1,)
    name(game, "sao_paulo", "miami", "osaka", "tokyo", "milan", "paris")
    seen = game.view()
    assert [sum(seen.cubes[city].values()) for city in CITIES[:9]] == [3, 3, 3, 2, 2, 2, 1, 1, 1]
    assert (seen.active, seen.phase, seen.seats[0].hand) == (
        1,
        "actions",
        ("airlift", "essen", "lima"),
    )


@pytest.mark.parametrize(
    ("before", "card", "code", "words"),
    [
        ([], "paris", "card_in_hand", "is with seat 0"),
        ([], "essen", "card_in_player_discard", "player discard pile"),
        ([], "airlift", "card_not_in_deck", "out of the game"),
        ([], "epidemic", "no_epidemic_left", "has been drawn"),
        (["lima"], "lima", "card_just_named", "just been named"),
        (["lima", "miami"], "osaka", "card_in_infection_discard", "infection discard pile"),
        (["lima", "miami"], "epidemic", "card_not_in_deck", "belongs to another"),
    ],
)
def test_a_card_that_cannot_be_there_is_refused_saying_where_it_is(before, card, code, words):
    game = at_the_draw(player_discard=["essen"], infection_discard=["osaka"], epidemics_drawn=4)
    name(game, *before)
    seen = game.view()
    with pytest.raises(Refusal, match=words) as refusal:
        name(game, card)
    assert (refusal.value.code, game.view()) == (code, seen)


def test_the_deal_and_the_cdc_have_refusals_of_their_own():
    sets = ["on_the_brink", "in_the_lab"]
    game = Game(draws="manual", mode="solo", expansions=sets, event_count=1)
    name(game, *CITIES[:9], *CITIES[:8], "airlift")
    for command, code in [
        (Reveal("forecast"), "no_event_card_left"),
        (Reveal("epidemic"), "no_epidemic_yet"),
        (Reveal("airlift"), "card_in_hand"),
        ({"type": "say", "kind": "never_mind"}, "not_dealt"),
    ]:
        with pytest.raises(Refusal) as refusal:
            game.play(0, command)
        assert refusal.value.code == code
    name(game, *CITIES[20:27])
    while not (game.view().reveal and game.view().reveal.purpose == "draw"):
        game.play(
            0,
            game.legal(0)[0]
            if game.view().reveal
            else Pass()
            if Pass() in game.legal(0)
            else EndActions(),
        )
    with pytest.raises(Refusal) as refusal:
        name(game, CITIES[26])
    assert refusal.value.code == "card_with_cdc"


def test_an_epidemic_that_comes_early_or_late_joins_two_piles():
    early = at_the_draw(epidemics_drawn=2, player_pile_sizes=[9, 20])
    assert "epidemic" in early.view().reveal.unexpected
    name(early, "lima", "epidemic", "tokyo")
    assert (piles(early), early.view().epidemics_drawn) == ([(27, 0), (20, 1)], 1 + 2)
    late = at_the_draw(epidemics_drawn=1, player_pile_sizes=[2, 24])
    name(late, "lima")
    assert late.legal(0) == (Reveal("epidemic"),)
    name(late, "miami")
    assert piles(late) == [(24, 2), (24, 1)]


def test_the_two_cards_of_a_draw_may_be_named_in_any_order():
    game = at_the_draw(epidemics_drawn=1, player_pile_sizes=[1, 25])
    assert {Reveal("lima"), Reveal("epidemic")} < set(game.legal(0))
    name(game, "lima", "epidemic", "tokyo")
    assert piles(game) == [(24, 1), (24, 1)]


def test_a_forgotten_shuffle_joins_the_layers_down_to_the_card():
    layers = {"infection_deck": ["lima", "essen", "osaka", "cairo", "..."]}
    game = at_the_draw(**layers, infection_layer_sizes=[2, 2])
    name(game, "miami", "delhi")
    assert game.legal(0) == (Reveal("essen"), Reveal("lima"))
    name(game, "osaka")
    assert game.view().cubes == {"osaka": {"red": 1}}
    assert game.view().infection_layers[0] == ("cairo", "essen", "lima")


def test_a_forecast_takes_effect_once_its_cards_are_named():
    seats = [{"role": "medic", "hand": ["forecast"]}, {"role": "scientist"}]
    game = Game(draws="manual", position={"seats": seats})
    game.play(0, Forecast())
    with pytest.raises(ValueError, match="name it first"):
        Game.sample(game.view(0), Random(0))
    name(game, *CITIES[5::-1])
    assert (game.view().forecast, game.view().seats[0].hand) == (CITIES[5::-1], ())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"hands": "private"}, "all hands are open"),
        (
            {"seats": 3, "expansions": ["on_the_brink"], "challenges": ["bio_terrorist"]},
            "in secret",
        ),
    ],
)
def test_what_needs_a_secret_cannot_have_manual_draws(options, cause):
    with pytest.raises(Malformed, match=cause):
        Game(draws="manual", **options)
