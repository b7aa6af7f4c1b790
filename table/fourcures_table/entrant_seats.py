"""Seats that remote entrants play: whom a table waits for, and its place in their lists."""

from typing import NamedTuple

from .state import Table

MARK = "@"
"""Begins the bot's name of a seat that an entrant plays."""
USUAL_SECONDS = 20
"""An entrant's time for a decision at a table without a clock: what a hosted bot has."""

# A list's scores: first the games that wait for the entrant, oldest first, and then these three.
# A score is even if the game is a tournament's.
WITH_TEAMMATE = 2**52
"""A tournament's game that waits for another bot, and will soon be back."""
IDLE = WITH_TEAMMATE + 1
_OVER = WITH_TEAMMATE + 2
_VERSIONS = 1000


class Awaited(NamedTuple):
    """The one decision that a table needs from an entrant."""

    seat: int
    name: str
    since: int
    allowed: int
    """Milliseconds."""


class IndexChange(NamedTuple):
    name: str
    score: int | None
    """None takes the game off the entrant's list."""
    ring: bool
    """Whether the entrant has just come to be waited for."""


def entrant_of(bot: str | None) -> str | None:
    return bot[1:] if bot and bot[0] == MARK else None


def awaited(table: Table) -> Awaited | None:
    """Of several bots that are waited for, the lowest seat goes first, wherever it runs."""
    game = table.game
    if game is None or table.abandoned or table.awaits_card:
        return None
    for seat in game.waiting_for:
        if bot := table.seats[seat].bot:
            if bot[0] != MARK:
                return None
            options = table.options
            seconds = table.fixture.move_seconds if table.fixture else options.move_seconds
            allowed = round((seconds or USUAL_SECONDS) * 1000)
            pause = table.bot_pause if options.bot_seconds else 0
            return Awaited(seat, bot[1:], table.changed_at + pause, allowed)
    return None


def scores(table: Table | None) -> dict[str, int]:
    """By entrant. A tournament's finished game stays listed until its result is stored.

    A score ends in the table's version, so a process can tell that its cached table is current.
    """
    if table is None:
        return {}
    names = [seat.bot[1:] for seat in table.seats if seat.bot and seat.bot[0] == MARK]
    if not names or (table.is_over and not table.fixture):
        return {}
    waiting = WITH_TEAMMATE if table.live_game else _OVER
    found = dict.fromkeys(names, waiting if table.fixture else IDLE)
    if decision := awaited(table):
        found[decision.name] = _score(table, decision)
    return found


def score_for(table: Table, name: str) -> int:
    """`IDLE` also where the entrant has no seat."""
    decision = awaited(table)
    if decision and decision.name == name:
        return _score(table, decision)
    return scores(table).get(name, IDLE)


def _score(table: Table, decision: Awaited) -> int:
    return decision.since * _VERSIONS + (2 * table.version + (not table.fixture)) % _VERSIONS


def is_tournaments(score: int) -> bool:
    return not score % 2


def waiting_since(score: int) -> int:
    return score // _VERSIONS


def index_changes(before: Table | None, after: Table | None) -> list[IndexChange]:
    if before and after and before.seats is after.seats and (decision := awaited(after)):
        earlier = awaited(before)
        if (
            earlier and earlier.name == decision.name
        ):  # Most moves: no other entrant's list changes.
            return [IndexChange(decision.name, _score(after, decision), False)]
    was, now = scores(before), scores(after)
    changes = [IndexChange(name, None, False) for name in was if name not in now]
    for name, score in now.items():
        if score != was.get(name):
            ring = score < WITH_TEAMMATE <= was.get(name, IDLE)
            changes.append(IndexChange(name, score, ring))
    return changes
