"""Manual draws over HTTP."""

from random import Random

from fourcures import Client, Game
from fourcures_engine.core.board import CITIES
from tests.support.api import Api

SEATS = [{"role": "medic"}, {"role": "scientist"}]
POSITION = {"seats": SEATS, "cubes": {"lima": {"yellow": 3}}, "outbreaks": 7}


def card(name):
    return {"type": "reveal", "card": name}


def test_any_person_or_the_host_names_a_card_and_no_spectator(api):
    game = api.game(draws="manual", seats=[{"bot": "random"}, {}], move_seconds=5)
    seen = game.get(1).ok()
    assert (seen["phase"], seen["waiting_for"], seen["deadline"]) == ("reveal", [0], None)
    assert seen["legal"] == [*map(card, CITIES)]
    game.post(None, "/commands", card("lima")).refused(401)
    named = game.post("host", "/commands", card("lima"), text="en").ok()
    assert "Lima starts with 3 cubes." in [event.get("text") for event in named["events"]]
    assert game.post(1, "/commands", card("lima")).refused(409, "card_just_named")
    game.post("host", "/commands", {"type": "end_actions"}).refused(403, "seat_required")
    rest = {"commands": [*map(card, CITIES[:16])]}
    dealt = game.post(1, "/turns", rest).ok()
    assert (dealt["applied"], dealt["phase"], dealt["reveal"]) == (16, "actions", None)
    assert dealt["seats"][1]["hand"] == [*CITIES[12:16]]
    for version in range(1, dealt["version"]):
        game.get(1, at=version).ok()


def test_anything_is_undone_across_turns_and_after_the_end(api):
    game, seen = api.game(draws="manual", position=POSITION, event_cards=[]), []
    moves = [{"type": "end_actions"}, *map(card, ["paris", "essen", "tokyo", "osaka"])]
    moves += [{"type": "drive", "to": "miami"}, moves[0], *map(card, ["cairo", "delhi", "lima"])]
    for move in moves:
        seen.append(game.get("host").ok())
        game.post(seen[-1]["waiting_for"][0], "/commands", move).ok()
    assert (game.get(0).ok()["status"], game.get(0).ok()["can_undo"]) == ("lost", True)
    for number, then in enumerate(reversed(seen)):
        game.post(["host", 0, 1][number % 3], "/undo").ok()
        assert game.get("host").ok() | {"version": 0} == then | {"version": 0}
    game.post(0, "/undo").refused(409, "nothing_to_undo")
    assert game.get(None, "/record").ok()["moves"] == []


def test_bots_play_on_between_the_cards_and_the_game_can_be_studied(service_url):
    rng, seats = Random(1), [{"bot": "heuristic"}, {"bot": "random"}]
    with Client(service_url) as client:
        position = {"seats": SEATS, "player_deck": [*CITIES[:6], "epidemic", "forecast"]}
        host = client.create(draws="manual", seats=seats, position=position)
        has_undone = False
        for view in host.views():
            if view.reveal and view.turn == 2 and not has_undone:
                back, has_undone = host.undo(), True
                assert (back.turn, back.reveal.purpose) == (1, "infection")
            elif view.reveal:
                host.play(card(rng.choice(view.reveal.expected)))
        record = host.record()
        assert has_undone and Game.from_record(record).view().cubes == view.cubes
        assert not any("by" in move for move in record["moves"])
        assert [turn["turn"] for turn in host.review()["turns"]] == [*range(1, view.turn + 1)]
    api, path = Api(service_url), f"/v1/games/{host.id}/forks"
    first = next(n for n, move in enumerate(record["moves"]) if move["command"]["type"] == "reveal")
    assert api.post(path, {"move": first}).ok(201)["phase"] == "reveal"
    api.post(path, {"move": first, "reshuffle": True}).refused(422)
    again = api.post(path, {"move": first - 1, "reshuffle": True, "seats": seats}).ok(201)
    with Client(service_url) as client:
        *_, end = client.game(again["id"]).views()
    assert (end.options.draws, end.is_over) == ("seeded", True)
