"""The worked cases of data/, and how their expectations are read."""

import json
from pathlib import Path

import pytest

_FILES = ("scenarios.json", "brink-scenarios.json", "lab-scenarios.json")


def _cases(name):
    data = json.loads((Path(__file__).parents[1] / "data" / name).read_text("utf-8"))
    return data["scenarios"] if isinstance(data, dict) else data


SCENARIOS = [case for name in _FILES for case in _cases(name)]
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
