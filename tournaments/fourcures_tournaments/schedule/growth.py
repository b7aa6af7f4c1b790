"""A finished tournament that gains deals or teams.

The larger one has an id of its own, since its games are numbered differently. Its manifest's
`grown` lists the earlier sizes, and it takes over the games of the last of them.
"""

from collections.abc import Mapping
from typing import Any

from .options import stored_plan
from .plan import Plan

Json = Mapping[str, Any]
MAY_GROW = ("games", "teams", "lineups")


def has_grown(then: Plan, now: Plan) -> bool:
    """Whether the second has all the first's deals and teams, and more of either."""
    earlier, later = (set(zip(plan.teams, plan.members, strict=True)) for plan in (then, now))
    return (
        earlier <= later and then.games <= now.games and (earlier < later or then.games < now.games)
    )


def grown_manifest(earlier: Json, manifest: Json) -> dict[str, Any]:
    then = stored_plan(earlier["options"])
    size = {"id": earlier["id"], "teams": list(then.teams), "games": then.games}
    # The earlier entries know which files the bots have read.
    known = {entry["bot"]: entry for entry in earlier["bots"] if "files" in entry}
    bots = [known.get(entry["bot"], entry) for entry in manifest["bots"]]
    return {**manifest, "bots": bots, "grown": [*earlier.get("grown", ()), size]}
