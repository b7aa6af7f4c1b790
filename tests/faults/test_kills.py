"""SIGKILL for each part of a busy service: nothing acknowledged is lost, and play goes on."""

import json
import signal

import pytest

from tests.support.crowd import Crowd
from tests.support.services import Service, is_running
from tests.support.waiting import wait_until


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("kills"), workers=2, api_processes=2) as service:
        yield service


def every(role):
    def strike(service):
        for process in wait_until(lambda: service.processes(role), f"a running {role}"):
            process.kill()

    return strike


def the_supervisor_alone(service):
    children = service.processes()
    service.stop(signal.SIGKILL)
    service.start()
    assert not any(map(is_running, children))


def everything_at_once(service):
    service.kill()
    service.start()


FAULTS = {
    "api processes": every("api"),
    "gunicorn's master": every("master"),
    "workers": every("worker"),
    "queue server": every("queue"),
    "event server": every("events"),
    "the supervisor alone": the_supervisor_alone,
    "serve as a whole": everything_at_once,
}


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("strikes", [1, pytest.param(2, marks=pytest.mark.long)])
def test_every_acknowledged_move_stands_exactly_once(service, fault, strikes):
    with Crowd(service.url) as crowd:
        for _ in range(strikes):
            crowd.wait_for_moves()
            crowd.start_bot_games(2)
            FAULTS[fault](service)
        crowd.wait_for_moves()
    crowd.audit()


def test_a_death_is_logged_as_json(service):
    (victim, *_) = wait_until(lambda: service.processes("api"), "an API process")
    victim.kill()
    (line,) = wait_until(
        lambda: [line for line in service.log.splitlines() if f"pid:{victim.pid})" in line],
        "the line",
    )
    assert json.loads(line)["level"] == "error"
