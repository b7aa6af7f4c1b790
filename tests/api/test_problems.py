"""Every problem that the service itself gives is provoked by some test; the rarer ones here."""

import ast
import io
import re
from pathlib import Path

import pytest

import fourcures_service
from fourcures_service.api.routes import BACKEND
from fourcures_service.competitions import hosting
from fourcures_service.errors import ServiceError
from fourcures_service.limits.counters import Bucket
from fourcures_service.usecases import hints
from fourcures_table import talk
from tests.support.entrants import Remote

CHECKED = re.compile(r'(?:\.refused\(\s*\d+,\s*|\["code"\] == )"(\w+)"')


def codes_given(tree):
    """The first text of an error or a reply, and any `code` of a dict."""
    makers = {"_reply", *(kind.__name__ for kind in ServiceError.__subclasses__())}
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            if getattr(node.func, "id", None) in makers:
                texts = [arg for arg in node.args[:2] if isinstance(arg, ast.Constant)]
                yield from [text.value for text in texts if isinstance(text.value, str)][:1]
        elif isinstance(node, ast.Dict):
            for key, value in zip(node.keys, node.values, strict=True):
                if getattr(key, "value", None) == "code" and isinstance(value, ast.Constant):
                    yield value.value


def test_every_code_is_provoked_by_a_test(api):
    sources = Path(fourcures_service.__file__).parent.rglob("*.py")
    given = {code for path in sources for code in codes_given(ast.parse(path.read_bytes()))}
    buckets = vars(api.app.extensions[BACKEND].guard).values()
    given |= {
        f"too_many_{b.name}" for b in buckets if isinstance(b, Bucket) and b.name != "requests"
    }
    tests = Path(__file__).parents[1].rglob("test_*.py")
    checked = {code for path in tests for code in CHECKED.findall(path.read_text("utf-8"))}
    assert {"busy", "too_many_hints", "too_late", "store_full"} <= given
    assert given - checked == set()


def service_of(api):
    return api.app.extensions[BACKEND].service


def test_an_unknown_path_is_not_found(api):
    reply = api.app.test_client().get("/v1/tournamnets")
    assert reply.status_code == 404
    assert reply.json["code"] == "not_found"
    assert "did you mean tournaments" in reply.json["detail"]


def test_a_body_that_ends_early_creates_nothing(api_with):
    api, body = api_with(), b'{"listed": true}'
    cut = {"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": "40"}
    reply = api.app.test_client().post("/v1/games", environ_overrides=cut)
    assert reply.status_code == 400
    assert reply.json["code"] == "body_cut_short"
    assert api.get("/v1/games").ok()["games"] == []


def test_a_hint_that_no_worker_gives_leaves_no_trace(api_with, monkeypatch):
    monkeypatch.setattr(hints, "WAIT_SECONDS", 0.01)
    game = api_with().game()
    before = game.view()
    game.post(before["waiting_for"][0], "/hints").refused(503, "hint_not_ready")
    assert game.view() == before


def test_without_a_key_only_a_local_client_removes_an_entrant(api_with):
    api = api_with()
    ada, stranger = Remote(api), api.from_address("192.0.2.1")
    stranger.send("DELETE", f"/v1/entrants/{ada.name}").refused(403, "operator_only")
    assert ada.decisions() == []


def test_an_answer_without_a_command_is_named_as_such(api_with):
    api = api_with()
    ada = Remote(api, public=True)
    api.lobby(seats=[{"bot": ada.bot}] * 2)
    assert ada.answer(ada.decisions()[0], [])["code"] == "no_command"


def test_an_entrant_enters_only_so_often_and_its_last_entry_stands(api_with, monkeypatch):
    monkeypatch.setattr(hosting, "MOST_ATTEMPTS", 3)
    api = api_with()
    ada, competition = Remote(api), api.post("/v1/tournaments", {"open": True, "games": 2}).ok()
    assert [ada.enter(competition).ok()["attempt"] for _ in range(3)] == [1, 2, 3]
    ada.enter(competition).refused(409, "too_many_entries")
    assert len(ada.decisions()) == 2


def test_an_invitation_admits_only_so_many(api_with, monkeypatch):
    monkeypatch.setattr(hosting, "MOST_INVITED", 1)
    api = api_with()
    invitation = api.post("/v1/tournaments", {"open": True, "games": 2}).ok()["invitation"]
    Remote(api, invitation=invitation)
    late = {"name": "late", "invitation": invitation}
    api.post("/v1/entrants", late).refused(429, "too_many_entrants")


def test_a_request_that_loses_every_race_is_told_to_come_again(api_with, monkeypatch):
    game, other, chat = api_with().game(), service_of(api_with()), talk.chat

    def overtaken(change, seat, text):
        if text == "slow":
            other.play.chat(game.created["id"], game.tokens[1], "quick")
        chat(change, seat, text)

    monkeypatch.setattr(talk, "chat", overtaken)
    game.post(0, "/chat", {"text": "slow"}).refused(503, "busy")
    assert {event["text"] for event in game.events() if "text" in event} == {"quick"}


def test_what_a_later_version_stored_asks_for_an_upgrade(api_with):
    api = api_with()
    service, later = service_of(api), "a" * 24
    service.redis.xadd(service.keys.game(later), {"2": "new"}, "1-0")
    api.get(f"/v1/games/{later}").refused(503, "upgrade_needed")
    for kind, identifier in (("tournament", "b" * 24), ("competition", "c" * 24)):
        service.redis.xadd(service.keys.stream(kind, identifier), {"format": "2"}, "1-0")
        api.get(f"/v1/tournaments/{identifier}").refused(503, "upgrade_needed")


def test_a_failure_names_its_request_and_nothing_of_its_cause(api_with):
    api = api_with()
    service, damaged = service_of(api), "a" * 24
    service.redis.xadd(service.keys.game(damaged), {"1": b"\xc1"}, "1-0")
    problem = api.app.test_client().get(f"/v1/games/{damaged}").json
    assert problem["code"] == "internal_error"
    assert problem["request_id"]
    assert "msgpack" not in problem["detail"]


@pytest.mark.parametrize("condition", [{"If-Match": '"other"'}, {"If-None-Match": "*"}])
def test_a_condition_that_fails_changes_nothing(api, condition):
    game = api.game()
    before, token = game.view(), game.tokens["host"]
    api.send("DELETE", game.path, token=token, headers=condition).refused(
        412, "precondition_failed"
    )
    game.put("host", "/seats/0", {"bot": None}, headers=condition).refused(412)
    assert game.view() == before
    assert api.send("DELETE", game.path, token=token, headers={"If-Match": "*"}).status == 204


@pytest.mark.parametrize(
    ("accept", "kind"),
    [
        ("text/plain; charset=utf-8", "text/plain"),
        ("application/json;q=0.5, TEXT/PLAIN;charset=UTF-8", "text/plain"),
        ("application/json; charset=utf-8, text/plain;q=0.9", "application/json"),
        ("*/*", "application/json"),
    ],
)
def test_a_media_types_parameters_do_not_change_the_choice(api, accept, kind):
    reply = api.app.test_client().get(api.game().path, headers={"Accept": accept})
    assert reply.headers["Content-Type"].startswith(kind)
