"""`Game`, records, and the sentences of refusals."""

import copy
import json
import pickle
from hashlib import sha256
from random import Random

import pytest

from fourcures import BOARD, Game, Malformed, Refusal, advise, commands
from fourcures_engine.play.record import check
from fourcures_engine.wire.records import record_from_json
from tests.support.playouts import random_options


def position(*seats, **fields):
    seats = seats or ({"role": "medic"}, {"role": "scientist"})
    return {"seed": "s", "position": {"seats": list(seats), **fields}}


def finished(seed):
    rng = Random(seed)
    game = Game(**random_options(rng))
    while game.waiting_for:
        seat = game.waiting_for[0]
        game.play(seat, rng.choice(game.legal(seat)))
    return game


def test_the_board_has_48_cities_and_93_links_that_go_both_ways():
    links = {(city.id, other) for city in BOARD.cities.values() for other in city.links}
    assert (len(BOARD.cities), len(links)) == (48, 2 * 93)
    assert links == {(b, a) for a, b in links}
    assert BOARD.distance("atlanta", "tokyo") == 3


def test_the_deal_follows_from_sha256_alone():
    order = sorted(BOARD.cities, key=lambda c: sha256(f"é|infection|{c}".encode()).digest())
    assert Game(seed="é").view().infection_discard == tuple(order[:9])


def test_a_refusal_names_the_cause_and_the_way_out():
    with pytest.raises(Refusal) as refusal:
        Game(**position()).play(0, commands.Drive("paris"))
    assert refusal.value.code == "not_adjacent"
    assert str(refusal.value) == (
        "paris is not next to atlanta; you can drive to chicago, miami, washington"
    )


@pytest.mark.parametrize(
    "command",
    [
        commands.Drive("Paris"),
        commands.Drive(["paris"]),
        commands.Drive(None),
        commands.Drive("chicago", pawn=7),
        commands.Drive("chicago", pawn=-1),
        commands.Treat(3),
        commands.GiveCard("paris", seat="1"),
        commands.Cure("green", ()),
        commands.Airlift(9, "paris"),
        commands.Forecast(holder=5),
        commands.Command(),
    ],
    ids=repr,
)
def test_nonsense_built_in_python_is_refused_and_changes_nothing(command):
    game = Game(**position())
    with pytest.raises(Refusal) as refusal:
        game.play(0, command)
    assert str(refusal.value)
    assert game.record()["moves"] == []


@pytest.mark.parametrize("seat", [-1, 2, None, "0", 0.0])
def test_a_seat_that_does_not_exist_is_refused(seat):
    with pytest.raises(Refusal, match="there is no seat"):
        Game(**position()).play(seat, commands.EndActions())


def test_a_listed_command_is_judged_anew_once_the_game_has_moved_on():
    game = Game(**position())
    drive = game.legal(0)[0]
    with pytest.raises(Refusal, match="not your decision"):
        game.play(1, drive)
    game.play(0, drive)
    with pytest.raises(Refusal, match="already in"):
        game.play(0, drive)


def test_defaults_may_be_spelled_out_and_are_recorded_without_them():
    game = Game(**position())
    game.play(0, {"type": "drive", "to": "chicago", "pawn": 0})
    assert game.record()["moves"] == [{"seat": 0, "command": {"type": "drive", "to": "chicago"}}]


@pytest.mark.parametrize(
    "duplicate", [Game.copy, copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_goes_its_own_way(duplicate):
    game = Game(**position())
    twin = duplicate(game)
    twin.play(0, commands.Drive("miami"))
    assert (game.view().seats[0].city, twin.view().seats[0].city) == ("atlanta", "miami")
    assert game.record()["moves"] == []


def test_changing_a_view_does_not_change_the_game():
    game = Game(seed=1)
    seen, before = game.view(0), game.view(0)
    next(iter(seen.cubes.values())).clear()
    seen.supply.clear()
    seen.diseases.clear()
    assert game.view(0) == before


def test_a_sampled_game_has_no_record():
    with pytest.raises(ValueError, match="sampled"):
        Game.sample(Game().view(0), Random(0)).record()


@pytest.mark.parametrize("seed", range(8))
def test_a_record_replays_to_the_same_end(seed):
    game = finished(seed)
    record = record_from_json(json.loads(json.dumps(game.record())))
    *_, last = check(record)
    assert (last.state.status, last.state.loss) == (game.status, game.loss)
    assert last.state.cubes == game.view().cubes


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda r: r["moves"][2].update(command={"type": "treat", "color": "green"}), "in move 3"),
        (lambda r: r["moves"].insert(0, {"seat": 0, "command": {"type": "accept"}}), "move 1 .acc"),
        (lambda r: r["moves"].append(r["moves"][-1]), "the game is over"),
        (lambda r: r["moves"].pop(), "says lost, but its moves leave the game playing"),
        (lambda r: r["options"].pop("seed"), "needs its game's seed"),
        (lambda r: r.update(format=3), "needs an upgrade"),
    ],
)
def test_a_bad_record_is_refused_with_the_reason(spoil, message):
    record = finished(1).record()
    spoil(record)
    with pytest.raises(Malformed, match=message):
        list(check(record_from_json(record)))


