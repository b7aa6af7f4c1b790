"""`fourcures play`."""

import json
import os
import re
from collections import deque
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from fourcures_bots.playing import options_for, play_out, seated
from fourcures_bots.running.catalog import is_built_in
from fourcures_bots.running.specs import label as label_of
from fourcures_engine.core.options import SeatChoice
from fourcures_engine.core.pieces import EVERYTHING, MIN_EPIDEMICS, MODE, MOST_EPIDEMICS
from fourcures_engine.core.refusals import Malformed
from fourcures_engine.game import Game
from fourcures_engine.play.record import Record, check
from fourcures_engine.rules.installed import MODES, set_of
from fourcures_engine.wire.records import record_from_json
from fourcures_engine.wire.suggestions import as_id

from .bot_options import BOT_HELP, move_seconds_option, running, sandbox_option
from .files import read_position
from .human.local import TerminalGame
from .human.prompt import HUMAN, Quit, is_human
from .replay import read_record
from .story import Story
from .terminal import Failure

_TERRORIST = "bio_terrorist"


@click.command(epilog=BOT_HELP)
@click.argument("bots", metavar="BOT BOT...", nargs=-1)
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
    "--draws",
    type=click.Choice(["seeded", "manual"], case_sensitive=False),
    help="With manual, you draw real cards and name each.  [default: seeded]",
)
@click.option(
    "--resume", metavar="FILE", help="Plays on from this record, by default with its seats."
)
@click.option(
    "--move", type=click.IntRange(0), metavar="N", help="Keeps only so many of its moves."
)
@click.option("--reshuffle", is_flag=True, help="Deals anew what nobody had seen in it.")
@click.option(
    "--record",
    type=click.Path(dir_okay=False, writable=True, readable=False, path_type=Path),
    help="Writes the game's record here.",
)
@move_seconds_option
@sandbox_option
def play(
    bots: tuple[str, ...],
    record: Path | None,
    move_seconds: float | None,
    sandbox: bool | None,
    resume: str | None,
    move: int | None,
    reshuffle: bool,
    **options: Any,
) -> None:
    """Play one game between bots, one a seat, and narrate it. Needs no server.

    The BOT `human` is you, at this terminal.
    """
    try:
        if resume is not None:
            bots, start = _resumed(resume, bots, move, reshuffle, options)
        elif move is not None or reshuffle:
            raise Failure("--move and --reshuffle are for use with --resume")
        else:
            bots, start = _new_game(bots, **options)
    except Malformed as error:
        raise Failure(error) from None
    if record:
        _check_destination(record, options["position"])

    people = [seat for seat, spec in enumerate(bots) if is_human(spec)]
    specs = {seat: spec for seat, spec in enumerate(bots) if seat not in people}
    story = Story(EVERYTHING if not people else people[0] if len(people) == 1 else None)
    secret = [file for file in (options["position"], resume) if file]
    with running([*specs.values()], move_seconds, sandbox, secret) as team:
        playing = dict(zip(specs, team, strict=True))
        table = seated(start, playing, people)
        try:
            with suppress(Quit):
                TerminalGame(table, playing, story).play_out()
        except BrokenPipeError:
            # Piped into `head`: nobody listens any more, but the record is still wanted.
            deque(play_out(table, playing) if record else (), maxlen=0)
            raise
        finally:
            if record:
                _save(table.game(), record)
    story.end(table.game().view())


def _new_game(
    bots: tuple[str, ...], position: str | None, terrorist: str | None, **options: Any
) -> tuple[tuple[str, ...], Record]:
    if not bots:
        raise click.UsageError("Name a BOT for each seat, or --resume a game.")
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
    chosen = options_for([None if is_human(spec) else spec for spec in bots], **options)
    seats = tuple(seat if seat.bot else replace(seat, name=HUMAN) for seat in chosen.seats)
    return bots, Record(replace(chosen, seats=seats), (), None, None)


def _resumed(
    file: str, bots: tuple[str, ...], move: int | None, reshuffle: bool, options: dict[str, Any]
) -> tuple[tuple[str, ...], Record]:
    source = click.get_current_context().get_parameter_source
    for name in (name for name in options if source(name) is ParameterSource.COMMANDLINE):
        raise Failure(f"the record has its own options; leave out --{name}")
    saved = record_from_json(read_record(file, None))
    were, states = saved.options.seats, [outcome.state for outcome in check(saved)]
    if (count := len(saved.moves) if move is None else move) > len(saved.moves):
        raise Failure(f"{file} has only {len(saved.moves)} moves")
    if states[count].status != "playing":
        raise Failure(f"that game is over; go back with --move N, below {len(saved.moves)}")
    # A record may come from anybody, so it never makes a file or a program run.
    for label in (seat.bot for seat in were if not bots and seat.bot and not is_built_in(seat.bot)):
        raise Failure(f"{label} played in {file}, and is not built in; name a BOT for each seat")
    bots = bots or tuple(seat.bot or HUMAN for seat in were)
    if len(bots) != len(were):
        raise Failure(f"there are {len(bots)} bots for the {len(were)} seats of {file}")
    seats = tuple(
        SeatChoice(was.role, None, HUMAN if was.bot else was.name)
        if is_human(spec)
        else SeatChoice(was.role, label_of(spec))
        for was, spec in zip(were, bots, strict=True)
    )
    kept = saved.first_moves(count).with_seats(seats)
    if reshuffle:
        deque(check(kept := kept.reshuffled()), maxlen=0)
    return bots, kept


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
