"""`fourcures rebuild`"""

from pathlib import Path

import click

from fourcures_service.store.projections.rebuild import rebuild_games
from fourcures_service.wiring import Service
from fourcures_tournaments.store.counting import rebuild_tournaments

from .store_options import data_option, opened_store, redis_option


@click.command()
@data_option
@redis_option
def rebuild(data: Path, redis: str | None) -> None:
    """Rebuild every projection from the event streams.

    The projections are the lobby, the lists of games that wait for a worker, and tournaments'
    standings. The service may be running. If it fails midway, nothing that was right is lost.
    """
    with opened_store(data, redis) as service:
        rebuild_projections(service)


def rebuild_projections(service: Service) -> None:
    games = rebuild_games(service.log, service.tables)
    tournaments = rebuild_tournaments(service.servers)
    tournaments += service.tending.rebuild()
    click.echo(f"Projections rebuilt. Games: {games:,}. Tournaments: {tournaments:,}.")
