"""What a finished game weighs before and after packing, and what packing and reading it cost."""

import json
import random
import statistics
import tempfile
import time
import uuid
from contextlib import closing
from itertools import accumulate, count
from pathlib import Path
from unittest.mock import patch

import click

from benchmarks.service_rig import recorded_game
from fourcures.launch.private_redis import private_redis
from fourcures_engine.wire.commands import command_from_json
from fourcures_service.settings import Settings
from fourcures_service.store.receipts import Idempotency
from fourcures_service.wiring import Service, connect
from fourcures_storage.clock import now
from tests.support.stores import create


def play(service: Service, number: int) -> str:
    """As people would, which packs worst: each move has a key, and comes up to a minute later."""
    options, moves = recorded_game(number)
    rng = random.Random(number)
    times = accumulate((rng.randrange(500, 60_000) for _ in count()), initial=now())
    with patch("fourcures_service.store.tables.now", lambda: next(times)):
        game, tokens = create(service, **options)
        for seat, body in moves:
            command, retry = command_from_json(json.loads(body)), Idempotency(str(uuid.uuid4()), {})
            service.play.command(game, tokens[seat], command, None, retry)
    assert service.tables.load(game).is_over
    return game


def milliseconds_each(step, games: list[str]) -> float:
    began = time.process_time()
    for game in games:
        step(game)
    return 1000 * (time.process_time() - began) / len(games)


@click.command(help=__doc__)
def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        private_redis(Path(folder)) as urls,
        closing(connect(Settings(urls.events, urls.queue))) as service,
    ):
        games = [play(service, number) for number in range(24)]

        def weigh(state: str) -> list[float]:
            sizes = [service.redis.memory_usage(service.keys.game(g), samples=0) for g in games]
            view = milliseconds_each(lambda game: service.views.view(game, None), games * 20)
            print(
                f"{state}: {statistics.mean(sizes) / 1000:.1f} KB on average, "
                f"{max(sizes) / 1000:.1f} KB at most; a view takes {view:.2f} ms of CPU"
            )
            return sizes

        moves = statistics.mean(service.tables.load(game).moves for game in games)
        before = weigh(f"A stream of {moves:.0f} moves")
        cost = milliseconds_each(service.log.pack, [*map(service.keys.game, games)])
        after = weigh(f"Packed, in {cost:.1f} ms of CPU")
    worst = max(packed / size for packed, size in zip(after, before, strict=True))
    print(f"That is {sum(after) / sum(before):.1%} (target: 25%), and at worst {worst:.1%}")


if __name__ == "__main__":
    main()
