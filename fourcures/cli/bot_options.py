"""What the commands that run somebody's bot have in common."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import click

from fourcures_bots.bot import Bot
from fourcures_bots.errors import BotLoadError
from fourcures_bots.loading import loaded
from fourcures_bots.programs import DEFAULT_MOVE_SECONDS

from .terminal import Failure, bots_on_stderr

BOT_HELP = (
    "BOT is a name (planner, planner-fast, planner-deep, heuristic, random, or an installed "
    'plug-in), FILE.py:Class, or "exec:COMMAND".'
)

move_seconds_option = click.option(
    "--move-seconds",
    type=click.FloatRange(min=0, min_open=True),
    default=DEFAULT_MOVE_SECONDS,
    show_default=True,
    metavar="T",
    help="Time that an exec: bot has for a move, after which a safe one is played for it.",
)


@contextmanager
def running(specs: Sequence[str], move_seconds: float) -> Iterator[list[Bot]]:
    if math.isnan(move_seconds):
        raise click.BadParameter("nan is not a time", param_hint="--move-seconds")
    try:
        with bots_on_stderr(), loaded(specs, move_seconds) as bots:
            yield bots
    except BotLoadError as error:
        raise Failure(error) from None
