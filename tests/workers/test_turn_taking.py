"""However much one client queues, another's job is among the next few."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from fourcures_service.api.routes import BACKEND
from fourcures_storage.clock import now
from fourcures_workers import jobs
from tests.api.conftest import api_with  # noqa: F401
from tests.support.stores import create
from tests.support.waiting import wait_until

POSITION = {"seats": [{"role": "medic"}, {"role": "scientist"}]}


@pytest.fixture
def api(api_with):  # noqa: F811
    return api_with()


def service_of(api):
    return api.app.extensions[BACKEND].service


@pytest.mark.parametrize("second", [{}, {"bot": "random"}])
def test_bots_of_one_clients_games_do_not_hold_up_anothers(api, second):
    options = {"seats": [{"bot": "random"}, second], "position": POSITION}
    line = service_of(api).queues.lanes[bool(second)].line
    for _ in range(12):
        api.game(**options)
    line.take()
    other = api.from_address("192.0.2.1").game(**options).created["id"]
    assert other in [line.take(), line.take()]


def test_hints_do_not_hold_up_a_table_even_of_the_same_client(api):
    game, service = api.game(position=POSITION), service_of(api)
    line = service.queues.lanes[0].line
    with ThreadPoolExecutor(8) as pool:
        for _ in range(8):
            pool.submit(game.post, 0, "/hints")
        wait_until(lambda: line.length() == 8, "the hints")
        other = api.game(seats=[{"bot": "random"}, {}], position=POSITION).created["id"]
        order = list(iter(line.take, None))
        for job in set(order) - {other}:
            service.hints.answer(json.loads(job)[4], {"command": None})
    assert order.index(other) < 2


def test_reviews_take_turns(api):
    for caller in [api] * 6 + [api.from_address("192.0.2.1")]:
        game = caller.game()
        game.post("host", "/abandon").ok()
        game.post(None, "/reviews", wait=0).ok(202)
    reviews = service_of(api).reviews
    assert game.created["id"] in [reviews.take(), reviews.take()]


def test_a_hint_reads_only_what_is_new_of_a_long_game(service, open_service, monkeypatch):
    game, tokens = create(service, position=POSITION)
    for _ in range(50):
        version = service.play.chat(game, tokens[0], "hello")["version"]
    worker, read = open_service(), []
    worker.tables.load(game)
    service.play.chat(game, tokens[1], "meanwhile")
    real = worker.log.read
    monkeypatch.setattr(worker.log, "read", lambda *a, **k: read.append(real(*a, **k)) or read[-1])
    monkeypatch.setattr(jobs, "service", lambda: worker)
    monkeypatch.setattr(jobs, "hint", lambda bots, table, seat: {"seat": seat})
    mailbox = service.keys.scratch("mailbox")
    service.queues.ask_for_hint(now() + 60_000, game, 0, version, mailbox)
    jobs.take_next(True)
    assert service.queue_redis.lpop(mailbox) == b'{"seat":0}'
    assert sum(len(page.entries) for page in read) == 2
