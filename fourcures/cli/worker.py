"""`fourcures worker`"""

import os

import click

from fourcures_bots.errors import BotLoadError

from .bot_options import obtain_sandbox
from .store_options import check_and_warn, queue_redis_option, read_settings
from .terminal import Failure


@click.command()
@click.option(
    "--redis",
    required=True,
    envvar="FOURCURES_REDIS",
    metavar="URL",
    help="The Redis that keeps the games: the service's --redis.",
)
@queue_redis_option
@click.option(
    "--allow-bot",
    "allowed_bots",
    multiple=True,
    metavar="BOT",
    help="Run this FILE.py:Class or exec:COMMAND for tournaments that have the same. Repeatable.",
)
def worker(redis: str, queue_redis: str | None, allowed_bots: tuple[str, ...]) -> None:
    """Run one more worker for a service or a tournament, on any machine.

    It plays bots' seats, runs clocks and gives hints. Ctrl-C stops it; others take over its games.
    """
    from fourcures_workers.worker import main

    read_settings(redis, queue_redis)
    check_and_warn(redis, queue_redis)
    if allowed_bots:
        obtain_sandbox()  # Their tournaments may ask for it.
    os.environ.update(FOURCURES_REDIS=redis, FOURCURES_QUEUE_REDIS=queue_redis or redis)
    try:
        main(allowed_bots)
    except BotLoadError as error:
        raise Failure(error) from None
