"""Keeping competitions going: their entries, absent entrants, leaderboards and ends."""

import logging
import threading
from itertools import groupby, islice
from typing import Any

from fourcures_service.entrants.dealing import game_id_of
from fourcures_service.entrants.registry import Roll
from fourcures_service.entrants.seating import REMOVED
from fourcures_service.wiring import Service
from fourcures_storage.connection import STORE_ERRORS
from fourcures_table.entrant_seats import MARK
from fourcures_tournaments.competitions.entries import plan_of, unplayed
from fourcures_tournaments.competitions.leaderboard import board_of, ending
from fourcures_tournaments.competitions.state import Competition, Entry
from fourcures_tournaments.store.events import BatchPlayed
from fourcures_tournaments.store.index import TournamentIndex

from .results import forfeited

_PAUSE_MS = 400
_FINAL_GRACE_MS = 10_000
"""For an entrant to come for its first game of the final, which cannot wait for ever."""
_MOST_FORFEITS_AT_ONCE = 500
_log = logging.getLogger(__name__)


def run(service: Service, stopping: threading.Event) -> None:
    """Every worker runs this; they take turns."""
    while not stopping.wait(_PAUSE_MS / 1000):
        try:
            for competition in service.entrants.competitions.running():
                turn = service.keys.scratch(f"tending:{competition.id}")
                if service.queue_redis.set(turn, 1, nx=True, px=_PAUSE_MS):
                    tend(service, competition)
        except STORE_ERRORS:
            stopping.wait(1)  # The live worker reports an outage.
        except Exception:
            _log.exception("work on competitions failed, and will be tried again")
            stopping.wait(5)


def tend(service: Service, competition: Competition) -> None:
    store, roll = service.entrants.competitions, service.entrants.registry.roll()
    for entry in competition.current.values() if competition.open else ():
        if _removed(entry, roll) and not competition.is_over:
            competition = _append(service, competition, "withdrawn", team=entry.team.name)
    board = store.board(competition.id)
    rows = board["rows"] if board else {}
    unsettled = [e for e in competition.entries if not rows.get(str(e.number), {}).get("settled")]
    if unsettled or not board or board["events"] != competition.events:
        service.entrants.entries.settle(competition, unsettled)
        for entry in unsettled:
            if entry.team.entrants and competition.counts(entry) and not competition.is_over:
                _forfeit_if_gone(service, competition, entry, roll)
        board = refresh_board(service, competition, board)
    elif competition.is_over:
        store.note_settled(competition.id)
    if status := ending(competition, board["rows"]):
        reason = next((row["reason"] for row in board["rows"].values() if row["reason"]), None)
        _append(service, competition, "ended", status=status, reason=reason)


def refresh_board(
    service: Service, competition: Competition, earlier: dict[str, Any] | None
) -> dict[str, Any]:
    board = board_of(competition, TournamentIndex(service.redis, service.keys), earlier)
    played = sum(board["rows"][str(e.number)]["played"] for e in competition.current.values())
    if board != earlier:
        service.entrants.competitions.save_board(competition, board, played)
    return board


def rebuild_competitions(service: Service) -> int:
    """Makes their projections anew, after their entries'. Tells how many there are."""
    store, found = service.entrants.competitions, 0
    for competition in store.every_stored():
        found += 1
        store.note_listed(competition)
        store.note_running(competition.id, competition.at)
        store.delete_board(competition.id)
        rows = refresh_board(service, competition, None)["rows"]
        if competition.is_over and all(row["settled"] for row in rows.values()):
            store.note_settled(competition.id)
    return found


def _append(service: Service, seen: Competition, kind: str, **data: object) -> Competition:
    """Unless something else has happened since it was seen."""
    return service.entrants.competitions.change(
        seen.id, lambda now: (kind, data) if now.events == seen.events else None
    )


def _removed(entry: Entry, roll: Roll) -> list[str]:
    return [name for name, number in entry.team.entrants.items() if number not in roll.by_number]


def _forfeit_if_gone(service: Service, competition: Competition, entry: Entry, roll: Roll) -> None:
    """Games are dealt only on request, so an entrant that has gone would leave the rest unplayed.

    They are forfeited a few at first and then ever faster, so that a short absence costs little.
    """
    log = TournamentIndex(service.redis, service.keys).log(competition.id_of(entry))
    allowed = max(1, round(1000 * competition.options["move_seconds"]))
    if absent := _removed(entry, roll):
        count, reason = _MOST_FORFEITS_AT_ONCE, REMOVED
    else:
        clocks = service.entrants.clocks
        serving, present = clocks.serving(), clocks.last_present(list(entry.team.entrants))
        start = entry.at + _FINAL_GRACE_MS * entry.final
        # A team plays on while any of its entrants asks for games; the others' then time out.
        late = serving.last - serving.deadline(max(start, *present.values()), allowed)
        periods, turn = min(late // allowed, 8), service.keys.scratch(f"forfeiting:{log.id}")
        if periods < 1 or not service.queue_redis.set(turn, 1, nx=True, px=allowed):
            return
        absent, reason = list(present), "had gone: it asked for no more games"
        count = min(4**periods, _MOST_FORFEITS_AT_ONCE)
    # The lists are read first, since a game leaves them only once it has its result.
    dealt = {game for name in entry.team.entrants for game in service.entrants.lists.read(name)}
    played, indexes = unplayed(log, competition)
    if not (played or entry.final or reason == REMOVED):
        return
    lost = islice((i for i in indexes if game_id_of(log.id, i) not in dealt), count)
    plan, bots = plan_of(competition, entry), [MARK + name for name in absent]
    for _, run_ in groupby(enumerate(lost), key=lambda pair: pair[1] - pair[0]):
        games = [index for _, index in run_]
        results = [forfeited(plan, index, bots, "exited", reason) for index in games]
        log.append(BatchPlayed.of(games[0], results))
