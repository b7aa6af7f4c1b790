"""Real servers for the tests. Each starts when a test first asks for it."""

import contextlib
import os
import uuid
from random import Random
from types import SimpleNamespace

import pytest

from fourcures.launch.private_redis import private_redis
from tests.support.services import Service

# The tests start hundreds of processes, which should not each compile every module.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

SLOW_FOLDERS = ("contract", "sim", "learning", "planner", "web", "faults", "entrants")


def pytest_collection_modifyitems(items):
    """Slow files go first, so that no process is left running one alone at the end."""
    items.sort(key=lambda item: item.path.parent.name not in SLOW_FOLDERS)


@pytest.fixture(scope="session")
def redis_urls(tmp_path_factory):
    with private_redis(tmp_path_factory.mktemp("redis")) as urls:
        yield urls


@pytest.fixture(scope="session")
def redis_url(redis_urls):
    """A Redis that the whole session shares: keep to the keys under `prefix`."""
    return redis_urls.events


@pytest.fixture(scope="session")
def queue_url(redis_urls):
    return redis_urls.queue


@pytest.fixture
def prefix():
    return f"test-{uuid.uuid4().hex[:12]}"


@pytest.fixture
def settings(redis_url, queue_url, prefix):
    """An empty store of the test's own. Change fields with `dataclasses.replace`."""
    from fourcures_service.settings import Settings

    return Settings.from_environment(
        {
            "FOURCURES_REDIS": redis_url,
            "FOURCURES_QUEUE_REDIS": queue_url,
            "FOURCURES_PREFIX": prefix,
            "FOURCURES_LIMITS": "off",
        }
    )


@pytest.fixture(scope="session")
def live_service(tmp_path_factory):
    """A `fourcures serve` that the whole session shares, with its limits off. Do not stop it."""
    with Service(tmp_path_factory.mktemp("service")) as service:
        yield service


@pytest.fixture(scope="session")
def service_url(live_service):
    return live_service.url


@pytest.fixture
def start_service(tmp_path_factory):
    """Starts a `Service` that the test may restart or kill; it takes that class's arguments."""
    with contextlib.ExitStack() as stack:
        yield lambda *args, **options: stack.enter_context(
            Service(tmp_path_factory.mktemp("service"), *args, **options)
        )


@pytest.fixture(autouse=True)
def same_deals_in_every_run(request, monkeypatch):
    """A game that is dealt in this process without a seed would else fail a test now and then."""
    rng = Random(request.node.nodeid)
    seeds = SimpleNamespace(token_hex=lambda size: rng.randbytes(size).hex())
    monkeypatch.setattr("fourcures_engine.wire.options.secrets", seeds)
