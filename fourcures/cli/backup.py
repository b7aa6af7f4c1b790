"""`fourcures backup`"""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import click

from fourcures_storage import backup as backups

from .store_options import data_option, opened_store, redis_option


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
@redis_option
def backup(file: Path, data: Path, redis: str | None) -> None:
    """Save every game and tournament to FILE, even while the service runs.

    FILE also holds the server's secret and the decks of unfinished games: keep it private.
    """
    try:
        with opened_store(data, redis) as service, _replacing(file) as draft:
            games = backups.save(service.log, draft)
    except backups.BackupError as error:
        raise click.ClickException(f"{error}.") from error
    except OSError as error:
        raise click.ClickException(f"cannot write {file}: {error.strerror}") from error
    click.echo(f"Games saved to {click.format_filename(file)}: {games:,}")


@contextlib.contextmanager
def _replacing(file: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that takes the old one's place only when whole."""
    if file.exists() and not file.is_file():
        raise click.ClickException(f"{file} is not a regular file.")
    file = file.resolve()
    descriptor, name = tempfile.mkstemp(dir=file.parent, prefix=".backup-")
    try:
        with os.fdopen(descriptor, "wb") as draft:
            yield draft
            draft.flush()
            os.fsync(descriptor)
        Path(name).replace(file)
    finally:
        Path(name).unlink(missing_ok=True)
