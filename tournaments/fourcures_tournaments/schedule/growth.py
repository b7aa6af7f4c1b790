"""A finished tournament that gains deals or teams.

The larger one has an id of its own, since its games are numbered differently. Its manifest's
`grown` lists the earlier sizes, and it takes over the games of the last of them.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from fourcures_engine.core.refusals import Malformed

from .options import plan_from_json, plan_to_json, stored_plan
from .plan import Plan
from .teams import Team

Json = Mapping[str, Any]
MAY_GROW = ("games", "teams", "lineups")


def has_grown(then: Plan, now: Plan) -> bool:
    """Whether the second has all the first's deals and teams, and more of either."""
    earlier, later = (set(zip(plan.teams, plan.members, strict=True)) for plan in (then, now))
    return (
        earlier <= later and then.games <= now.games and (earlier < later or then.games < now.games)
    )


def larger_plan(plan: Plan, games: int | None, teams: Sequence[str]) -> Plan:
    """With so many deals, and these teams too. Raises `Malformed`."""
    if (games := games or plan.games) < plan.games:
        raise Malformed([("games", f"it has {plan.games:,} deals already, and cannot shrink")])
    named = plan_from_json({"teams": teams, "games": 1}) if teams else plan
    every = map(Team, plan.teams + named.teams, plan.members + named.members)
    larger = replace(plan.with_teams(dict.fromkeys(every)), games=games)
    if not has_grown(plan, larger):
        raise Malformed([("", "that adds nothing; give more `games`, or other `teams`")])
    options = plan_to_json(larger) | {"lineups": larger.members}
    return plan_from_json(options)


def grown_manifest(earlier: Json, manifest: Json) -> dict[str, Any]:
    then = stored_plan(earlier["options"])
    size = {"id": earlier["id"], "teams": list(then.teams), "games": then.games}
    # The earlier entries know which files the bots have read.
    known = {entry["bot"]: entry for entry in earlier["bots"] if "files" in entry}
    bots = [known.get(entry["bot"], entry) for entry in manifest["bots"]]
    return {**manifest, "bots": bots, "grown": [*earlier.get("grown", ()), size]}
