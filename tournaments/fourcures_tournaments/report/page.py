"""`report.html`: one file, with no script and nothing to fetch. It needs no SciPy."""

import re
from collections.abc import Mapping
from functools import cache
from math import ceil
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from ..schedule.options import plan_from_json
from . import wording

Json = Mapping[str, Any]


def report_html(manifest: Json, standings: Json, over_http: bool = False) -> str:
    """Over HTTP each game links to its record; otherwise it is a line of `games.jsonl`."""
    plan = plan_from_json(manifest["options"])
    ends = [abs(row[end]) for row in standings["comparisons"] for end in ("low", "high")]
    return _template().render(
        manifest=manifest,
        plan=plan,
        standings=standings,
        by_name={team["team"]: team for team in standings["teams"]},
        rate_axis=_round_up(max(team["high"] for team in standings["teams"])),
        gap_axis=_round_up(max(ends, default=0)),
        roles=sorted({row["role"] for team in standings["teams"] for row in team["by_role"]}),
        fixture=lambda game: plan.fixture(game - 1),
        over_http=over_http,
    )


def _round_up(share: float) -> float:
    step = 0.2 if share > 0.4 else 0.04
    return min(1.0, max(1, ceil(share / step)) * step)


def _breakable(name: str) -> Markup:
    """Lets a long name wrap between its bots and folders."""
    return Markup("<wbr>").join(re.split(r"(?<=[+/])", name))


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader(__package__, ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    figures = ("percent", "points", "rate_interval", "points_interval", "p_value", "milliseconds")
    environment.filters.update({name: getattr(wording, name) for name in figures})
    environment.filters.update(counted=wording.counted, grouped="{:,}".format, breakable=_breakable)
    return environment.get_template("page.html")
