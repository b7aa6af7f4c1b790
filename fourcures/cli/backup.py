"""`fourcures backup`"""

from pathlib import Path

import click

from fourcures_storage import backup as backups
from fourcures_storage.files import replacing

from .store_options import data_option, opened_store, redis_option


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
@redis_option
def backup(file: Path, data: Path, redis: str | None) -> None:
    """Save every game and tournament to FILE, even while the service runs.

    FILE also holds the server's secret and the decks of unfinished games: keep it private.
    """
    if file.exists() and not file.is_file():
        raise click.ClickException(f"{file} is not a regular file.")
    try:
        with opened_store(data, redis) as service, replacing(file.resolve(), 0o600) as draft:
            games = backups.save(service.log, draft)
    except backups.BackupError as error:
        raise click.ClickException(f"{error}.") from error
    except OSError as error:
        raise click.ClickException(f"cannot write {file}: {error.strerror}") from error
    click.echo(f"Games saved to {click.format_filename(file)}: {games:,}")
