"""The manual's code runs as it is printed, and its tables are the layout's."""

import re
from pathlib import Path

import numpy as np

from fourcures import Encoding

PAGE = (Path(__file__).parents[2] / "docs/learning.md").read_text()
ENCODING = Encoding()


def rows(heading):
    section = PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"^\| ([\d, ]+) \| (.*?) \|", section, re.MULTILINE)


def test_its_code_runs(caplog):
    exec("".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)), {})
    assert not caplog.records


def test_it_lists_every_field_with_its_shape_and_place():
    places, listed = ENCODING.fields(np.arange(len(ENCODING.high))), []
    for start, text in rows("Observations"):
        fields = re.findall(r"`(\w+)`(?: \(([\d, ]+)\))?", text)
        assert places[fields[0][0]].min() == int(start)
        listed += fields
    assert listed == [(name, ", ".join(map(str, part.shape))) for name, part in places.items()]


def test_its_action_numbers_are_right():
    checked = 0
    for starts, text in rows("Actions"):
        for start, kind in zip(starts.split(", "), re.findall(r"`(\w+)", text), strict=False):
            kinds = [name.split(":")[0] for name in ENCODING.action_names]
            assert kinds.index(kind) == int(start)
            checked += 1
    assert checked > 15
