import pytest

from tests.api.conftest import api, api_with  # noqa: F401
from tests.support.api import Api


@pytest.fixture
def live(live_service):
    return Api(live_service.url)
