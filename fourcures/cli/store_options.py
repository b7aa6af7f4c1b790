"""The options that say where games are kept, shared by the operator's commands."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

import click

from fourcures.launch.data_folder import DataFolder
from fourcures.launch.operator_redis import check_servers, check_store
from fourcures.launch.private_redis import private_redis
from fourcures_service.settings import Settings
from fourcures_service.wiring import Service, connect
from fourcures_storage.connection import STORE_ERRORS
from fourcures_storage.errors import UnknownFormat

_COMMAND_LINE = click.core.ParameterSource.COMMANDLINE


def _default_data() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "fourcures"


class _StoreOption(click.Option):
    """Its variable does not count once a flag has named another store than FOURCURES_REDIS."""

    def resolve_envvar_value(self, ctx: click.Context) -> str | None:
        # Options on the command line are read before the others.
        flags = [n for n in ("redis", "data") if ctx.get_parameter_source(n) == _COMMAND_LINE]
        exported = os.environ.get("FOURCURES_REDIS")
        if exported and flags and ctx.params[flags[0]] != exported:
            return None
        return super().resolve_envvar_value(ctx)


data_option = click.option(
    "--data",
    type=click.Path(path_type=Path),
    default=_default_data,
    envvar="FOURCURES_DATA",
    metavar="DIR",
    show_default="~/.local/share/fourcures",
    help="The folder of the private Redis.",
)
redis_option = click.option(
    "--redis",
    cls=_StoreOption,
    envvar="FOURCURES_REDIS",
    metavar="URL",
    help="Your own Redis or Valkey, which keeps the games: a server, a cluster or Sentinels.",
)
queue_redis_option = click.option(
    "--queue-redis",
    cls=_StoreOption,
    envvar="FOURCURES_QUEUE_REDIS",
    metavar="URL",
    help="A plain server for the job queue, which needs no persistence.  [default: --redis]",
)


def check_and_warn(redis: str | None, queue_redis: str | None, may_lose: bool = True) -> None:
    prefix = read_settings(redis, queue_redis).prefix
    for warning in check_servers(redis, queue_redis, prefix, may_lose):
        click.echo(f"Warning: {warning}", err=True)


def read_settings(redis: str | None, queue_redis: str | None) -> Settings:
    urls = {"FOURCURES_REDIS": redis or "", "FOURCURES_QUEUE_REDIS": queue_redis or ""}
    try:
        return Settings.from_environment({**os.environ, **urls})
    except ValueError as error:
        raise click.ClickException(str(error)) from error


@contextlib.contextmanager
def opened_store(data: Path, redis: str | None, may_be_new: bool = False) -> Iterator[Service]:
    """The operator's Redis, that of the `serve` running on the folder, or one started for now."""
    with contextlib.ExitStack() as stack:
        folder = DataFolder(data)
        if redis:
            check_store(redis)
        elif not may_be_new and not folder.has_data():
            raise click.ClickException(f"{folder.path} holds no games. Check --data or --redis.")
        elif folder.in_use() and folder.urls():
            redis = folder.urls()["events"]
        else:
            redis = stack.enter_context(private_redis(data)).events
        try:
            yield stack.enter_context(contextlib.closing(connect(read_settings(redis, None))))
        except UnknownFormat as error:
            raise click.ClickException(str(error)) from error
        except STORE_ERRORS as error:
            raise click.ClickException(f"Redis failed: {error} It is safe to try again.") from error
