"""Unpaired standings' answer in plain words."""

from collections.abc import Mapping
from typing import Any

from ..report.wording import counted, p_value, percent, points, points_interval, rate_interval

Json = Mapping[str, Any]


def best(table: Json) -> str | None:
    """The team shown to be better than every other, if there is one."""
    leader: str = table["teams"][0]["team"]
    return leader if table["unpaired_comparisons"] and not _rivals(table) else None


def sentence(table: Json) -> str:
    forfeits = sum(team["forfeits"] for team in table["teams"])
    note = f" The losses include {counted(forfeits, 'forfeit')}." if forfeits else ""
    return _finding(table) + note


def _finding(table: Json) -> str:
    leader = table["teams"][0]
    name, games = leader["team"], counted(leader["games"], "game")
    if not table["unpaired_comparisons"]:
        rate = percent(leader["win_rate"])
        return f"{name} won {rate} of {games} (95% interval {rate_interval(leader)})."
    row = table["unpaired_comparisons"][0]
    p = p_value(row["p_adjusted"])
    evidence = (
        f"the lead over {row['second']} is {points(row['difference'])} points of win rate, in "
        f"{games} each on different deals (95% interval {points_interval(row)}; "
        f"p {p if p.startswith('<') else f'= {p}'})"
    )
    if rivals := _rivals(table):
        names = ", ".join([name, *rivals[:-1]])
        return f"It is too close to call between {names} and {rivals[-1]}: {evidence}."
    others = row["second"] if len(table["teams"]) == 2 else "every other team"
    return f"{name} is better than {others}: {evidence}."


def _rivals(table: Json) -> list[str]:
    leader = table["teams"][0]["team"]
    rows = [row for row in table["unpaired_comparisons"] if row["first"] == leader]
    return [row["second"] for row in rows if row["better"] != leader]
