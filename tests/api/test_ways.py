"""What the service tells a player beforehand: the ways to a city, and what a move gives away."""

from random import Random

import pytest

from fourcures import Game
from fourcures_engine.core.board import BOARD, CITIES
from fourcures_engine.play.ways import ways

BRINK = {"expansions": ["on_the_brink"]}
HUNT = BRINK | {"challenges": ["bio_terrorist"]}
STRAIN = BRINK | {"challenges": ["virulent_strain"]}
HELD = {"strain": "blue", "drawn": ["government_interference"]}


def seated(api, first, second=(), *others, options=(), **position):
    seats = [{"role": "scientist"} | first, {"role": "medic", "city": "lagos"} | dict(second)]
    return api.game(position={"seats": [*seats, *others], **position}, **dict(options))


def found(game, to, **more):
    return game.post(0, "/ways", {"to": to, **more}).ok()


def paths(reply):
    return [[c.get("to", c["type"]) for c in way["commands"]] for way in reply["ways"]]


def test_the_free_way_comes_with_shorter_ones_for_a_card_and_each_with_its_price(api):
    game = seated(api, {"hand": ["paris", "chicago"]})
    reply = found(game, "milan")
    assert paths(reply) == [["chicago", "milan"], ["paris", "milan"]]
    assert reply["too_far"] == 5
    assert reply["ways"][1]["cost"] == {"actions": 2, "discarded": ["paris"], "shown": []}
    assert reply["ways"][0]["why_final"] is None
    assert found(game, "paris")["ways"][0]["why_final"] == "Last action: cannot be undone"
    assert found(game, "miami") == found(game, "atlanta") == {"ways": [], "too_far": None}
    assert game.post(1, "/ways", {"to": "milan"}).ok()["ways"] == []
    assert game.post(0, "/ways", {"to": "milan", "pawn": 3}).status == 422


def test_a_way_goes_round_the_governments_hold_or_treats_its_way_out(api):
    def held(*cities):
        cubes = {city: {"blue": 1} for city in cities}
        return seated(api, {}, options=STRAIN, virulent=HELD, cubes=cubes, epidemics_drawn=1)

    assert paths(found(held("chicago"), "montreal")) == [["washington", "montreal"]]
    assert paths(found(held("atlanta"), "miami")) == [["treat", "miami"]]


def test_only_who_may_move_a_teammate_gets_ways_for_that_pawn(api):
    assert paths(found(seated(api, {"role": "dispatcher"}), "cairo", pawn=1)) == [
        ["khartoum", "cairo"]
    ]
    assert found(seated(api, {}), "cairo", pawn=1) == {"ways": [], "too_far": None}


def test_the_ways_are_the_same_wherever_the_bio_terrorist_hides(api):
    def asked(hideout):
        game = seated(api, {}, {}, {"role": "bio_terrorist", "city": hideout}, options=HUNT)
        return [found(game, to) for to in ("montreal", "london", "lima")]

    assert asked("chicago") == asked("washington") == asked("sydney")
    assert asked("chicago")[0]["ways"][0]["why_final"].startswith("Searches for the Bio-Terrorist")


@pytest.mark.parametrize("challenge", ["virulent_strain", "bio_terrorist", "lab"])
def test_every_way_can_be_played_and_none_is_longer_than_the_road(challenge):
    rng, played = Random(challenge), 0
    sets = {"expansions": ["on_the_brink", "in_the_lab"], "challenges": [challenge]}
    for seed in range(3):
        game = Game(seats=[{}] * 4, seed=f"{seed}", consent="auto", **sets)
        while game.status == "playing":
            seat, goal = game.waiting_for[0], rng.choice(CITIES)
            view = game.view(seat)
            for commands, actions, _ in ways(game._state, seat, seat, goal):
                if not view.virulent:
                    assert actions <= BOARD.distance(view.seats[seat].city, goal)
                if actions <= view.actions_left:
                    trial, played = game.copy(), played + 1
                    for command in commands:
                        trial.play(seat, command)
                    assert commands[-1].to == goal
            game.play(seat, rng.choice(view.legal))
    assert played > 10


def test_a_dry_run_says_in_words_why_a_move_is_final(api):
    def why(game, to, **query):
        body = {"commands": [{"type": "drive", "to": to}], "dry_run": True}
        return game.post(0, "/turns", body, **query).ok()["why_final"]

    mate = {"city": "miami", "hand": ["tokyo"]}
    private = seated(api, {}, mate, options={"hands": "private"})
    assert why(private, "chicago") is None
    assert why(private, "miami") == "Shows a private card: cannot be undone"
    assert why(private, "miami", text="nl") == "Toont een geheime kaart: kan niet terug"


def test_a_view_names_the_private_cards_that_a_teammate_sees(api):
    holder = {"city": "lagos", "hand": ["lagos", "tokyo"]}
    game = seated(api, holder, options={"hands": "private"}, active=1)
    assert game.view(0)["exposed"] == [{"seat": 1, "cards": ["lagos"]}]
    assert [c["card"] for c in game.view(1)["legal"] if c["type"] == "take_card"] == ["lagos"]
    assert "exposed" not in game.view(1) | game.view()
    assert "exposed" not in seated(api, holder, options={"hands": "open"}).view(0)


def test_a_record_and_its_fork_keep_each_move_for_whoever_made_it(api):
    game = api.lobby(position={"seats": [{"role": "medic"}, {"role": "scientist"}]})
    game.sit(seat=1)
    for name, to in (("Bo", "miami"), ("Cy", "bogota")):
        game.put("host", "/seats/0", {"bot": None})
        game.sit(seat=0, name=name)
        game.do(0, "drive", to=to)
    game.post(0, "/abandon").ok()

    def makers(path):
        record = api.get(f"{path}/record").ok()
        return record, [(move.get("by"), move.get("name")) for move in record["moves"]]

    record, credited = makers(game.path)
    assert credited == [("human", "Bo"), (None, None)]
    assert makers(f"/v1/games/{api.post('/v1/records', record).ok(201)['id']}")[0] == record

    fork = game.post(None, "/forks", {"move": 2, "seats": [{"bot": "random"}, {}]}).ok(201)
    api.post(f"/v1/games/{fork['id']}/abandon", token=fork["host_token"]).ok()
    assert makers(f"/v1/games/{fork['id']}")[1] == [("human", "Bo"), ("human", "Cy")]
