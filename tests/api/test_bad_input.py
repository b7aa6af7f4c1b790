import codecs

import pytest
import requests

from tests.api.positions import PLAIN
from tests.support.contract import operations

_POSITION = '{"position": {"seats": [{"role": "medic"}, {"role": "scientist"}], %s}}'
AWKWARD = {
    "broken UTF-8": b'{"name": "\xff\xfe"}',
    "UTF-16": "{}".encode("utf-16"),
    "an encoded surrogate": b'{"text": "\xed\xa0\x80"}',
    "a lone surrogate as a value": rb'{"name": "\ud800", "text": "\ud800", "seed": "\ud800"}',
    "a lone surrogate as a name": rb'{"\udfff": 1}',
    "a lone surrogate as a type": rb'{"type": "\ud800"}',
    "a lone surrogate as a key": (_POSITION % r'"cubes": {"\ud800": null}').encode(),
    "deep lists": b"[" * 30_000 + b"]" * 30_000,
    "deep objects": b'{"seats":' * 900 + b"1" + b"}" * 900,
    "unclosed lists": b"[" * 60_000,
    "a huge integer": b'{"epidemics": %s}' % (b"9" * 5000),
    "a huge seat": b'{"seat": %s}' % (b"9" * 400),
    "a huge exponent": b'{"move_seconds": 1e999}',
    "NaN": b'{"move_seconds": NaN}',
    "a NUL": rb'{"name": "\u0000"}',
    "null": b"null",
    "a list": b"[]",
    "a form": b"epidemics=5",
    "single quotes": b"{'epidemics': 5}",
}


@pytest.fixture(scope="module")
def game(api):
    return api.game(**PLAIN)


def paths_of(game, having):
    for method, path, operation in operations():
        if having(operation) and not path.startswith("/v1/tournaments/"):
            yield method, path.format(id=game.created["id"], n=0, name="ada")


@pytest.mark.parametrize("body", AWKWARD.values(), ids=AWKWARD)
def test_no_body_gives_a_500_or_changes_anything(api, game, body):
    before = game.view()["version"]
    for method, path in paths_of(game, lambda operation: "requestBody" in operation):
        reply = api.send(method, path, data=body, token=game.tokens[0])
        assert reply.status in (400, 422), (path, reply.text)
    assert game.view()["version"] == before


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (AWKWARD["broken UTF-8"], 400, "byte 10 is not UTF-8"),
        (AWKWARD["single quotes"], 400, "line 1, column 2"),
        (AWKWARD["deep lists"], 400, "nested too deeply"),
        (AWKWARD["a huge integer"], 422, "epidemics: expected a whole number from 4 to 7"),
        (rb'{"seed": "\ud800"}', 422, "seed: text cannot hold the character U+D800"),
        (b'{"epidemic": 5}', 422, "did you mean epidemics?"),
        (b'{"seats": [{"role": "Medic"}, {}]}', 422, "seats[0].role: 'Medic' is not a role; did"),
        (b'{"seats": [{"bot": "heuristik"}, {}]}', 422, "did you mean heuristic?"),
        ((_POSITION % '"outbreaks": 8').encode(), 422, "position.outbreaks"),
    ],
)
def test_the_error_names_the_cause(api, body, status, words):
    assert words in api.post("/v1/games", data=body).refused(status)["detail"]


def test_a_display_name_is_answered_with_its_id(game):
    problem = game.command(0, {"type": "drive", "to": "São Paulo"}).refused(422, "malformed")
    assert problem["errors"] == [
        {"field": "to", "detail": "'São Paulo' is not a city; did you mean sao_paulo?"}
    ]


@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "text/plain", None])
def test_a_body_is_read_whatever_its_content_type(api, kind):
    headers = {"Content-Type": kind} if kind else {}
    game = api.post("/v1/games", data=b'{"epidemics": 6}', headers=headers).ok()
    assert game["options"]["epidemics"] == 6


def test_a_byte_order_mark_is_skipped(api):
    game = api.post("/v1/games", data=codecs.BOM_UTF8 + b'{"epidemics": 6}').ok()
    assert game["options"]["epidemics"] == 6


def test_a_chunked_body_is_read_and_bounded(live):
    game = live.post("/v1/games", data=iter([b'{"epide', b'mics": 6}'])).ok()
    assert game["options"]["epidemics"] == 6
    live.post("/v1/games", data=iter([b" " * 70_000, b"{}"])).refused(413, "too_large")


def test_a_client_that_is_still_sending_gets_its_413(live):
    reply = requests.post(f"{live.url}/v1/games", data=b" " * 20_000_000, timeout=60)
    assert (reply.status_code, reply.json()["code"]) == (413, "too_large")


def test_a_command_needs_a_body(game):
    game.post(0, "/commands").refused(400, "not_json")


def test_every_route_refuses_an_unknown_query_parameter(api, game):
    for method, path in paths_of(game, lambda operation: True):
        problem = api.send(method, f"{path}?colour=1", token=game.tokens[0]).refused(422)
        assert "unknown query parameter 'colour'" in problem["detail"]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("afer=1", "did you mean after?"),
        ("after=one", "after: expected a whole number"),
        ("after=", "after: expected a whole number"),
        ("after=-1", "after: expected a whole number"),
        ("after=1.5", "after: expected a whole number"),
        ("after=%D9%A1", "after: expected a whole number"),
        ("after=1&after=2", "twice"),
        ("at=" + "9" * 3000, "at: expected a whole number"),
        ("wait=nan", "wait: expected seconds"),
        ("wait=1e999", "wait: expected seconds"),
        ("%ff=%ed%a0%80", "unknown query parameter"),
    ],
)
def test_a_bad_query_is_told_why(api, game, query, words):
    assert words in api.get(f"{game.path}?{query}").refused(422)["detail"]


def test_a_misspelled_expected_version_does_not_let_a_stale_move_through(game):
    reply = game.command(0, {"type": "end_actions"}, expectedVersion=1)
    assert "did you mean expected_version?" in reply.refused(422)["detail"]
