import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from fourcures_bots.running.catalog import load_named
from fourcures_engine.messages.reasons import worded_reason
from fourcures_service.api.routes import BACKEND
from fourcures_service.usecases import named_bots
from fourcures_workers.hints import hint
from tests.api.positions import DRIVE, PLAIN, position
from tests.support.waiting import wait_until
from tests.workers.plugins import Raises


def types(reply):
    return [event["type"] for event in reply["events"]]


def test_a_seat_goes_to_a_bot_and_comes_back(api):
    game = api.game(**PLAIN)
    assert game.put(0, "/seats/0", {"bot": "random"}).ok()["seats"][0]["bot"] == "random"
    game.command(0, DRIVE).refused(409, "seat_has_bot")
    assert types(game.put(0, "/seats/0", {"bot": None}).ok()) == ["seat_taken_back"]
    game.command(0, DRIVE).ok()


def test_the_host_fills_the_lobby_with_bots(api):
    game = api.lobby(**PLAIN)
    game.sit()
    assert game.put("host", "/seats/1", {"bot": "heuristic"}).ok()["status"] == "playing"


def test_the_host_opens_a_seat_and_its_token_is_revoked(api):
    game = api.game(**PLAIN)
    assert game.put("host", "/seats/0", {"bot": None}).ok()["seats"][0]["open"]
    revoked = game.tokens[0]
    assert game.sit() == 0
    for route in ("", "/events", "/stream"):
        api.get(game.path + route, token=revoked).refused(401, "token_revoked")
    api.post(f"{game.path}/commands", DRIVE, token=revoked).refused(401, "token_revoked")
    game.command(0, DRIVE).ok()


def test_an_empty_body_opens_no_seat(api):
    game = api.game(**PLAIN)
    assert game.put("host", "/seats/0", {}).refused(422)["errors"][0]["field"] == "bot"


def test_a_seat_has_no_say_over_another(api):
    game = api.game(**PLAIN)
    game.put(1, "/seats/0", {"bot": "random"}).refused(403, "not_your_seat")
    game.put(1, "/seats/0/preferences", {"windows": "never"}).refused(403, "not_your_seat")
    game.put("host", "/seats/2", {"bot": "random"}).refused(404, "no_such_seat")


@pytest.mark.parametrize("bot", ["exec:true", "bot.py:Mine", "heuristik"])
def test_over_http_a_bot_is_a_name_on_offer(api, bot):
    api.post("/v1/games", {"seats": [{"bot": bot}, {}]}).refused(422, "malformed")
    api.lobby().put("host", "/seats/0", {"bot": bot}).refused(422, "malformed")


@pytest.mark.parametrize(
    ("windows", "phase"),
    [("always", "before_draw"), ("key", "before_infection"), ("never", "actions")],
)
def test_preferences_pass_windows(api, windows, phase):
    game = api.game(position=position(second_hand=["airlift"]))
    game.put(1, "/seats/1/preferences", {"windows": windows}).ok()
    assert game.do(0, "end_actions")["phase"] == phase


def test_preferences_give_consent(api):
    game = api.game(position=position(first_hand=["atlanta"]))
    assert game.do(0, "give_card", card="atlanta", seat=1)["phase"] == "consent"
    view = game.put(1, "/seats/1/preferences", {"consent": "auto"}).ok()
    assert view["seats"][1]["hand"] == ["atlanta", "lima"]
    assert view["seats"][1]["preferences"] == {"windows": "always", "consent": "auto"}


def test_chat_stays_text_and_reaches_spectators(api):
    game, text = api.game(**PLAIN), '<b>"São Paulo"</b>\n東京へ 🙂'
    game.post(1, "/chat", {"text": text}).ok()
    game.post("host", "/chat", {"text": "hello"}).ok()
    said = [(e["seat"], e["text"]) for e in game.events() if e["type"] == "chat_said"]
    assert said == [(1, text), (None, "hello")]
    game.post(None, "/chat", {"text": "hello"}).refused(401, "token_required")


def test_undo_appends_an_event_and_leaves_the_record(api):
    game = api.game(**PLAIN)
    game.post(0, "/undo").refused(409, "nothing_to_undo")
    moved = game.do(0, **DRIVE)
    assert moved["can_undo"]
    game.post(0, "/undo", expected_version=moved["version"] - 1).refused(409, "stale_version")
    undone = game.post(0, "/undo").ok()
    assert (undone["seats"][0]["city"], undone["actions_left"]) == ("atlanta", 4)
    assert (undone["version"], types(undone)) == (moved["version"] + 1, ["action_undone"])
    game.post(0, "/abandon").ok()
    assert game.get(None, "/record").ok()["moves"] == []


def test_an_abandoned_game_takes_no_more_moves(api):
    game = api.game(**PLAIN)
    view = game.post(1, "/abandon").ok()
    assert (view["status"], view["phase"], view["legal"]) == ("abandoned", None, [])
    game.command(0, DRIVE).refused(409, "game_over")


