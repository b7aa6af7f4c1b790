"""The append succeeds and its reply is lost, on either side of the API."""

from tests.support.crowd import Crowd
from tests.support.cutting_proxy import CuttingProxy
from tests.support.redis_servers import DURABLE, RedisServer


def play_through(proxy, url):
    proxy.cutting = True
    with Crowd(url) as crowd:
        crowd.start_bot_games(2)
        while proxy.cuts < 20:
            crowd.wait_for_moves()
    proxy.cutting = False
    crowd.audit()


def test_between_the_api_and_a_client(live_service):
    with CuttingProxy(live_service.port, b"POST ", every=3) as proxy:
        play_through(proxy, f"http://127.0.0.1:{proxy.port}")


def test_between_redis_and_the_api_or_a_worker(start_service, tmp_path, queue_url, prefix):
    with (
        RedisServer(tmp_path, **DURABLE) as store,
        CuttingProxy(store.port, b"EVALSHA", every=7) as proxy,
    ):
        service = start_service(
            *("--redis", f"redis://127.0.0.1:{proxy.port}", "--queue-redis", queue_url),
            env={"FOURCURES_PREFIX": prefix},
        )
        play_through(proxy, service.url)
        service.stop()
