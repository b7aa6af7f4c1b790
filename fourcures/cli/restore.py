"""`fourcures restore`"""

from pathlib import Path

import click

from fourcures_storage import backup as backups

from .rebuild import rebuild_projections
from .store_options import data_option, opened_store, redis_option


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
@redis_option
def restore(file: Path, data: Path, redis: str | None) -> None:
    """Load a backup into an empty store, whether Redis, Valkey or a cluster.

    Links and tokens work as before. In the store that the backup came from, it adds the games
    that are missing and changes no other.
    """
    with opened_store(data, redis, may_be_new=True) as service:

        def pack(game_id: str) -> None:
            """At once, since a store that held the games packed may not hold them otherwise."""
            service.housekeeping.pack_if_idle(game_id, service.log.tail(service.keys.game(game_id)))

        try:
            games = backups.restore(service.log, file, pack)
        except backups.BackupError as error:
            raise click.ClickException(f"{error}. Nothing was changed.") from error
        click.echo(f"Games added: {games:,}")
        # Workers find a game as soon as it is projected, and projecting them all takes time.
        service.uptime.restart_clocks()
        rebuild_projections(service)
        service.uptime.restart_clocks()
