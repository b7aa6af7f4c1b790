"""Which teams differ in one parameter only, so that their win rates make a line."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from math import isfinite
from typing import Any

from fourcures_bots.errors import BotLoadError
from fourcures_bots.running.arguments import Value, spelled, values
from fourcures_bots.running.specs import parse

from ..schedule.plan import Plan

Json = dict[str, Any]


def sweeps(plan: Plan) -> list[Json]:
    """For each such parameter its series, each with a point for each team."""
    lines: defaultdict[tuple[str, str], dict[str, Json]] = defaultdict(dict)
    for team, bots in zip(plan.teams, plan.members, strict=True):
        for parameter, rest, value in _parameters(bots):
            point = {"value": value.value if _is_number(value) else value.text, "team": team}
            lines[parameter, rest].setdefault(value.text, point)
    found = defaultdict(list)
    for (parameter, rest), by_value in lines.items():
        if len(points := list(by_value.values())) > 1:
            if not any(isinstance(point["value"], str) for point in points):
                points.sort(key=lambda point: point["value"])
            labels = {_label_without(parameter, point["team"]) for point in points}
            name = labels.pop() if len(labels) == 1 else None
            found[parameter].append({"name": name or rest, "points": points})
    return [{"parameter": parameter, "series": series} for parameter, series in found.items()]


def _label_without(parameter: str, team: str) -> str | None:
    """`mine(c=2)` for the team `mine(depth=1, c=2)` of a labelled sweep."""
    spec = parse(team)
    with suppress(BotLoadError):
        if spec.kind == "name" and parameter in (given := values(spec.arguments)):
            others = spelled({name: given[name] for name in given if name != parameter})
            return f"{spec.bare}({others})" if others else spec.bare
    return None


def _parameters(bots: tuple[str, ...]) -> Iterator[tuple[str, str, Value]]:
    """Each with the team as it is written without it, and its value."""
    for place, spec in enumerate(map(parse, bots)):
        try:
            given = values(spec.arguments)
        except BotLoadError:
            continue
        for name, value in given.items():
            others = spelled({other: given[other] for other in sorted(given) if other != name})
            bot = f"{spec.bare}({others})" if others else spec.bare
            yield name, "+".join([*bots[:place], bot, *bots[place + 1 :]]), value


def _is_number(given: Value) -> bool:
    return type(given.value) in (int, float) and abs(given.value) < 2**53 and isfinite(given.value)
