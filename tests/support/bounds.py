"""Running compiled code with every index checked."""

import json
import os
import subprocess
import sys
from pathlib import Path


def under_bounds_checks(module, games):
    """What the module's `main(games)` prints. numba reads the switch once, hence a process."""
    finished = subprocess.run(
        [sys.executable, "-c", f"from {module} import main; main({games})"],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"NUMBA_BOUNDSCHECK": "1"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert finished.returncode == 0, finished.stderr
    met = json.loads(finished.stdout)
    assert met["bounds_checked"]
    return met
