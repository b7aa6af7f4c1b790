import contextlib
import dataclasses
import uuid

import pytest

from fourcures_service.settings import Settings
from tests.support.api import Api
from tests.support.services import Service


@pytest.fixture(scope="session")
def api(redis_url, queue_url):
    """An app in this process, with no worker: bots never move here."""
    prefix = f"api-{uuid.uuid4().hex[:12]}"
    settings = Settings(redis=redis_url, queue_redis=queue_url, prefix=prefix, limits=False)
    with Api.in_process(settings) as client:
        yield client


@pytest.fixture
def api_with(settings):
    """Makes apps with other settings. They share one empty store, as API processes would."""
    with contextlib.ExitStack() as stack:
        yield lambda **changes: stack.enter_context(
            Api.in_process(dataclasses.replace(settings, **changes))
        )


@pytest.fixture(scope="session")
def two_processes(tmp_path_factory):
    """A live service with two API processes, whose heartbeat is too slow to deliver any event."""
    env = {"FOURCURES_HEARTBEAT_SECONDS": "600"}
    with Service(tmp_path_factory.mktemp("api"), api_processes=2, env=env) as service:
        yield service


@pytest.fixture
def live(two_processes):
    return Api(two_processes.url)