MEDIC, SCIENTIST = {"role": "medic"}, {"role": "scientist"}
BLUE_CITIES = [city.id for city in BOARD.cities.values() if city.color == "blue"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"epidemic": 5}, "unknown field 'epidemic'; did you mean epidemics?"),
        ({"epidemics": True}, "epidemics: expected a whole number from 4 to 7, not true"),
        ({"epidemics": 10**400}, "not a huge number"),
        ({"move_seconds": float("nan")}, "move_seconds: expected seconds"),
        ({"seats": 5}, "seats: expected at most 4, not 5; the expansion on_the_brink"),
        ({"seats": [MEDIC, None]}, "seats[1]: it cannot be null"),
        ({"seats": [MEDIC, MEDIC]}, "the role medic is there twice"),
        ({"seats": [{"role": "Operations Expert"}, {}]}, "did you mean operations_expert?"),
        ({"seed": "\ud800"}, "seed: text cannot hold the character U+D800"),
        ({"event_cards": ["airlift", "airlift"]}, "airlift is there twice"),
        (position(MEDIC | {"city": "São Paulo"}, SCIENTIST), "did you mean sao_paulo?"),
        (position(MEDIC, MEDIC), "position.seats: the role medic is there twice"),
        (position(MEDIC | {"hand": BLUE_CITIES[:10]}, SCIENTIST), "at most 9 items, not 10"),
        (position(MEDIC | {"hand": ["lima"]}, SCIENTIST, player_deck=["lima"]), "lima is there tw"),
        (position(MEDIC | {"stored": "airlift"}, SCIENTIST), "only the contingency_planner"),
        (position(infection_deck=["lima"], infection_discard=["lima"]), "infection card lima"),
        (position(cubes={"paris": {"blue": 4}}), "position.cubes.paris.blue: expected a whole"),
        (position(cubes={c: {"blue": 3} for c in BLUE_CITIES}), "there are 36 blue cubes"),
        (position(cubes={"lima": {"red": 1}}, diseases={"red": "eradicated"}), "red is eradicated"),
        (position(diseases=dict.fromkeys(BOARD.colors, "cured")), "already won"),
        (position(outbreaks=8), "position.outbreaks: expected a whole number from 0 to 7"),
        (position(active=2), "there is no seat 2"),
        (position(player_deck=["lima"], epidemics_left=1), "and it has none"),
        (position(player_deck=["...", "..."]), "only once in a deck"),
        (position(player_deck=["lima"], player_pile_sizes=[2]), "add up to 2, and the deck has 1"),
        (position() | {"seats": 3}, "there are 3 here and 2 in the position"),
    ],
    ids=lambda value: ascii(value)[:40] if isinstance(value, str) else "",
)
def test_options_that_make_no_game_are_refused_with_the_cause(options, message):
    with pytest.raises(Malformed) as error:
        Game(**options)
    assert message in str(error.value)


def test_a_position_without_a_player_deck_gets_one_pile_for_each_epidemic_to_come():
    piles = Game(**position(epidemics_drawn=1)).view().player_piles
    assert [(pile.size, pile.epidemics) for pile in piles] == [(19, 1), (19, 1), (18, 1)]


