"""Ranked hints, ratings, and forks with new luck."""

from fourcures import Game
from tests.support.api import Api, HostedGame

BLUE = ["chicago", "essen", "london", "madrid"]
SEATS = [{"role": "scientist", "hand": BLUE}, {"role": "medic"}]


def test_a_hint_ranks_plans_and_rates_the_turn_so_far(service_url):
    cured = dict.fromkeys(["red", "yellow", "black"], "cured")
    game = Api(service_url).game(position={"seats": SEATS, "diseases": cured, "player_deck": []})
    hint = game.post(0, "/hints", {"alternatives": 2}, text="fr").ok()
    assert hint["alternatives"][0] == {name: hint[name] for name in hint["alternatives"][0]}
    assert "rating" not in hint
    game.post(0, "/commands", {"type": "direct_flight", "to": "essen"}).ok()
    rating = game.post(0, "/hints", {"rate": {"type": "end_actions"}}).ok()["rating"]
    assert rating["win_chance"] < 0.01 < 0.99 < rating["best_win_chance"]
    assert rating["better"][0]["type"] == "cure"
    game.post(0, "/hints", {"rate": {"type": "drive", "to": "lima"}}).refused(409, "not_adjacent")
    game.post(0, "/hints", {"alternatives": 11}).refused(422)


def test_a_reshuffled_fork_draws_other_cards_and_its_record_replays(api):
    game = api.game(seed="known", position={"seats": SEATS}, event_cards=[])
    game.post(0, "/commands", {"type": "drive", "to": "miami"}).ok()
    hands = [game.post(0, "/commands", {"type": "end_actions"}).ok()["seats"][0]["hand"]]
    game.post(0, "/abandon").ok()
    for reshuffle in (False, True, True, True):
        made = game.post(None, "/forks", {"move": 1, "reshuffle": reshuffle}).ok(201)
        fork = HostedGame(api, made).fill()
        assert fork.get(0).ok()["can_undo"] is not reshuffle
        hands.append(fork.post(0, "/commands", {"type": "end_actions"}).ok()["seats"][0]["hand"])
    assert hands[0] == hands[1] and len({*map(tuple, hands)}) > 2
    fork.post(0, "/abandon").ok()
    record = fork.get(None, "/record").ok()
    assert [each["move"] for each in record["reshuffles"]] == [1]
    assert [*Game.from_record(record).view().seats[0].hand] == hands[-1]
    imported = api.post("/v1/records", record).ok(201)
    assert api.get(f"/v1/games/{imported['id']}/record").ok()["reshuffles"] == record["reshuffles"]
