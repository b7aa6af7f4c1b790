"""`fourcures play`."""

import json
import os
import re
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from fourcures_bots.playing import options_for, play_out, seated
from fourcures_engine.core.pieces import EVERYTHING, MIN_EPIDEMICS, MODE, MOST_EPIDEMICS
from fourcures_engine.core.refusals import Malformed
from fourcures_engine.game import Game
from fourcures_engine.rules.installed import MODES, set_of
from fourcures_engine.wire.suggestions import as_id

from .bot_options import BOT_HELP, move_seconds_option, running, sandbox_option
from .files import read_position
from .human.local import TerminalGame
from .human.prompt import HUMAN, Quit, is_human
from .story import Story
from .terminal import Failure

_TERRORIST = "bio_terrorist"


@click.command(epilog=BOT_HELP)
@click.argument("bots", metavar="BOT BOT...", nargs=-1, required=True)
@click.option("--seed", metavar="S", help="Fixes the deal and the bots' chance.  [default: random]")
@click.option(
    "--epidemics",
    type=click.IntRange(MIN_EPIDEMICS, MOST_EPIDEMICS),
    default=MIN_EPIDEMICS,
    show_default=True,
    metavar="N",
    help="The difficulty; 7 needs an expansion.",
)
@click.option(
    "--hands",
    type=click.Choice(["open", "private"], case_sensitive=False),
    help="[default: open with 4 epidemics, else private]",
)
@click.option(
    "--talk",
    type=click.Choice(["free", "none"], case_sensitive=False),
    help="Whether bots may show hands and signal.  [default: free]",
)
@click.option(
    "--expansions", metavar="LIST", multiple=True, help="Such as on_the_brink,in_the_lab."
)
@click.option(
    "--challenges", metavar="LIST", multiple=True, help="Such as virulent_strain,mutation."
)
@click.option(
    "--mode", type=click.Choice(list(MODE), case_sensitive=False), help="[default: standard]"
)
@click.option("--terrorist", metavar="BOT", help="Takes one more seat, as the Bio-Terrorist.")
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
    terrorist: str | None,
    **options: Any,
) -> None:
    """Play one game between bots, one a seat, and narrate it. Needs no server.

    The BOT `human` is you, at this terminal.
    """
    for name in ("expansions", "challenges"):
        words = [as_id(word) for given in options[name] for word in re.split("[,+]", given)]
        options[name] = [word for word in words if word != "none"] or None
    if options["mode"] in MODES and not options["expansions"]:
        brought_by = set_of(MODES[options["mode"]])
        options["expansions"] = [*brought_by.needs, brought_by.id]
    if position is not None:
        options["position"] = read_position(position)
    if terrorist is not None:
        bots = _with_terrorist(bots, terrorist, options)
    people = [seat for seat, spec in enumerate(bots) if is_human(spec)]
    if people:
        seats = options.get("seats") or [{}] * len(bots)
        options["seats"] = [s | {"name": HUMAN} if n in people else s for n, s in enumerate(seats)]
    specs = {seat: spec for seat, spec in enumerate(bots) if seat not in people}
    try:
        chosen = options_for([*map(specs.get, range(len(bots)))], **options)
    except Malformed as error:
        raise Failure(error) from None
    if record:
        _check_destination(record, position)

    story = Story(EVERYTHING if not people else people[0] if len(people) == 1 else None)
    with running([*specs.values()], move_seconds, sandbox, [position] if position else []) as team:
        playing = dict(zip(specs, team, strict=True))
        table = seated(chosen, playing, people)
        try:
            with suppress(Quit):
                TerminalGame(table, playing, story).play_out()
        except BrokenPipeError:
            # Piped into `head`: nobody listens any more, but the record is still wanted.
            if record:
                deque(play_out(table, playing), maxlen=0)
                _save(table.game(), record)
            raise
    if record:
        _save(table.game(), record)
    story.end(table.game().view())


def _with_terrorist(bots: tuple[str, ...], bot: str, options: dict[str, Any]) -> tuple[str, ...]:
    """He takes the last seat, or the one that the position gives him."""
    if _TERRORIST not in (options["challenges"] or ()):
        raise Failure(f"--terrorist is for use with --challenges {_TERRORIST}")
    if "position" not in options:
        options["seats"] = [*({} for _ in bots), {"role": _TERRORIST}]
        return (*bots, bot)
    seats = options["position"].get("seats")
    roles = (
        [isinstance(s, dict) and s.get("role") for s in seats] if isinstance(seats, list) else []
    )
    seat = roles.index(_TERRORIST) if _TERRORIST in roles else len(bots)
    return (*bots[:seat], bot, *bots[seat:])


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
