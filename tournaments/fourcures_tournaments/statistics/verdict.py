"""The standings' answer in plain words."""

from collections.abc import Mapping
from typing import Any

from ..report.wording import counted, p_value, percent, points, points_interval, rate_interval

Json = Mapping[str, Any]


def best(table: Json) -> str | None:
    """The team shown to be better than every other, if there is one."""
    leader: str = table["teams"][0]["team"]
    return leader if table["comparisons"] and not _rivals(table) else None


def sentence(table: Json) -> str:
    forfeits = sum(team["forfeits"] for team in table["teams"])
    note = f" The losses include {counted(forfeits, 'forfeit')}." if forfeits else ""
    return _finding(table) + note


def _finding(table: Json) -> str:
    leader = table["teams"][0]
    if not table["comparisons"]:
        games, interval = counted(leader["games"], "game"), rate_interval(leader)
        rate = percent(leader["win_rate"])
        return f"{leader['team']} won {rate} of {games} (95% interval {interval})."
    closest = table["comparisons"][0]
    evidence = _evidence(table, closest)
    if rivals := _rivals(table):
        if table["sprt"] and table["sprt"]["decided"]:
            margin = f"{100 * table['sprt']['margin']:g} points"
            evidence = f"neither is better by {margin} or more; {evidence}"
        return f"It is too close to call between {_listed([leader['team'], *rivals])}: {evidence}."
    others = closest["second"] if len(table["teams"]) == 2 else "every other team"
    return f"{leader['team']} is better than {others}: {evidence}."


def _rivals(table: Json) -> list[str]:
    leader = table["teams"][0]["team"]
    rows = [row for row in table["comparisons"] if row["first"] == leader]
    return [row["second"] for row in rows if row["better"] != leader]


def _evidence(table: Json, row: Json) -> str:
    gap = "the difference" if len(table["teams"]) == 2 else f"the lead over {row['second']}"
    if not table["sprt"]:
        p = p_value(row["p_adjusted"])
        test = f"p {p}" if p.startswith("<") else f"p = {p}"
    elif table["sprt"]["decided"]:
        test = "the sequential test stopped here"
    else:
        test = "the sequential test needs more deals"
    size = f"{points(row['difference'])} points of win rate on {counted(row['deals'], 'deal')}"
    return f"{gap} is {size} (95% interval {points_interval(row)}; {test})"


def _listed(names: list[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}"
