"""`fourcures replay`."""

from typing import Any

import click

from fourcures_engine.core.refusals import Malformed
from fourcures_engine.play.record import Record, check
from fourcures_engine.play.viewing import view
from fourcures_engine.wire.records import record_from_json

from .files import read_json
from .story import Story
from .terminal import Failure

line_option = click.option(
    "--line",
    type=click.IntRange(1, 10**12),
    metavar="N",
    help="Takes the game on this line, from 1, of a tournament's games.jsonl.",
)


@click.command()
@click.argument("file")
@line_option
def replay(file: str, line: int | None) -> None:
    """Check a game's record move by move, and narrate it.

    FILE may be - for standard input. The exit status is 1 if the record does not hold.
    """
    try:
        record = record_from_json(read_record(file, line))
    except Malformed as error:
        raise Failure(f"{file}: {error}") from None
    try:
        _narrate(record)
    except Malformed as error:
        raise Failure(f"{file}: {error}{_seed_hint(record.options.seed)}") from None


def read_record(file: str, line: int | None) -> Any:
    """A record's JSON, alone in its file or within a tournament's line."""
    data = read_json(file, line, if_several="; for a tournament's games.jsonl, add --line N")
    if isinstance(data, dict) and "record" in data:
        data = data["record"]
    if isinstance(data, dict) and "seats" in data and "moves" not in data:
        raise Failure(f"{file} has no moves; if it is a position, use fourcures play --position")
    return data


def _seed_hint(seed: str) -> str:
    """Editors respell accents and quotes, and the moves then meet another deal."""
    if seed.isascii():
        return ""
    return f". If an editor has changed any character of the seed, {seed!a}, this is another deal"


def _narrate(record: Record) -> None:
    story = Story()
    story.begin(record.options)
    for outcome in check(record):
        story.tell_all(outcome.events)
    story.end(view(outcome.state, None), record.status)
