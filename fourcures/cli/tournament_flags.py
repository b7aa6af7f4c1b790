"""The command's flags as a tournament's options."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import click

from fourcures_engine.content.base.contents import BASE_EVENT_CARDS
from fourcures_engine.core.refusals import Malformed
from fourcures_engine.wire.suggestions import as_id
from fourcures_tournaments.schedule.options import plan_from_json
from fourcures_tournaments.schedule.plan import Plan

_WHOLE_CHOICES: Mapping[str, Mapping[str, Sequence[str]]] = {
    "roles": {"random": ()},
    "event_cards": {"all": BASE_EVENT_CARDS, "none": ()},
}


def plan_from_flags(flags: Mapping[str, Any]) -> Plan:
    options = dict(flags)
    for name in ("players", "epidemics", "hands"):
        words = [word.strip().lower() for given in flags[name] for word in given.split(",")]
        options[name] = [int(w) if w.isdecimal() and len(w) < 9 else w for w in words] or None
    for name, whole in _WHOLE_CHOICES.items():
        options[name] = [choice for given in flags[name] for choice in _lists(given, whole)] or None
    if flags["sprt_margin"] is not None and not flags["sprt"]:
        raise click.UsageError("--sprt-margin is for use with --sprt.")
    try:
        return plan_from_json(options)
    except Malformed as error:
        problems = (f"{_flag(path)}{cause}" for path, cause in error.problems)
        raise click.UsageError("; ".join(problems)) from None


def _lists(given: str, whole: Mapping[str, Sequence[str]]) -> list[Sequence[str]]:
    """`all,none` is two settings, and `airlift,forecast` is one."""
    words = [as_id(word) for word in re.split("[,+]", given)]
    return [whole[word] for word in words] if set(words) <= set(whole) else [words]


def _flag(path: str) -> str:
    name = path.partition("[")[0]
    return "TEAM: " if name == "teams" else f"--{name.replace('_', '-')}: " if name else ""
