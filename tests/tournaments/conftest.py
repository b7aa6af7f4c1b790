from contextlib import closing

import pytest

from fourcures_service.wiring import connect


@pytest.fixture
def service(settings):
    with closing(connect(settings)) as connected:
        yield connected
