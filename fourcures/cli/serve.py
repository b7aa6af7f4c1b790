"""`fourcures serve`"""

import os
import sys
from typing import Any

import click

from fourcures.launch.service import Plan, run_service
from fourcures_service import logs

from .store_options import (
    check_and_warn,
    data_option,
    queue_redis_option,
    read_settings,
    redis_option,
)


@click.command(context_settings={"show_default": True, "auto_envvar_prefix": "FOURCURES"})
@click.option(
    "--host",
    default="127.0.0.1",
    help="The address to listen on; 0.0.0.0 lets other machines in.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    metavar="PORT",
    help="0 takes any free port.",
)
@click.option(
    "--root-path",
    default="",
    metavar="/PATH",
    help="Serve everything under this path, for a proxy that shares its host name.",
)
@data_option
@redis_option
@queue_redis_option
@click.option(
    "--workers",
    type=click.IntRange(0, 256),
    default=2,
    metavar="N",
    help="Processes that play the bots.",
)
@click.option(
    "--api-processes",
    type=click.IntRange(1, 256),
    default=max(1, min(4, (os.cpu_count() or 1) // 2)),
    metavar="N",
    help="Processes that answer HTTP.",
)
@click.option(
    "--precompile/--no-precompile",
    default=True,
    help="Compile the planner in the background now, not at its first move.",
)
@click.option(
    "--lossy-store", is_flag=True, help="Use a --redis that can lose an acknowledged move."
)
def serve(root_path: str, lossy_store: bool, **options: Any) -> None:
    """Run the API, the browser table and the bots' workers.

    Without --redis, games are kept by a private Redis under --data. Ctrl-C stops everything.
    Each option can also be set in the environment: --port is FOURCURES_PORT, and so on.
    """
    plan = Plan(**options)
    if sys.stderr.isatty():  # A line for each request would scroll the address away.
        os.environ.setdefault("FOURCURES_LOG_LEVEL", "warning")
    os.environ["FOURCURES_ROOT_PATH"] = root_path
    settings = read_settings(plan.redis, plan.queue_redis)
    logs.configure(settings.log_level)
    check_and_warn(plan.redis, plan.queue_redis, lossy_store)

    def announce(url: str) -> None:
        if not plan.redis:
            click.echo(f"Games are kept in {click.format_filename(plan.data.absolute())}")
        click.echo(f"Four Cures is ready at {url}{settings.root_path}")

    run_service(plan, announce)
