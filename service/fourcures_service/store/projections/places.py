"""A game's places in the projections, which the append that changes its stream also sets."""

from operator import attrgetter

from fourcures_storage.keys import Keys, shard_of
from fourcures_storage.log import Write
from fourcures_table.clock import due_at, is_attended
from fourcures_table.entrant_seats import MARK, index_changes
from fourcures_table.state import Table

from . import lobby

_bot_of = attrgetter("bot")


def places(
    keys: Keys, game_id: str, before: Table | None, after: Table | None
) -> tuple[list[Write], list[str]]:
    """The writes that follow a change, and the news for entrants. None is a game that is gone."""
    if before and after and _is_nowhere(before) and _is_nowhere(after):
        return [], []
    shard, news = shard_of(game_id), []
    adding: list[Write] = []
    removing: list[Write] = []

    def place(key: str, member: str, score: int | None) -> None:
        if score is None:
            removing.append(("ZREM", key, member))
        else:
            adding.append(("ZADD", key, score, member))

    due = due_at(after) if after else None
    if before is None or due is not None or due_at(before) is not None:
        attended = after is None or is_attended(after)
        place(keys.due(shard, attended), game_id, due)
        place(keys.due(shard, not attended), game_id, None)
    was, now = lobby.entry(game_id, before), lobby.entry(game_id, after)
    if was != now:
        place(keys.lobby(shard), now or was or "", 0 if now else None)
    for name, score, rings in index_changes(before, after):
        place(keys.entrant_games(shard, name), game_id, score)
        if rings:
            news.append(ringing(name))
    return adding + removing, news


def _is_nowhere(table: Table) -> bool:
    """People alone, without a clock and outside the lobby. Finding that out below takes long."""
    return not (table.deadline or table.options.listed or any(map(_bot_of, table.seats)))


def ringing(entrant: str) -> str:
    """The news that has an entrant's waiting calls look again."""
    return f"{MARK}{entrant} 0"
