"""Programs that the machine lacks, installed once from conda-forge into the user's cache."""

import asyncio
import fcntl
import shutil
from collections.abc import Callable
from pathlib import Path

import click

from fourcures_sim.cache import user_cache

_FETCH_SECONDS = 180


def is_fetched(name: str) -> bool:
    return (user_cache() / name / "complete").exists()


def fetch(
    name: str, package: str, description: str, works: Callable[[], object] = lambda: True
) -> None:
    """Into the cache's folder of that name. rattler's errors share no base class."""
    prefix = user_cache() / name
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with prefix.with_suffix(".lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (is_fetched(name) and works()):
            click.echo(f"Fetching {description} into {prefix} (once) ...", err=True)
            shutil.rmtree(prefix, ignore_errors=True)
            asyncio.run(asyncio.wait_for(_install(package, prefix), _FETCH_SECONDS))
            (prefix / "complete").touch()


async def _install(package: str, prefix: Path) -> None:
    import rattler

    records = await rattler.solve(
        ["conda-forge"], [package], virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(records, prefix, show_progress=False)
