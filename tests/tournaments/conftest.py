import signal
from contextlib import closing

import pytest

from fourcures_service.wiring import connect


@pytest.fixture
def service(settings):
    with closing(connect(settings)) as connected:
        yield connected


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty current folder, in which the command may run in this process."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FOURCURES_REDIS", raising=False)
    handlers = {stop: signal.getsignal(stop) for stop in (signal.SIGTERM, signal.SIGHUP)}
    yield tmp_path
    for stop, handler in handlers.items():
        signal.signal(stop, handler)
