"""Why something could not be started."""

import click


class LaunchError(click.ClickException):
    """Names the cause and the way out. A command prints it and exits with status 1."""
