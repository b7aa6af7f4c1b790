"""The programs that a service runs beside Redis."""

import os
import socket
import sys
from collections.abc import Mapping
from pathlib import Path

from .supervisor import Child

# -P keeps the user's folder, where a `random.py` may lie, off the module path.
_PYTHON_MODULE = (sys.executable, "-P", "-m")
WORKER_ARGV = (*_PYTHON_MODULE, "fourcures_workers.worker")


def api_child(
    listener: socket.socket,
    processes: int,
    scratch: Path,
    env: Mapping[str, str],
    app: str = "fourcures_service.app:create_app()",
) -> Child:
    """gunicorn on a socket that stays ours: while it restarts, clients wait and are not refused."""
    metrics = scratch / "metrics"
    metrics.mkdir(exist_ok=True)
    options = {
        "config": Path(__file__).with_name("gunicorn_config.py"),
        "bind": f"fd://{listener.fileno()}",
        "workers": processes,
        "chdir": metrics,  # gunicorn imports from its working folder.
    }
    argv = [*_PYTHON_MODULE, "gunicorn", *(f"--{key}={value}" for key, value in options.items())]
    env = {**os.environ, **env, "PROMETHEUS_MULTIPROC_DIR": str(metrics)}
    return Child("the API", [*argv, app], env, pass_fds=[listener.fileno()])


def worker_child(name: str, env: Mapping[str, str]) -> Child:
    """`env` holds the settings that differ from this process's environment."""
    return Child(name, WORKER_ARGV, {**os.environ, **env}, grace_seconds=5)


def compiler_child() -> Child:
    """Fills the planner's cache with what time the other processes leave."""
    argv = ["nice", *_PYTHON_MODULE, "fourcures_bots.planner.compiling"]
    return Child("the planner's compiler", argv, once=True, grace_seconds=0)