def test_chat_and_undo_do_not_reset_the_clock(api):
    game = api.game(**PLAIN, move_seconds=3600)
    deadline = game.do(0, **DRIVE)["deadline"]
    assert deadline
    assert game.post(0, "/chat", {"text": "hm"}).ok()["deadline"] == deadline
    assert game.post(0, "/undo").ok()["deadline"] == deadline


def test_a_late_seat_has_its_move_made(live):
    game = live.game(**PLAIN, move_seconds=0.2)
    wait_until(lambda: game.view()["moves"], "a move for the late seat")
    game.post("host", "/abandon")
    assert "clock_ran_out" in [event["type"] for event in game.events()]


def test_a_hint_comes_from_a_worker_and_the_table_hears_of_it(api_with):
    game = api_with(limits=True, hints_per_minute=1).game(**PLAIN)
    service, before = game.api.app.extensions[BACKEND].service, game.view(0)
    game.post(1, "/hints").refused(409, "no_decision")
    with ThreadPoolExecutor() as pool:
        asking = pool.submit(game.post, 0, "/hints")
        # The worker's part, with a bot that needs no compiling.
        job = wait_until(service.queues.lanes[0].line.take, "the hint's job")
        _, game_id, seat, _, mailbox, *_ = json.loads(job)
        shelf = dict.fromkeys(named_bots.names(), load_named("heuristic"))
        service.hints.answer(mailbox, hint(shelf, service.tables.load(game_id), seat))
    command = asking.result().ok()["command"]
    assert game.view(0) == before | {"version": before["version"] + 1}
    (told,) = game.events(after=before["version"])
    assert (told["type"], told["seat"]) == ("hint_taken", 0)
    game.post(0, "/hints").refused(429, "too_many_hints")
    game.command(0, command, expected_version=before["version"]).ok()


def test_a_seat_s_holder_gives_it_up(api):
    game = api.game(**PLAIN)

    def leave(who):
        return api.send("DELETE", f"{game.path}/seats/0", token=game.tokens[who])

    leave(1).refused(403, "not_your_seat")
    leave("host").refused(403, "seat_required")
    assert leave(0).status == 204
    assert game.events()[-1]["left"] and game.view()["seats"][0]["open"]
    game.command(0, DRIVE).refused(401, "token_revoked")
    assert game.sit() == 0


def test_only_a_finished_game_reveals_its_hands(api):
    game = api.game(**PLAIN, hands="private")
    dealt = game.view()["version"]
    game.do(0, "end_actions")
    for route in ("", "/events", "/stream"):
        game.get(0, route, reveal="true").refused(409, "not_over")
    game.post(0, "/abandon").ok()
    assert [seat["hand"] for seat in game.view()["seats"]] == [None, None]
    then = game.view(1, at=dealt, reveal="true")
    assert ([seat["hand"] for seat in then["seats"]], then["you"]) == ([["paris"], ["lima"]], 1)
    assert game.view(at=1, reveal="true")["you"] is None
    events = game.get(None, "/events", reveal="true").ok()["events"]
    assert [e["cards"] for e in events if e["type"] == "cards_drawn"] == [["osaka", "riyadh"]]
    lines = game.get(None, "/stream", reveal="true").text.splitlines()
    assert [json.loads(line[5:]) for line in lines if line.startswith("data:")] == events


def test_a_fork_of_a_reopened_record_leaves_the_bot_its_seat_and_its_turn(api):
    game = api.game(**PLAIN, seats=[{}, {"bot": "heuristic"}])
    game.do(0, "end_actions")
    game.post(0, "/abandon").ok()
    reopened = api.post("/v1/records", game.get(None, "/record").ok()).ok()
    fork = api.post(f"/v1/games/{reopened['id']}/forks", {"move": 1}).ok()
    assert [(s["open"], s["bot"]) for s in fork["seats"]] == [(True, None), (False, "heuristic")]
    assert fork["waiting_for"] == [1]


def test_deadlines_are_on_the_clock_that_the_service_tells(api):
    before = api.get("/v1/time").ok()["now"]
    deadline = api.game(**PLAIN, move_seconds=0.1).view()["deadline"]
    assert before < deadline
    wait_until(lambda: api.get("/v1/time").ok()["now"] > deadline, "the deadline")


def test_a_fork_does_not_seat_an_entrant_that_a_record_names(api):
    options = {"seed": "named", "seats": [{}, {"bot": "@ada"}]}
    record = {"format": 1, "options": options, "moves": [], "status": "abandoned"}
    fork = api.post(f"/v1/games/{api.post('/v1/records', record).ok()['id']}/forks").ok()
    assert [seat["open"] for seat in fork["seats"]] == [True, True]


def test_a_hint_comes_from_the_next_bot_if_the_strongest_fails(api):
    game = api.game(**PLAIN)
    table = api.app.extensions[BACKEND].service.tables.load(game.created["id"])
    bots = dict.fromkeys(named_bots.names(), Raises()) | {"heuristic": load_named("heuristic")}
    advice = hint(bots, table, 0)
    assert advice["bot"] == "heuristic"
    assert worded_reason(advice["message"], "en") == advice["reason"]
