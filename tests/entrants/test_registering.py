import uuid

import pytest

from fourcures_service.api.routes import BACKEND
from tests.support.entrants import Remote, first_legal

KEY = "the-operators-key"


def test_a_name_is_had_once_whatever_its_case_or_composition(api_with):
    api = api_with()
    assert api.post("/v1/entrants", {"name": "Zoe\u0308"}).ok(201)["name"] == "Zoë"
    api.post("/v1/entrants", {"name": "ZOË"}).refused(409, "name_taken")
    api.post("/v1/games", {"seats": [{"bot": "@Zoë"}, {}]}).refused(403, "entrant_not_public")


@pytest.mark.parametrize("name", ["", "a b", "@a", "a+b", "-a", "a\n", "<b>", "{1}", "a" * 41])
def test_a_name_that_could_be_misread_is_refused(api, name):
    assert "name" in api.post("/v1/entrants", {"name": name}).refused(422, "malformed")["detail"]


def test_a_retry_gets_the_same_token_from_any_process(api_with):
    one, other, key = api_with(), api_with(), str(uuid.uuid4())
    first = one.post("/v1/entrants", {"name": "ada"}, key=key).ok(201)
    assert other.post("/v1/entrants", {"name": "ada"}, key=key).ok(201) == first
    other.post("/v1/entrants", {"name": "bob"}, key=key).refused(422, "idempotency_key_reused")


def test_who_may_register_and_seat(api_with):
    api = api_with(operator_key=KEY, public_games=True)
    ada, bob = Remote(api, "ada"), Remote(api, "bob", public=True)
    offered = [bot["name"] for bot in api.get("/v1/bots").ok()["bots"]]
    assert (offered[-1], "@ada" in offered) == ("@bob", False)

    def create(bot, token=None, **more):
        return api.post("/v1/games", {"seats": [{"bot": bot}, {}], **more}, token=token)

    create("@bob").ok(201)
    create("@ada").refused(403, "entrant_not_public")
    create("@ada", entrant_token=bob.token).refused(403, "entrant_not_public")
    create("@ada", entrant_token=ada.token[:-1] + "1").refused(401, "bad_token")
    create("@ada", KEY).ok(201)
    assert ada.token not in create("@ada", entrant_token=ada.token).text
    assert "did you mean @bob" in create("@bobb").refused(422)["detail"]
    assert "@ada?" not in create("@adaa").refused(422)["detail"]

    game = api.game()
    game.put("host", "/seats/0", {"bot": "@ada"}).refused(403, "entrant_not_public")
    game.put("host", "/seats/0", {"bot": "@ada", "entrant_token": ada.token}).ok()
    game.post("host", "/abandon").ok()
    fork = {"seats": [{"bot": "@ada"}, {}]}
    game.post(None, "/forks", fork).refused(403, "entrant_not_public")
    game.post(None, "/forks", fork | {"entrant_token": ada.token}).ok(201)

    guarded = api_with(operator_key=KEY)
    guarded.post("/v1/entrants", {"name": "eve"}).refused(401, "operator_key_required")
    guarded.post("/v1/entrants", {"name": "eve", "invitation": "x"}).refused(403, "bad_invitation")
    competition = guarded.post("/v1/tournaments", {"open": True, "games": 1}, token=KEY).ok(201)
    Remote(guarded, "eve", invitation=competition["invitation"])
    guarded.post(f"/v1/tournaments/{competition['id']}/close", token=KEY).ok()
    late = {"name": "late", "invitation": competition["invitation"]}
    guarded.post("/v1/entrants", late).refused(409, "competition_closed")


