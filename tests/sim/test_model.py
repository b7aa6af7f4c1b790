"""The compiled model is a second copy of the rules, so it is held to the engine."""

import json
import os
import subprocess
import sys
from pathlib import Path

from fourcures_sim.model.to_command import KINDS
from fourcures_sim.tables import MUTATION_NAMES, VIRULENT_NAMES

ROOT = Path(__file__).parents[2]


def test_the_model_keeps_step_with_the_engine_under_bounds_checks():
    # numba reads the switch once, so it takes a process of its own.
    finished = subprocess.run(
        [sys.executable, "-c", "from tests.sim.lockstep import main; main(300)"],
        cwd=ROOT,
        env=os.environ | {"NUMBA_BOUNDSCHECK": "1"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert finished.returncode == 0, finished.stderr
    seen = json.loads(finished.stdout)
    assert seen["bounds_checked"]
    commands = {*KINDS, "end_actions", "pass", "cure purple", "cure with samples", "drive to color"}
    happenings = {"outbreak_occurred", "infection_prevented", "disease_eradicated", "whole_turn"}
    happenings |= {*VIRULENT_NAMES, *MUTATION_NAMES, "mutation_card_drawn", "disease_revived"}
    happenings |= {"lasting_event_ended", "infection_cards_shown"}
    assert not [name for name in commands | happenings if seen.get(name, 0) < 3], seen
    assert seen["game_won"] and seen["game_lost"]
