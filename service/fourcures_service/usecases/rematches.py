"""Playing again at the same table."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from fourcures_engine.core.refusals import Refusal
from fourcures_table import play, seating
from fourcures_table.change import Change
from fourcures_table.events import RematchMade
from fourcures_table.state import Table
from fourcures_table.wire import Json

from ..errors import NotFound
from ..store.tables import Tables
from ..tokens import HOST, Tokens
from . import access, named_bots
from .changes import conflict
from .views import Views


class Rematches:
    def __init__(
        self, tables: Tables, views: Views, tokens: Tokens, hiding: named_bots.Hiding
    ) -> None:
        self._tables, self._views, self._tokens, self._hiding = tables, views, tokens, hiding

    def join(
        self,
        game_id: str,
        token: str | None,
        admit: Callable[[], None],
        may_seat: Callable[[str], bool],
    ) -> Json:
        """`admit` may refuse a new game, and `may_seat` an entrant.

        The new id follows from the old, so each step can be repeated after a race or a crash.
        """
        old, bearer = self._tables.load(game_id), self._views.bearer(game_id, token)
        seat = access.member(old, bearer)
        if not old.is_over:
            raise conflict(Refusal("not_over"), old)
        new_id = old.rematch or self._tokens.new_id(f"rematch {game_id}")

        def announce(change: Change) -> None:
            if change.table.rematch is None:
                change.emit(RematchMade(seat, new_id))

        def arrive(change: Change) -> None:
            if (own := access.member(change.table, bearer)) is not None:
                seating.arrive(change, own)

        if old.rematch is None:
            admit()
            self._tables.create(
                new_id, b"", lambda now: _begin(old, now, seat, may_seat, self._hiding)
            )
            self._tables.change(game_id, b"", announce)
        elif self._tables.find(new_id) is None:
            raise NotFound("rematch_removed", "this game's rematch was removed; create a new game")
        self._tables.change(new_id, b"", arrive)
        return {"id": new_id, "token": self._tokens.issue(new_id, bearer or HOST)}


def _begin(
    old: Table,
    now: int,
    caller: int | None,
    may_seat: Callable[[str], bool],
    hiding: named_bots.Hiding,
) -> Change:
    def offered(bot: str | None) -> str | None:
        """An imported record's bots are only labels."""
        if bot and bot.startswith("@"):
            return bot if may_seat(bot) else None
        return bot if bot and named_bots.can_play(bot, old.options.variant) else None

    seats = tuple(
        replace(chosen, name=was.name, bot=None if index == caller else offered(was.bot))
        for index, (chosen, was) in enumerate(zip(old.options.seats, old.seats, strict=True))
    )
    options = replace(old.options, seats=seats, seed=secrets.token_hex(16))
    named_bots.require_one_side(options, [seat.bot for seat in seats], "seats", dealt=False)
    change = seating.rematch(old, options, now, hiding(seats))
    play.carry_on(change)
    return change
