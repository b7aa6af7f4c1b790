"""Removing a competition, with its entries, once none of them has been touched for long."""

from contextlib import suppress

from fourcures_service.wiring import Service
from fourcures_tournaments.competitions.state import Competition
from fourcures_tournaments.competitions.store import Event
from fourcures_tournaments.errors import NoSuchTournament
from fourcures_tournaments.store.index import TournamentIndex


def remove_if_untouched(service: Service, competition_id: str, since: int) -> bool:
    """It is ended first, so that nobody enters, and goes last, so that a kill orphans nothing."""
    store, index = service.entrants.competitions, TournamentIndex(service.redis, service.keys)
    if (seen := store.find(competition_id)) is None or _touched(seen, index) >= since:
        return False

    def end(now: Competition) -> Event | None:
        unchanged = now.events == seen.events and not now.is_over
        return ("ended", {"status": "cancelled"}) if unchanged else None

    with suppress(NoSuchTournament):
        if (competition := store.change(competition_id, end)).is_over:
            service.entrants.entries.settle(competition, competition.current.values())
            for entry in competition.entries:
                index.remove(competition.id_of(entry))
            store.remove(competition)
            return True
    return False


def _touched(competition: Competition, index: TournamentIndex) -> int:
    times = [competition.at]
    for entry in competition.entries:
        times.append(entry.at)
        with suppress(NoSuchTournament):
            times.append(index.log(competition.id_of(entry)).last_write()[1])
    return max(times)
