"""Whether a command's cost grows with its game or with the store, and what games weigh."""

import base64
import contextlib
import statistics

import click
import redis

from benchmarks import service_rig as rig
from benchmarks.service_load import Load
from fourcures_service.settings import Settings
from fourcures_storage.keys import Keys
from tests.support.crowd import Caller
from tests.support.services import Service

KEYS = Keys(Settings.prefix)
UNPACKED = {"FOURCURES_PACK_SECONDS": "0"}


def late_against_early(service: Service) -> list[str]:
    """Plays whole games, a command at a time, and returns their keys."""
    games = rig.seat_games(service.url, 48)
    with contextlib.closing(Load(service.port, games, connections=1)) as load:
        latencies = load.run(seconds=600).latencies
    early = statistics.median(took for progress, took in latencies if progress < 0.2)
    late = statistics.median(took for progress, took in latencies if progress >= 0.8)
    print(
        f"A command takes {early * 1000:.2f} ms in a game's first fifth and {late * 1000:.2f} ms "
        f"in its last: {late / early - 1:+.0%} (target: within 20%)"
    )
    print(f"A game has {len(latencies) / len(games):.0f} commands on average")
    return [KEYS.game(game.id) for game in games]


def weigh(store: redis.Redis, finished: list[str]) -> None:
    sizes = [store.memory_usage(key, samples=0) / 1000 for key in finished]
    print(
        f"A finished game takes {statistics.mean(sizes):.1f} KB of Redis on average and "
        f"{max(sizes):.1f} KB at most, its idempotency keys included (target: under 30 KB)"
    )
    log = store.info("persistence")["aof_current_size"] / len(finished)
    print(f"A game adds {log / 1000:.0f} KB to the append-only file before that is compacted")


def fill(store: redis.Redis, dumps: list[bytes], count: int) -> None:
    """Stores copies of finished games."""
    for number, dump in enumerate(dumps):
        store.restore(f"original:{number}", 0, dump)
    for start in range(0, count, 1000):
        with store.pipeline(transaction=False) as pipeline:
            for number in range(start, start + 1000):
                pipeline.copy(f"original:{number % len(dumps)}", KEYS.game(game_id(number)))
            pipeline.execute()


def game_id(number: int) -> str:
    return base64.b32encode(number.to_bytes(15)).decode().lower()


def report_memory(service: Service, load: Load) -> None:
    (api,) = service.processes("api")
    with Caller(service.url) as call:
        for number in range(Settings.cached_games + 200):
            call("GET", f"/v1/games/{game_id(number)}")
    with_cache = api.memory_info().rss / 1e6
    for game in rig.seat_games(service.url, 50) * 20:
        load.watch(game)
    print(
        f"With its cache full of whole games the API process holds {with_cache:.0f} MB, and with "
        f"1,000 streams besides, {api.memory_info().rss / 1e6:.0f} MB (target: under 150 MB)"
    )


@click.command(help=__doc__)
@click.option("--rounds", default=12, show_default=True)
def main(rounds: int) -> None:
    with rig.serving(env=UNPACKED) as service, redis.Redis.from_url(service.redis_url) as store:
        finished = late_against_early(service)
        weigh(store, finished)
        dumps = [store.dump(key) for key in finished]
    with contextlib.ExitStack() as stack:
        contenders = []
        for count in (1_000, 100_000):
            service = stack.enter_context(rig.serving(env=UNPACKED))
            store = stack.enter_context(redis.Redis.from_url(service.redis_url, socket_timeout=60))
            fill(store, dumps, count)
            load = Load(service.port, rig.seat_games(service.url, 25 * rounds), rig.CONNECTIONS)
            stack.callback(load.close)
            name = f"{count:,} stored games ({store.info()['used_memory'] / 1e6:,.0f} MB)"
            contenders.append(rig.Contender(name, load, rig.server_side(service)))
        rig.take_turns(contenders, rounds, seconds=1)
        small, large = contenders
        print(
            f"A command's cost changes by {rig.ratio(small, large) - 1:+.0%} (target: within 20%)"
        )
        report_memory(service, load)


if __name__ == "__main__":
    main()
