"""The games that a tournament which has grown takes over, rather than play them again."""

import orjson

from ..errors import NoSuchTournament
from ..running.scoresheet import Played
from .events import Started
from .index import TournamentIndex


def inherited(index: TournamentIndex, started: Started, games: range) -> dict[int, Played]:
    """Those among `games`, by their new index. If the earlier one is gone, there are none."""
    if not started.manifest.get("grown"):
        return {}
    log, plan = index.log(started.manifest["grown"][-1]["id"]), started.plan
    try:
        then = log.started().plan
    except NoSuchTournament:
        return {}
    # A row is one deal in one setting.
    first, last = games.start // len(plan.teams), (games.stop - 1) // len(plan.teams)
    earlier = range(first * len(then.teams), min(then.total, (last + 1) * len(then.teams)))
    found = {}
    for old, played in zip(earlier, log.played(earlier), strict=False):
        row, team = divmod(old, len(then.teams))
        if (new := row * len(plan.teams) + plan.teams.index(then.teams[team])) in games:
            result = orjson.loads(played.result) | {"game": new + 1}
            found[new] = Played(orjson.dumps(result), played.record)
    return found
