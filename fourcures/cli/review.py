"""`fourcures review`."""

import json
import sys
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress

from fourcures_bots.review import review_of, wording
from fourcures_bots.review.page import page_html
from fourcures_engine.core.refusals import Malformed

from .replay import line_option, read_record
from .terminal import Failure, say


@click.command()
@click.argument("file")
@line_option
@click.option("--json", "as_json", is_flag=True, help="Prints JSON instead of text.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="PAGE.html",
    help="Also writes a page with a chart.",
)
def review(file: str, line: int | None, as_json: bool, out: Path | None) -> None:
    """Show where a finished game was won or lost, and its costliest moves.

    FILE is a game's record, or - for standard input.
    """
    record = read_record(file, line)
    if out and file != "-" and out.exists() and out.samefile(file):
        raise Failure(f"--out would overwrite the record {file}; name another file")
    console = Console(stderr=True)
    try:
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task("Judging the moves", total=None)
            found = review_of(record, lambda done, of: bar.update(task, completed=done, total=of))
    except Malformed as error:
        raise Failure(f"{file}: {error}") from None
    say(json.dumps(found.to_json()) if as_json else "\n".join(wording.lines(found)), sys.stdout)
    if out:
        try:
            out.write_text(page_html(found), encoding="utf-8")
        except OSError as error:
            raise Failure(f"cannot write {out}: {(error.strerror or str(error)).lower()}") from None
