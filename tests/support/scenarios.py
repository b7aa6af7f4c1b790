"""The worked cases of data/scenarios.json, and how their expectations are read."""

import json
from pathlib import Path

import pytest

_FILE = json.loads((Path(__file__).parents[1] / "data" / "scenarios.json").read_text("utf-8"))
SCENARIOS = _FILE["scenarios"] if isinstance(_FILE, dict) else _FILE
each_scenario = pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda case: case["name"])


def assert_expected(view, expected):
    for path, value in expected.items():
        found = view
        for part in path.split("."):
            if found is not None:
                found = found[int(part)] if isinstance(found, list) else found.get(part)
        if path.rpartition(".")[2] in ("hand", "stations", "player_discard") and value:
            found, value = sorted(found), sorted(value)
        assert found == value, path
