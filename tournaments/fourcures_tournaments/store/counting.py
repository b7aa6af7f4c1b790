"""The standings' projection. It counts whole deals in order, whichever were played first."""

from contextlib import suppress
from itertools import islice
from typing import Any

from fourcures_storage.servers import Servers

from ..errors import NoSuchTournament
from ..schedule.plan import Plan
from ..statistics.tally import TALLY_FORMAT, Tally
from .events import Ended
from .index import TournamentIndex
from .log import TournamentLog, first_gap


def count(log: TournamentLog, plan: Plan) -> Ended | None:
    """Brings the standings up to date, and ends the tournament if they decide it.

    Gives the ending once nothing is left to count. Any number of processes may call it at once.
    """
    ended = log.ended()
    counted = log.counted_deals() * plan.games_per_deal
    reach = _reach(log, plan, ended, counted)
    # A count that was cut off may have saved the last deal, and not yet written the ending.
    may_be_over = not ended and (plan.sprt or counted == plan.total)
    if reach < counted + plan.games_per_deal and not may_be_over:
        return ended
    stored = log.tally()
    # An earlier release's tally lacks some figures, so its games are counted again.
    is_current = stored and stored.get("format") == TALLY_FORMAT
    tally = Tally.from_json(plan, stored) if stored and is_current else Tally(plan)
    if tally.games + plan.games_per_deal <= reach and not tally.finished:
        log.save_standings(*_counted_up_to(reach, log, tally))
    if tally.finished and not ended:
        log.append(Ended("finished", tally.deals))
        return log.ended()
    return ended


def _recount(log: TournamentLog, plan: Plan) -> None:
    """The standings that are there stay until the new ones take their place."""
    reach = _reach(log, plan, log.ended(), 0)
    if reach < plan.games_per_deal:
        log.delete_standings()
    else:
        log.replace_standings(*_counted_up_to(reach, log, Tally(plan)))


def _reach(log: TournamentLog, plan: Plan, ended: Ended | None, counted: int) -> int:
    """How many games count, of those that are stored without a gap."""
    last = plan.total if not ended or ended.deals is None else ended.deals * plan.games_per_deal
    return min(last, first_gap(log.spans(counted), range(counted, last)).start)


def _counted_up_to(reach: int, log: TournamentLog, tally: Tally) -> tuple[Any, Any]:
    # Here, so that a worker that never sees a tournament never loads SciPy.
    from ..statistics.standings import standings

    results, size = log.results(range(tally.games, reach)), tally.plan.games_per_deal
    while not tally.finished and len(deal := list(islice(results, size))) == size:
        tally.add_deal(deal)
    return tally.to_json(), standings(tally, bool(log.started().manifest.get("sandbox")))


def rebuild_tournaments(servers: Servers) -> int:
    """Makes every projection of tournaments anew, and tells how many there are."""
    index, found = TournamentIndex(servers.redis, servers.keys), 0
    for log in index.stored():
        with suppress(NoSuchTournament):
            log.mend_index()
            started = index.start(log.started())
            found += "part_of" not in started.manifest
            _recount(log, started.plan)
            if count(log, started.plan):
                index.roster.leave(log.id)
    index.roster.prune()
    return found
