"""The table, the store and the workers, in games with expansions."""

from random import Random

import pytest

from fourcures import Game, play
from fourcures_bots.running import catalog
from fourcures_bots.traits import Traits
from tests.support.api import Api, HostedGame
from tests.support.waiting import wait_until

BRINK, BOTH = ["on_the_brink"], ["in_the_lab", "on_the_brink"]
VARIANTS = {
    "mutation": {"expansions": BRINK, "challenges": ["mutation", "virulent_strain"]},
    "bio_terrorist": {"expansions": BOTH, "challenges": ["bio_terrorist", "lab"]},
    "panic": {"expansions": BOTH, "challenges": ["worldwide_panic"]},
    "solo": {"expansions": BOTH, "challenges": ["lab"], "mode": "solo"},
}
each_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)


def seats_for(variant, seat):
    return [seat] * (1 if "mode" in variant else 3)


@each_variant
def test_a_game_with_undos_is_stored_imported_and_forked(api_with, variant):
    rng, other_process = Random(1), api_with()
    game = api_with().game(**variant, seats=seats_for(variant, {}), seed="variants")
    view = game.view()
    while view["status"] == "playing":
        seat = view["waiting_for"][0]
        view = view if view["you"] == seat else game.view(seat)
        if view["can_undo"] and rng.random() < 0.2:
            view = game.post(seat, "/undo").ok()
        else:
            view = game.post(seat, "/turns", {"commands": [rng.choice(view["legal"])]}).ok()
    assert other_process.get(game.path).ok() == game.view()
    for version in range(1, 25):  # A deal may be several events.
        game.view(0, at=version)
    record = game.get(None, "/record").ok()
    assert record == Game.from_record(record).record()
    imported = HostedGame(other_process, other_process.post("/v1/records", record).ok())
    assert imported.get(None, "/record").ok() == record
    fork = imported.post(None, "/forks", {"move": len(record["moves"]) // 2}).ok()
    then = Game.from_record(record, fork["moves"]).view()
    assert (fork["cubes"], fork["waiting_for"]) == (then.cubes, list(then.waiting_for))


@each_variant
def test_hosted_bots_play_the_game_that_they_play_in_one_process(service_url, variant):
    seats = seats_for(variant, {"bot": "heuristic"})
    game = Api(service_url).lobby(**variant, seats=seats, seed="variants", epidemics=5)
    wait_until(lambda: game.view()["status"] != "playing", "the game's end")
    local = play(["heuristic"] * len(seats), **variant, seed="variants", epidemics=5)
    assert game.get(None, "/record").ok() == local.record()


@each_variant
def test_the_clock_plays_for_everybody(service_url, variant):
    game = Api(service_url).game(**variant, seats=seats_for(variant, {}), move_seconds=0.1)
    wait_until(lambda: game.view()["status"] != "playing" or game.view()["turn"] > 3, "turn 4")
    game.post("host", "/abandon")
    assert all(move["by"] for move in game.get(None, "/record").ok()["moves"])


def test_a_bot_that_cannot_play_a_variant_gets_no_seat(api, monkeypatch):
    monkeypatch.setattr(catalog, "traits", lambda spec: Traits(can_play=("on_the_brink",)))
    variant, seats = VARIANTS["bio_terrorist"], [{}, {}, {"bot": "planner"}]
    problem = api.post("/v1/games", variant | {"seats": seats}).refused(422)
    assert problem["errors"][0]["field"] == "seats[2].bot"
    assert "cannot play with in_the_lab, bio_terrorist" in problem["detail"]
    game = api.game(**variant, seats=[{}] * 3)
    game.put(0, "/seats/0", {"bot": "planner"}).refused(422)
    game.post(0, "/abandon").ok()
    game.post(None, "/forks", {"seats": seats}).refused(422)
    solo = VARIANTS["solo"] | {"teams": ["planner"], "games": 1}
    assert "planner cannot play with" in api.post("/v1/tournaments", solo).refused(422)["detail"]


def test_the_preference_for_key_windows_keeps_the_one_after_a_cure(api):
    cards = ["chicago", "essen", "london", "madrid"]
    position = {
        "seats": [
            {"role": "scientist", "hand": cards},
            {"role": "medic", "hand": ["rapid_vaccine_deployment"]},
        ],
        "cubes": {"paris": {"blue": 2}},
    }
    game = api.game(expansions=BRINK, position=position)
    game.put(1, "/seats/1/preferences", {"windows": "key"}).ok()
    assert game.do(0, "cure", color="blue", cards=cards)["phase"] == "after_cure"


@pytest.mark.parametrize("options", [{"seats": [{}] * 5}, {"seats": [{}], "mode": "solo"}])
def test_a_fork_can_name_one_seat_or_five(api, options):
    sets = {"expansions": ["on_the_brink", "in_the_lab"]}
    record = Game(**sets, **options).record() | {"status": "abandoned"}
    path = f"/v1/games/{api.send('POST', '/v1/records', record).ok()['id']}"
    fork = api.send("POST", f"{path}/forks", {"move": 0, "seats": options["seats"]}).ok()
    assert len(fork["seats"]) == len(options["seats"])
