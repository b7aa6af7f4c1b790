"""A wrong combination gets an error that names the cause and the way out."""

import pytest

from fourcures import Game, Malformed, Refusal
from fourcures import commands as c
from tests.support.variants import VARIANTS

BRINK = {"expansions": ["on_the_brink"]}
BOTH = {"expansions": ["on_the_brink", "in_the_lab"]}
TWO = [{"role": "medic"}, {"role": "scientist"}]
THREE = [*TWO, {"role": "bio_terrorist"}]


def position(base, challenges=(), seats=TWO, **fields):
    return base | {"challenges": list(challenges), "position": {"seats": seats, **fields}}


def lab_line(**line):
    return position(BOTH, ["lab"], lab={"lines": [{"sequence": "small_red", **line}, None]})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"epidemics": 7}, "the expansion on_the_brink allows that"),
        ({"seats": 1}, "use the mode solo"),
        ({"expansions": ["in_the_lab"]}, "in_the_lab needs on_the_brink"),
        ({"challenges": ["mutation"]}, "comes with the expansion on_the_brink"),
        (BRINK | {"mode": "solo"}, "comes with the expansion in_the_lab"),
        ({"seats": [{"role": "archivist"}, {}]}, "archivist comes with the expansion"),
        ({"event_cards": ["borrowed_time"]}, "borrowed_time comes with the expansion"),
        ({"event_count": 6}, "at most 5"),
        (BRINK | {"seats": 3, "challenges": ["mutation", "bio_terrorist"]}, "exclude each other"),
        (BOTH | {"challenges": ["mutation", "worldwide_panic"]}, "exclude each other"),
        (BRINK | {"challenges": ["bio_terrorist"]}, "takes 3 to 5 seats, not 2"),
        (BRINK | {"seats": THREE}, "comes with the challenge bio_terrorist"),
        (
            BRINK | {"challenges": ["bio_terrorist"], "seats": [*TWO, {"role": "archivist"}]},
            "none is the bio_terrorist",
        ),
        (BOTH | {"mode": "solo", "seats": 2}, "solo takes one seat"),
        (BOTH | {"mode": "solo", "seats": [{"role": "dispatcher"}]}, "dispatcher cannot be in"),
        (BOTH | {"challenges": ["lab"], "seats": [{"role": "field_operative"}, {}]}, "with lab"),
        (position({}, cubes={"paris": {"purple": 1}}), "purple comes with the challenge"),
        (position({}, mobile_hospital=True), "comes with the expansion on_the_brink"),
        (position({}, actions_left=5), "at most 4"),
        (position(BOTH, lab={}), "lab comes with the challenge lab"),
        (position(BOTH, cdc={}), "cdc belongs to the mode solo"),
        (position(BRINK, special_orders=3), "there is no seat 3"),
        (position(BRINK, lasting_events=[{"card": "airlift", "seat": 0}]), "does not last"),
        (position(BRINK, seats=[TWO[0] | {"samples": {"red": 1}}, TWO[1]]), "field_operative"),
        (position(BRINK, ["virulent_strain"], virulent={"drawn": ["rate_effect"]}), "a strain"),
        (
            position(BRINK, ["virulent_strain"], virulent={"deck": ["highly_contagious"]}),
            "comes with the expansion in_the_lab",
        ),
        (
            position(BRINK, ["mutation"], seats=[TWO[0] | {"hand": ["mutation_spreads"]}, TWO[1]]),
            "joins no hand",
        ),
        (
            position(BRINK, [], infection_deck=["mutation_1", "..."]),
            "mutation_1 comes with the challenge mutation",
        ),
        (position(BRINK, ["bio_terrorist"], THREE, active=2), "name a player's seat"),
        (lab_line(color="blue", characterized_by="paris"), "small_red does not allow blue"),
        (lab_line(color="red", characterized_by="osaka", cubes={"red": 5}), "do not all fit"),
        (lab_line(tested_by="osaka"), "need its color"),
    ],
)
def test_options_are_refused_with_the_cause(options, message):
    with pytest.raises(Malformed, match=message):
        Game(**options)


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (c.RetrieveCard(), "needs_expansion"),
        (c.Treat("purple"), "needs_challenge"),
        (c.Reassign("medic"), "needs_mode"),
        (c.Drive("miami", color="red"), "field_not_allowed"),
    ],
)
def test_a_command_from_content_that_the_game_lacks_is_refused(command, code):
    with pytest.raises(Refusal) as refusal:
        Game(position={"seats": TWO}).play(0, command)
    assert refusal.value.code == code


def test_two_event_cards_a_seat_are_in_use_unless_the_pool_is_named():
    def in_use(**options):
        game = Game(seats=3, **BRINK, **options)
        hands = sum(seat.hand_size for seat in game.view().seats)
        assert Game.from_record(game.record()).view() == game.view()
        return game.view().options.event_count, game.view().player_deck_size + hands - 48 - 4

    assert in_use() == (6, 6)
    assert in_use(event_count=0) == (0, 0)
    assert in_use(event_cards=["airlift", "borrowed_time"]) == (2, 2)
    assert len(VARIANTS) == 34