@pytest.mark.parametrize(
    ("given", "piles"),
    [
        ({"player_deck": ["..."]}, [(15, 1), (14, 1), (14, 1), (14, 1)]),
        ({"player_deck": ["lima", "paris", "..."]}, [(2, 0), (14, 1), (14, 1), (14, 1), (13, 1)]),
        (
            {"player_deck": ["epidemic", "...", "lima"], "epidemics_drawn": 1},
            [(1, 1), (27, 1), (27, 1), (1, 0)],
        ),
        ({"player_deck": ["lima", "..."], "epidemics_left": 0}, [(53, 0)]),
        ({"epidemics_left": 1}, [(54, 1)]),
        ({"epidemics_drawn": 2, "player_pile_sizes": [5, 25]}, [(5, 0), (25, 1), (25, 1)]),
        ({"player_deck": ["lima", "..."], "player_pile_sizes": [2]}, [(2, 1), (55, 3)]),
    ],
)
def test_the_rest_of_a_player_deck_holds_the_epidemics_to_come(given, piles):
    game = Game(**position(**given))
    assert [(pile.size, pile.epidemics) for pile in game.view().player_piles] == piles
    assert Game.from_record(game.record()).view() == game.view()


def test_the_rest_of_a_deck_held_no_epidemic_in_an_old_record():
    record = {
        "format": 1,
        "options": position(player_deck=["lima", "..."]) | {"seed": "1"},
        "moves": [],
    }
    again = Game.from_record(Game.from_record(record).record())
    assert [(pile.size, pile.epidemics) for pile in again.view().player_piles] == [(53, 0)]


def test_a_position_can_ask_what_to_discard():
    hand = ["lima", "paris", "cairo", "tokyo", "essen", "milan", "osaka", "delhi"]
    options = position(
        MEDIC | {"hand": hand}, SCIENTIST, actions_left=0, player_deck=["lagos", "miami"]
    )
    game = Game(**options)
    assert (game.view().phase, game.view().actions_left) == ("discard", 0)
    game.play(0, advise(game.view(0)).command)
    assert {"lagos", "miami"} < set(game.view().seats[0].hand)


def test_a_command_is_parsed_from_json_or_from_a_line():
    for given in (
        {"type": "drive", "to": "new_york"},
        "drive New York",
        '{"type": "drive", "to": "new_york"}',
    ):
        assert commands.parse(given) == commands.Drive("new_york")
    for given in ("", "drive", "fly away", "{", '{"a":' * 99999, 7, None, {"type": "drive"}):
        with pytest.raises(Malformed):
            commands.parse(given)


def test_a_position_s_sizes_divide_its_decks_from_the_top():
    options = position(
        player_deck=["lima", "epidemic", "paris"],
        player_pile_sizes=[2],
        infection_deck=["seoul", "cairo", "lima"],
        infection_layer_sizes=[2, 1],
    )
    seen = Game(**options).view()
    assert [(pile.size, pile.epidemics) for pile in seen.player_piles] == [(2, 1), (1, 0)]
    assert seen.infection_layers == (("cairo", "seoul"), ("lima",))


def test_a_draw_from_an_empty_infection_deck_does_nothing():
    game = Game(**position(player_deck=["lima", "epidemic"], infection_deck=[]))
    game.play(0, commands.EndActions())
    seen = game.view()
    assert (seen.turn, seen.epidemics_drawn, seen.cubes) == (2, 1, {})


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ({"type": "drive", "to": "miami", "pawn": True}, "pawn: expected a whole number"),
        ({"type": "drive", "to": "São Paulo"}, "did you mean sao_paulo?"),
        ({"type": "drive", "to": ["miami"]}, "is not a city"),
        ({"type": "drive", "to": "miami", 1: 2}, "unknown field 1"),
        ({"type": "Drive"}, "did you mean drive?"),
        ({"type": "end"}, "did you mean end_actions?"),
        ({"type": "drive"}, "to: this field is required"),
        ("drive", "a command is an object"),
    ],
    ids=ascii,
)
def test_a_malformed_command_is_refused_even_after_one_that_compares_equal(command, message):
    Game(**position({"role": "dispatcher"}, MEDIC)).play(
        0, {"type": "drive", "to": "miami", "pawn": 1}
    )
    with pytest.raises(Malformed) as error:
        Game(**position()).play(0, command)
    assert message in str(error.value)


def test_an_event_card_that_a_position_has_removed_is_counted_in_no_deck():
    game = Game(position={"seats": [MEDIC, SCIENTIST], "removed": ["airlift", "lima"]})
    assert game.view().spent_events == ("airlift",)
    assert "airlift" not in Game.sample(game.view(0), Random(0))._state.player_deck
