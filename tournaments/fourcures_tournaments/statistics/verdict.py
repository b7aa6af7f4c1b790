"""The standings' answer in plain words."""

from collections.abc import Mapping
from typing import Any

from ..report.wording import counted, p_value, percent, points, points_interval, rate_interval
from ..schedule import rival

Json = Mapping[str, Any]


def best(table: Json) -> str | None:
    """The team shown to be better than every other, if there is one."""
    leader: str = table["teams"][0]["team"]
    return leader if _pairs(table) and not _level_with_leader(table) else None


def sentence(table: Json) -> str:
    forfeits = sum(team["forfeits"] for team in table["teams"])
    note = f" The losses include {counted(forfeits, 'forfeit')}." if forfeits else ""
    if gifts := sum(row["forfeits"] for row in table.get(rival.FIELD, {}).get("against", ())):
        note += f" The wins include {counted(gifts, 'forfeit')} by the {rival.NAME}."
    return _finding(table) + _on_cures(table) + note


def as_it_stands(table: Json, status: str) -> dict[str, Any]:
    """With no verdict unless it has finished: no error rate holds at a point of one's choice."""
    if status == "finished":
        return {**table, "status": status}
    state = "is still running" if status == "running" else "was cancelled"
    state = "failed" if status == "failed" else state
    undecided = {
        name: [
            row
            | {"better": None}
            | ({"cures": row["cures"] | {"better": None}} if "cures" in row else {})
            for row in table[name]
        ]
        for name in table.keys() & {"comparisons", "unpaired_comparisons"}
    }
    note = f"No verdict: the tournament {state}, with {counted(table['deals'], 'deal')} counted."
    return {**table, "status": status, "verdict": note, "best": None, **undecided}


def _pairs(table: Json) -> list[Json]:
    return list(table.get("unpaired_comparisons") or table["comparisons"])


def _on_cures(table: Json) -> str:
    """Where wins leave it open, the second measure may not."""
    if not _pairs(table) or not (close := _level_with_leader(table)):
        return ""
    level = [team for team in table["teams"] if team["team"] in (table["teams"][0]["team"], *close)]
    leader, *others = (team["team"] for team in sorted(level, key=lambda t: -t["mean_cures"]))
    rows = {frozenset((row["first"], row["second"])): row for row in _pairs(table)}
    against = [rows[frozenset((leader, other))]["cures"] for other in others]
    if any(cures["better"] != leader for cures in against):
        return ""
    low, high = sorted(abs(against[0][end]) for end in ("low", "high"))
    if against[0]["low"] < 0 < against[0]["high"]:
        low = -low
    lead = f"{abs(against[0]['difference']):.2f} more diseases a game than {others[0]}"
    return f" On the second measure, {leader} cures {lead} (95% interval {low:.2f} to {high:.2f})."


def _finding(table: Json) -> str:
    leader = table["teams"][0]
    if not _pairs(table):
        games, interval = counted(leader["games"], "game"), rate_interval(leader)
        rate = percent(leader["win_rate"])
        return f"{leader['team']} won {rate} of {games} (95% interval {interval})."
    closest = _pairs(table)[0]
    evidence = _evidence(table, closest)
    if close := _level_with_leader(table):
        if table["sprt"] and table["sprt"]["decided"]:
            margin = f"{100 * table['sprt']['margin']:g} points"
            evidence = f"neither is better by {margin} or more; {evidence}"
        return f"It is too close to call between {_listed([leader['team'], *close])}: {evidence}."
    others = closest["second"] if len(table["teams"]) == 2 else "every other team"
    return f"{leader['team']} is better than {others}: {evidence}."


def _level_with_leader(table: Json) -> list[str]:
    leader = table["teams"][0]["team"]
    rows = [row for row in _pairs(table) if row["first"] == leader]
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
    each = f"in {counted(table['teams'][0]['games'], 'game')} each on different deals"
    sample = f"on {counted(row['deals'], 'deal')}" if "deals" in row else each
    size = f"{points(row['difference'])} points of win rate {sample}"
    return f"{gap} is {size} (95% interval {points_interval(row)}; {test})"


def _listed(names: list[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}"
