"""`fourcures play`."""

import json
import os
from collections import deque
from pathlib import Path
from typing import Any

import click

from fourcures_bots.playing import new_game, play_out, require_able
from fourcures_engine.core.pieces import MAX_EPIDEMICS, MIN_EPIDEMICS
from fourcures_engine.core.refusals import Malformed
from fourcures_engine.core.setup import start
from fourcures_engine.game import Game
from fourcures_engine.wire.records import record_from_json

from .bot_options import BOT_HELP, move_seconds_option, running, sandbox_option
from .files import read_position
from .story import Story
from .terminal import Failure


@click.command(epilog=BOT_HELP)
@click.argument("bots", metavar="BOT BOT...", nargs=-1, required=True)
@click.option("--seed", metavar="S", help="Fixes the deal and the bots' chance.  [default: random]")
@click.option(
    "--epidemics",
    type=click.IntRange(MIN_EPIDEMICS, MAX_EPIDEMICS),
    default=MIN_EPIDEMICS,
    show_default=True,
    metavar="N",
    help="The difficulty.",
)
@click.option(
    "--hands",
    type=click.Choice(["open", "private"], case_sensitive=False),
    help="[default: open with 4 epidemics, else private]",
)
@click.option(
    "--talk",
    type=click.Choice(["free", "none"], case_sensitive=False),
    help="Whether bots may show hands and signal.  [default: none with --hands private, else free]",
)
@click.option("--position", metavar="FILE", help="Starts from this position instead of the deal.")
@click.option(
    "--record",
    type=click.Path(dir_okay=False, writable=True, readable=False, path_type=Path),
    help="Writes the game's record here.",
)
@move_seconds_option
@sandbox_option
def play(
    bots: tuple[str, ...],
    position: str | None,
    record: Path | None,
    move_seconds: float | None,
    sandbox: bool,
    **options: Any,
) -> None:
    """Play one game between 2 to 4 bots, and narrate it. Needs no server."""
    game = _deal(bots, position, options)
    if record:
        _check_destination(record, position)
    story = Story()
    with running(bots, move_seconds, sandbox, [position] if position else []) as team:
        require_able(game, team, bots)
        moves = play_out(game, team, story.ask)
        try:
            dealt = record_from_json(game.record()).options
            story.begin(start(dealt).events, dealt.seats)
            for events in moves:
                story.tell_all(events)
        except BrokenPipeError:
            # Piped into `head`: nobody listens any more, but the record is still wanted.
            if record:
                deque(moves, maxlen=0)
                _save(game, record)
            raise
    if record:
        _save(game, record)
    story.end(game.view())


def _deal(bots: tuple[str, ...], position: str | None, options: dict[str, Any]) -> Game:
    if position is not None:
        options["position"] = read_position(position)
    try:
        return new_game(bots, **options)
    except Malformed as error:
        raise Failure(error) from None


def _check_destination(record: Path, position: str | None) -> None:
    """Before the game, which may be long, and whose seed may be random."""
    if record.is_dir():
        raise Failure("--record needs the name of a file")
    if not record.parent.is_dir():
        raise Failure(f"cannot write {record}: there is no folder {record.parent}")
    if not record.exists():
        if not os.access(record.parent, os.W_OK):
            raise Failure(f"cannot write {record}: permission denied")
    elif position not in (None, "-") and record.samefile(str(position)):
        raise Failure(f"{record} is the position; give --record another file")


def _save(game: Game, file: Path) -> None:
    """A move a line, so that an error's move number is easy to find."""
    record = game.record()
    moves = ",\n".join(f"  {json.dumps(move)}" for move in record.pop("moves"))
    try:
        file.write_text(f'{json.dumps(record)[:-1]},\n "moves": [\n{moves}\n]}}\n', "utf-8")
    except OSError as error:
        raise Failure(f"cannot write {file}: {str(error.strerror).lower()}") from None
