"""No entrant's clock runs while its answer could not be stored."""

import time
from dataclasses import replace

import pytest

from fourcures_service.api.routes import BACKEND
from fourcures_workers.bot_cache import BotCache
from fourcures_workers.seats import look_at
from tests.faults.test_backup import run_on
from tests.store.test_every_kind import full, server  # noqa: F401
from tests.support.api import Api
from tests.support.entrants import Remote, first_legal
from tests.support.waiting import wait_until


def serving(api):
    service = api.app.extensions[BACKEND].service
    service.tokens.new_id(None)
    wait_until(lambda: (span := service.uptime.read()).last > span.since, "a second beat")
    return service


def final(api, seconds):
    """An entrant, and its first decision in a competition's final."""
    ada = Remote(api)
    wish = {"open": True, "games": 20, "move_seconds": seconds}
    competition = api.post("/v1/tournaments", wish).ok()
    ada.enter(competition).ok()
    api.post(f"/v1/tournaments/{competition['id']}/close").ok()
    return ada, ada.decisions(limit=1)[0]


def work(service):
    for key in service.redis.keys(service.keys.every("game")):
        look_at(service, BotCache(), key.decode().rpartition(":")[2])
    service.tending.tend_all()


@pytest.mark.parametrize("answers_meanwhile", [True, False])
def test_a_full_store_costs_no_game(server, settings, answers_meanwhile):  # noqa: F811
    with Api.in_process(replace(settings, redis=server.url)) as api:
        service = serving(api)
        ada, decision = final(api, 1)
        commands = first_legal(decision["view"])
        with full(server):
            if answers_meanwhile:
                assert ada.answer(decision, commands, limit=0)["status"] == 503
            time.sleep(1.5)
        work(service)
        assert ada.answer(decision, commands, limit=0)["status"] == 200


def test_a_final_carries_on_when_restored_into_a_running_service(settings, tmp_path):
    other = replace(settings, prefix=f"{settings.prefix}-b")
    with Api.in_process(settings) as api, Api.in_process(other) as later:
        service, restored = serving(api), serving(later)
        ada, decision = final(api, 1)
        assert run_on(service, "backup", tmp_path / "saved").exit_code == 0
        time.sleep(1.5)
        assert run_on(restored, "restore", tmp_path / "saved").exit_code == 0
        work(restored)
        ada.api = later
        assert ada.answer(decision, first_legal(decision["view"]), limit=0)["status"] == 200


def test_a_seat_taken_after_a_restore_has_a_token_for_every_process(settings, tmp_path):
    other = replace(settings, prefix=f"{settings.prefix}-b")
    with Api.in_process(settings) as api, Api.in_process(other) as later:
        game, restored = api.lobby(), serving(later)
        run_on(serving(api), "backup", tmp_path / "saved")
        run_on(restored, "restore", tmp_path / "saved")
        game.api = later
        seat = game.sit()
        with Api.in_process(other) as game.api:
            assert game.view(seat)["you"] == seat
