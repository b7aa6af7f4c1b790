"""`report.html`: one file, with no script and nothing to fetch. It needs no SciPy."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cache
from math import ceil
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from fourcures_engine.messages import LANGUAGES

from ..schedule import rival
from ..schedule.options import stored_plan
from .language import Language
from .sweep_chart import sweep_chart
from .verdict import verdict

Json = Mapping[str, Any]
_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
"""In a name or a fault, one would turn the figures beside it around."""


def report_html(
    manifest: Json, standings: Json, over_http: bool = False, language: str = "en"
) -> str:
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
    page = _template(language).render(
        manifest=manifest,
        plan=plan,
        standings=standings,
        comparisons=comparisons,
        pairing="unpaired" if unpaired else "paired",
        verdict=verdict(standings, comparisons, Language(language)),
        is_finished=standings.get("status", "finished") == "finished",
        rival=standings.get(rival.FIELD),
        rival_role=rival.ROLE,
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
    return _DIRECTION_CONTROLS.sub("", page)


def prepare_report() -> None:
    """Compiles the page, which takes longer than filling it in."""
    _template("en").environment.get_template("charts.html")


def _round_up(share: float) -> float:
    step = 0.2 if share > 0.4 else 0.04
    return min(1.0, max(1, ceil(share / step)) * step)


def _breakable(name: str) -> Markup:
    """Lets a long name wrap between its bots and folders."""
    return Markup("<wbr>").join(re.split(r"(?<=[+/])", name))


@cache
def _template(language: str) -> Template:
    environment = Environment(
        loader=PackageLoader(__package__, ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    words = Language(language)
    environment.filters.update(words.filters(), breakable=_breakable)
    environment.globals.update(t=words.phrase, words=words, languages=LANGUAGES)
    return environment.get_template("page.html")
