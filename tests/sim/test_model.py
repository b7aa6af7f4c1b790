"""The compiled model is a second copy of the rules, so it is held to the engine."""

import json
import os
import subprocess
import sys
from pathlib import Path

from tests.support.pinned import COMMAND_FIELDS

ROOT = Path(__file__).parents[2]


def test_the_model_keeps_step_with_the_engine_under_bounds_checks():
    # numba reads the switch once, so it takes a process of its own.
    finished = subprocess.run(
        [sys.executable, "-c", "from tests.sim.lockstep import main; main(400)"],
        cwd=ROOT,
        env=os.environ | {"NUMBA_BOUNDSCHECK": "1"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert finished.returncode == 0, finished.stderr
    seen = json.loads(finished.stdout)
    assert seen["bounds_checked"]
    commands = set(COMMAND_FIELDS) - {"accept", "decline", "show_hand"}
    happenings = {"outbreak_occurred", "infection_prevented", "disease_eradicated", "whole_turn"}
    assert all(seen.get(name, 0) >= 5 for name in commands | happenings), seen
    assert seen["game_won"] and seen["game_lost"]
