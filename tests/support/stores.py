"""The service's layer under the API, on a real Redis."""

import pytest

from fourcures_engine.wire.options import options_from_json
from fourcures_service.wiring import connect


@pytest.fixture
def open_service(settings):
    """Each call stands for another process: it shares the store and no cache."""
    services = []

    def open_one(settings=settings):
        services.append(connect(settings))
        return services[-1]

    yield open_one
    for service in services:
        service.close()


@pytest.fixture
def service(open_service):
    return open_service()


def create(service, **options):
    """The game's id, and a token for each seat that is not a bot's."""
    created = service.game_creation.create(options_from_json(options))
    seats = [n for n, seat in enumerate(created["seats"]) if seat["open"]]
    return created["id"], {n: service.seats.sit(created["id"], None, n)["token"] for n in seats}
