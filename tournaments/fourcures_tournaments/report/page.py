"""`report.html`: one file, with no script and nothing to fetch. It needs no SciPy."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cache
from math import ceil
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from ..schedule.options import stored_plan
from . import wording
from .sweep_chart import sweep_chart

Json = Mapping[str, Any]


def report_html(manifest: Json, standings: Json, over_http: bool = False) -> str:
    """Over HTTP each game links to its record; otherwise it is a line of `games.jsonl`."""
    plan = stored_plan(manifest["options"])
    unpaired = "unpaired_comparisons" in standings
    comparisons = standings["unpaired_comparisons" if unpaired else "comparisons"]
    ends = [abs(row[end]) for row in comparisons for end in ("low", "high")]
    teams, labels = standings["teams"], standings.get("labels", {})
    by_name = {team["team"]: team for team in teams}
    rate_axis = _round_up(max(team["high"] for team in teams))
    cures = [row["cures"] for row in comparisons if "cures" in row]
    actions: Counter[str] = Counter()
    for team in teams:
        actions.update(team.get("actions", {}).get("per_game", {}))
    return _template().render(
        manifest=manifest,
        plan=plan,
        standings=standings,
        comparisons=comparisons,
        unpaired=unpaired,
        is_finished=standings.get("status", "finished") == "finished",
        by_name=by_name,
        label=lambda bot: labels.get(bot, bot),
        rate_axis=rate_axis,
        cures_axis=max((ceil(5 * max(-row["low"], row["high"])) / 5 for row in cures), default=0),
        sweeps=[sweep_chart(sweep, by_name, rate_axis) for sweep in standings.get("sweeps", ())],
        actions=sorted(actions, key=lambda kind: (kind == "unused", -actions[kind])),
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
    figures: tuple[str, ...] = (
        "percent",
        "points",
        "rate_interval",
        "points_interval",
        "p_value",
        "milliseconds",
    )
    figures += ("cures", "cures_interval", "cures_verdict", "growth")
    environment.filters.update({name: getattr(wording, name) for name in figures})
    environment.filters.update(counted=wording.counted, grouped="{:,}".format, breakable=_breakable)
    return environment.get_template("page.html")
