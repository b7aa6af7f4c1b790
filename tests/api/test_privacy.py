import json

import pytest

from tests.api.positions import DRIVE, position

SEED = "a-seed-that-nobody-may-see"


@pytest.fixture
def game(api):
    return api.game(hands="private", seed=SEED, position=position())


def without_table(data):
    return {name: value for name, value in data.items() if name not in ("id", "at")}


def test_a_private_hand_is_its_owners_alone(game):
    hands = {who: [seat["hand"] for seat in game.view(who)["seats"]] for who in game.tokens}
    hidden = [None, None]
    assert hands == {0: [["paris"], None], 1: [None, ["lima"]], "host": hidden, None: hidden}


def test_every_viewer_gets_every_event_with_secrets_left_blank(game):
    game.do(0, "end_actions")
    seen = {who: game.events(who) for who in game.tokens}
    assert len({tuple(event["type"] for event in events) for events in seen.values()}) == 1
    drawn = {
        who: next(event["cards"] for event in events if event["type"] == "cards_drawn")
        for who, events in seen.items()
    }
    assert drawn == {0: ["osaka", "riyadh"], 1: None, "host": None, None: None}
    assert game.view(1, at=game.view()["version"] - 1)["seats"][0]["hand"] is None


def test_games_that_differ_in_secret_order_alone_look_the_same(api):
    def seen(last_cards, seed):
        decks = {
            "player_deck": ["osaka", "riyadh", *last_cards, "..."],
            "epidemics_left": 0,
            "infection_deck": ["seoul", "essen", *last_cards, "..."],
        }
        game = api.game(hands="private", seed=seed, position=position(**decks))
        game.do(0, "end_actions")
        return [list(map(without_table, [game.view(w), *game.events(w)])) for w in (0, 1, None)]

    assert seen(["milan", "delhi"], "one") == seen(["delhi", "milan"], "two")


def test_the_seed_is_in_no_reply_until_the_game_is_over(game):
    replies = [game.created, game.do(0, "end_actions"), game.command(0, DRIVE).json]
    replies += [game.get(who, route).json for who in game.tokens for route in ("", "/events")]
    assert SEED not in json.dumps([*replies, game.get("host", "/record").json])
    game.post("host", "/abandon").ok()
    assert game.get(None, "/record").ok()["options"]["seed"] == SEED


def test_a_command_needs_a_seats_token_of_this_game(api, game):
    path = f"{game.path}/commands"
    reply = api.post(path, DRIVE)
    reply.refused(401, "token_required")
    assert reply.headers["WWW-Authenticate"] == "Bearer"
    game.command("host", DRIVE).refused(403, "seat_required")
    for token in (api.game().tokens[0], game.tokens[1].replace("seat1", "seat0"), "é"):
        api.post(path, DRIVE, token=token).refused(401, "bad_token")
    api.post(path, DRIVE, headers={"Authorization": f"bearer {game.tokens[0]}"}).ok()


@pytest.mark.parametrize("header", ["Bearer wrong", "Bearer", "Basic YTpi", ""])
def test_a_bad_token_is_refused_and_not_taken_for_a_spectator(api, game, header):
    api.get(game.path, headers={"Authorization": header}).refused(401, "bad_token")


def test_a_view_is_never_cached(game):
    assert game.get(0).headers["Cache-Control"] == "no-store"
