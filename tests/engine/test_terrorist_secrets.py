"""Games that differ only in the Bio-Terrorist's secrets look the same to the others."""

from random import Random

import pytest

from fourcures import Game, Malformed
from fourcures import commands as c
from fourcures_engine.game import make_move
from fourcures_engine.play.setup import start
from fourcures_engine.wire.events import event_to_json
from fourcures_engine.wire.options import options_from_json

OTHERS = (None, 0, 1)
OPTIONS = {"seed": "secrets", "expansions": ["on_the_brink"], "challenges": ["bio_terrorist"]}


def options(city, hand, top=("lima", "osaka"), **position):
    seats = [{"role": "dispatcher"}, {"role": "medic"}]
    seats.append({"role": "bio_terrorist", "city": city, "hand": hand})
    decks = {
        "player_deck": ["paris", "essen", "..."],
        "epidemics_left": 0,
        "infection_deck": ["cairo", "milan", *top],
    }
    return OPTIONS | {"position": {"seats": seats, **decks, **position}}


def seen_by_others(options, his_commands):
    game = Game(**options)
    events, views = start(options_from_json(options)).events, []
    for seat, command in [(0, c.EndActions()), *((2, command) for command in his_commands)]:
        events += make_move(game, seat, command)
        views += [game.view(viewer) for viewer in OTHERS]
    return views, [event_to_json(event, viewer) for event in events for viewer in OTHERS]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (
            (options("tokyo", ["seoul"]), [c.Drive("osaka"), c.Wait(), c.Drive("taipei")]),
            (options("lagos", ["seoul"]), [c.Wait(), c.Drive("kinshasa"), c.Wait()]),
        ),
        (
            (options("tokyo", ["seoul"]), [c.DirectFlight("seoul"), c.EndActions()]),
            (options("seoul", ["seoul"]), [c.CharterFlight("santiago"), c.EndActions()]),
        ),
        (
            (options("tokyo", ["seoul"], ("lima", "osaka")), [c.DrawCard(), c.Wait()]),
            (options("delhi", ["osaka"], ("seoul", "lima")), [c.DrawCard(), c.Wait()]),
        ),
    ],
    ids=["driving and waiting", "the two flights", "his cards"],
)
def test_the_others_cannot_tell(one, other):
    assert seen_by_others(*one) == seen_by_others(*other)


def test_what_he_does_in_the_open_does_show():
    twins = [seen_by_others(options(city, []), [c.InfectLocally()]) for city in ("tokyo", "lima")]
    assert twins[0][0][-1].terrorist_could_be == ("tokyo",)
    assert twins[0][1] != twins[1][1]


def test_a_layer_that_he_has_emptied_gives_his_cards_away():
    game = Game(**options("tokyo", ["seoul"], ("lima", "osaka"), infection_layer_sizes=[3, 1]))
    game.play(0, c.EndActions())
    assert game.view(0).infection_layers == (("lima",), ("osaka", "seoul"))
    game.play(2, c.DrawCard())
    seen = game.view(0)
    assert (seen.terrorist.known_cards, seen.infection_layer_sizes) == (("lima",), (1,))
    assert game.view(2).infection_layers == (("osaka",),)
    hands = {Game.sample(seen, Random(n)).view(2).seats[2].hand for n in range(20)}
    assert hands == {("lima", "osaka"), ("lima", "seoul")}


def test_no_players_command_names_his_pawn():
    game = Game(**options("tokyo", []))
    assert not [m for m in game.legal(0) if getattr(m, "pawn", 0) == 2]
    assert c.Dispatch(1, "tokyo") not in game.legal(0)


def test_his_secrets_open_with_the_end_and_the_record_says_who_won():
    game = Game(**options("tokyo", ["seoul"], player_deck=[], cubes={"lima": {"purple": 1}}))
    game.play(0, c.EndActions())
    assert (game.view().seats[2].city, game.view().winners) == ("tokyo", (2,))
    assert game.record()["winners"] == [2]
    with pytest.raises(Malformed, match="winners"):
        Game.from_record(game.record() | {"winners": []})
