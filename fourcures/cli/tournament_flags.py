"""The command's flags as a tournament's options."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import click

from fourcures_bots.running.specs import label
from fourcures_engine.content.base.contents import BASE_EVENT_CARDS
from fourcures_engine.core.options import LONGEST_NAME
from fourcures_engine.core.pieces import EXPANSION
from fourcures_engine.core.refusals import Malformed
from fourcures_engine.wire.options import options_from_json
from fourcures_engine.wire.suggestions import as_id
from fourcures_tournaments.schedule.options import plan_from_json
from fourcures_tournaments.schedule.plan import Plan

from .files import read_position

_NONE: Mapping[str, Sequence[str]] = {"none": ()}


def plan_from_flags(flags: Mapping[str, Any]) -> Plan:
    options = dict(flags)
    for name in ("players", "epidemics", "hands", "talk", "mode"):
        words = [word.strip().lower() for given in flags[name] for word in given.split(",")]
        options[name] = [int(w) if w.isdecimal() and len(w) < 9 else w for w in words] or None
    for name, whole in {"roles": {"random": ()}, "expansions": _NONE, "challenges": _NONE}.items():
        options[name] = [choice for given in flags[name] for choice in _lists(given, whole)] or None
    pools = {"all": _every_event_card(options["expansions"] or [()]), **_NONE}
    options["event_cards"] = [
        c for given in flags["event_cards"] for c in _lists(given, pools)
    ] or None
    options["position"] = [read_position(file) for file in flags["position"]] or None
    options["position_names"] = [label(file)[-LONGEST_NAME:] for file in flags["position"]] or None
    if flags["sprt_margin"] is not None and not flags["sprt"]:
        raise click.UsageError("--sprt-margin is for use with --sprt.")
    try:
        return plan_from_json(options)
    except Malformed as error:
        problems = (f"{_flag(path)}{cause}" for path, cause in error.problems)
        raise click.UsageError("; ".join(problems)) from None


def _every_event_card(sets: Sequence[Sequence[str]]) -> Sequence[str]:
    """Those that every one of these sets of expansions has."""
    common = set(EXPANSION).intersection(*sets)
    with suppress(Malformed):  # The plan will say what is wrong with them.
        return options_from_json({"expansions": list(common)}).variant.event_cards
    return BASE_EVENT_CARDS


def _lists(given: str, whole: Mapping[str, Sequence[str]]) -> list[Sequence[str]]:
    """`all,none` is two settings, and `airlift,forecast` is one."""
    words = [as_id(word) for word in re.split("[,+]", given)]
    return [whole[word] for word in words] if set(words) <= set(whole) else [words]


def _flag(path: str) -> str:
    name = path.partition("[")[0]
    return "TEAM: " if name == "teams" else f"--{name.replace('_', '-')}: " if name else ""
