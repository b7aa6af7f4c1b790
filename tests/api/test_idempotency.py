from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from uuid import uuid4

from tests.api.positions import DRIVE, PLAIN


def sixteen_at_once(request):
    start = Barrier(16)

    def send(_):
        start.wait()
        return request()

    with ThreadPoolExecutor(16) as pool:
        return list(pool.map(send, range(16)))


def test_sixteen_simultaneous_retries_apply_once(live):
    game = live.game(**PLAIN)
    replies = [reply.ok() for reply in sixteen_at_once(lambda: game.command(0, DRIVE, key="one"))]
    assert replies == [replies[0]] * 16
    assert (game.view()["moves"], game.view()["version"]) == (1, replies[0]["version"])


def test_sixteen_simultaneous_creations_and_joins_apply_once(live):
    key = str(uuid4())
    created = [reply.ok() for reply in sixteen_at_once(lambda: live.post("/v1/games", key=key))]
    assert created == [created[0]] * 16
    path = f"/v1/games/{created[0]['id']}"
    taken = [reply.ok() for reply in sixteen_at_once(lambda: live.post(f"{path}/seats", key=key))]
    assert taken == [taken[0]] * 16
    assert [seat["open"] for seat in live.get(path).ok()["seats"]] == [False, True]


def test_of_sixteen_commands_on_one_version_one_stands(live):
    game = live.game(**PLAIN | {"position": PLAIN["position"] | {"cubes": {"atlanta": {"red": 3}}}})
    treat, seen = {"type": "treat", "color": "red"}, game.view()["version"]
    replies = sixteen_at_once(lambda: game.command(0, treat, expected_version=seen))
    assert sorted(reply.status for reply in replies) == [200] + [409] * 15
    assert game.view()["cubes"] == {"atlanta": {"red": 2}}


def test_a_retry_gets_the_first_reply_however_the_game_has_moved_on(api):
    game = api.game(**PLAIN)
    seen = game.view()["version"]
    first = game.command(0, DRIVE, key="one", expected_version=seen).ok()
    game.do(0, "end_actions")
    game.post(0, "/abandon").ok()
    reordered = dict(reversed(DRIVE.items()))
    assert game.command(0, reordered, key="one", expected_version=seen).ok() == first


def test_the_same_key_with_another_body_is_refused(api):
    game, key = api.game(**PLAIN), str(uuid4())
    game.command(0, DRIVE, key=key).ok()
    game.command(0, {"type": "end_actions"}, key=key).refused(422, "idempotency_key_reused")
    api.post("/v1/games", {"epidemics": 4}, key=key).ok()
    api.post("/v1/games", {"epidemics": 5}, key=key).refused(422, "idempotency_key_reused")


def test_a_keys_scope_is_the_route_and_the_token(api):
    game = api.game(**PLAIN)
    game.command(0, DRIVE, key="one").ok()
    assert game.post(0, "/undo", key="one").ok()["moves"] == 0
    said = [game.post(seat, "/chat", {"text": "hi"}, key="one").ok() for seat in (0, 1)]
    assert [reply["events"][0]["seat"] for reply in said] == [0, 1]


def test_refusals_are_not_remembered(api):
    game = api.game(**PLAIN)
    game.command(1, DRIVE, key="one").refused(409)
    game.do(0, "end_actions")
    game.command(1, DRIVE, key="one").ok()


def test_without_a_token_the_key_must_be_a_uuid(api):
    game = api.lobby()
    api.post("/v1/games", key="1").refused(422, "bad_idempotency_key")
    api.post(f"{game.path}/seats", key="1").refused(422, "bad_idempotency_key")
    key = str(uuid4())
    assert api.post("/v1/games", key=key).ok() == api.post("/v1/games", key=f'"{key}"').ok()


def test_a_guessed_key_does_not_give_away_another_joiners_token(api):
    game = api.lobby()
    mine = api.post(f"{game.path}/seats", key="1", token=game.tokens["host"]).ok()
    assert api.post(f"{game.path}/seats", key="1", token="other").ok()["token"] != mine["token"]
