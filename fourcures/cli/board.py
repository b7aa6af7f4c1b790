"""`fourcures board`."""

import json

import click

from fourcures_engine.wire.board import board_to_json


@click.command()
def board() -> None:
    """Print the map as JSON."""
    click.echo(json.dumps(board_to_json(), indent=2))