def test_limits_are_refused_at_once(api_with):
    api = api_with(max_entrants=1, max_entrant_games=3)
    ada = Remote(api, public=True)
    api.post("/v1/entrants", {"name": "bob"}).refused(429, "too_many_entrants")
    seats = [{"bot": ada.bot}] * 2
    games = [api.lobby(seats=seats) for _ in range(2)]
    tournament = api.post("/v1/tournaments", {"teams": [ada.bot], "games": 9}).ok(201)
    assert len(ada.decisions()) == 2 + 3
    api.post("/v1/games", {"seats": seats}).refused(429, "entrant_busy")
    api.send("DELETE", f"/v1/tournaments/{tournament['id']}").ok()
    api.lobby(seats=seats)
    api.post("/v1/games", {"seats": seats}).refused(429, "entrant_busy")
    games[0].post("host", "/abandon").ok()
    api.lobby(seats=seats)
    for body in (
        {"answers": [{"id": "x", "commands": []}] * 257},
        {"answers": [{"id": "x", "commands": [{}] * 65}]},
        {"limit": 257},
    ):
        api.post("/v1/decisions", body, token=ada.token).refused(422, "malformed")


def test_only_the_operator_removes_one_and_its_name_brings_no_seat(api_with):
    api = api_with(operator_key=KEY, public_games=True)
    ada = Remote(api, "ada", public=True)
    game = api.game(seats=[{"bot": "@ada"}, {}])
    api.send("DELETE", "/v1/entrants/ada", token=ada.token).refused(401)
    api_with().from_address("192.0.2.1").send("DELETE", "/v1/entrants/ada").refused(403)
    assert api.send("DELETE", "/v1/entrants/ada", token=KEY).status == 204
    api.send("DELETE", "/v1/entrants/ada", token=KEY).refused(404, "no_such_entrant")
    assert game.view()["seats"][0]["bot"] == "heuristic"
    assert Remote(api, "ada").decisions() == []
    api.post("/v1/decisions", token=ada.token).refused(401, "bad_token")


@pytest.mark.parametrize(("started", "limit", "dealt"), [(0, 4, 4), (1, 4, 2), (1, 1, 1)])
def test_strangers_tables_cannot_block_a_tournament(api_with, started, limit, dealt):
    api = api_with(max_entrant_games=5)
    ada = Remote(api, public=True)
    seats = [{"bot": ada.bot}, {"bot": ada.bot} if started else {}]
    tables = {api.lobby(seats=seats).created["id"] for _ in range(5)}
    api.post("/v1/tournaments", {"teams": [ada.bot], "games": 9}).ok(201)
    for _ in range(2):
        offered = {decision["view"]["id"] for decision in ada.decisions(limit=limit)}
        assert (len(offered), len(offered - tables)) == (limit, dealt)


@pytest.mark.parametrize(
    ("first", "second"),
    [("ada", "аdа"), ("ada", "ａｄａ"), ("bob", "ВОВ"), ("Ivan", "Іvan"), ("сор", "cop")],
)
def test_a_name_that_looks_like_another_is_taken(api_with, first, second):
    api = api_with()
    Remote(api, first)
    assert first in api.post("/v1/entrants", {"name": second}).refused(409, "name_taken")["detail"]
    for name in ("Ада", "adá", "艾达", "ada1", "ada2"):
        Remote(api, name)


@pytest.mark.parametrize("name", ["\u3164", "ada\uffa0", "\u115f\u1160", "ada\u200b"])
def test_a_name_has_no_invisible_letter(api, name):
    api.post("/v1/entrants", {"name": name}).refused(422, "malformed")


@pytest.mark.parametrize("fault", ["raised\nKeyError", "raised \u202eKeyError", "raised " * 999])
def test_one_answers_fault_spoils_no_other_and_is_kept_as_one_plain_line(api_with, fault):
    api = api_with()
    ada = Remote(api, public=True)
    api.post("/v1/tournaments", {"teams": [ada.bot], "games": 2}).ok(201)
    bad, good = ada.decisions()
    answers = [{"id": bad["id"], "commands": [], "fault": fault}]
    answers.append({"id": good["id"], "commands": first_legal(good["view"])})
    assert [result["status"] for result in ada.exchange(answers)["results"]] == [422, 200]
    service = api.app.extensions[BACKEND].service
    events = [e.event for game in service.log.ids("game") for e in service.tables.entries(game)]
    ((_, reason),) = [event.forfeit for event in events if event.type == "game_abandoned"]
    assert reason == "raised KeyError" or reason == fault[:500] != fault
