"""Taking a seat, handing it over, and saying what it wants to be asked."""

from typing import Any

from fourcures_table import seating
from fourcures_table.change import Change
from fourcures_table.events import SeatTaken
from fourcures_table.wire import Json

from ..store.receipts import Idempotency
from ..tokens import Bearer, Tokens
from . import access
from .changes import Changes
from .named_bots import hides_hand, require_offered, require_one_side


class Seats:
    def __init__(self, changes: Changes, tokens: Tokens) -> None:
        self._changes, self._tokens = changes, tokens

    def sit(
        self,
        game_id: str,
        name: str | None = None,
        seat: int | None = None,
        retry: Idempotency | None = None,
        show_hand: bool = False,
        preferences: Json | None = None,
    ) -> Json:
        def decide(change: Change) -> None:
            seating.sit(change, seat, name, show_hand, **preferences or {})

        self._tokens.refresh()
        receipt = retry.receipt("seats", None) if retry else b""
        table, entries = self._changes.apply(game_id, receipt, decide)
        taken = entries[0].event
        assert isinstance(taken, SeatTaken)
        bearer = Bearer(taken.seat, table.seats[taken.seat].tenure)
        return {"seat": taken.seat, "token": self._tokens.issue(game_id, bearer)}

    def assign_seat(self, game_id: str, token: str | None, seat: int, bot: str | None) -> Json:
        """Hands a seat to a bot. With None, its owner takes it back, or the host opens it."""

        def decide(change: Change, bearer: Bearer | None) -> None:
            access.require_say_over(change.table, bearer, seat, host_too=True)
            if bot is not None:
                if access.member(change.table, bearer) is not None:
                    access.require_hints(change.table)
                require_offered(bot, "bot", change.table.options.variant)
                bots = [bot if n == seat else s.bot for n, s in enumerate(change.table.seats)]
                require_one_side(change.table.options, bots, "bot", change.table.game is not None)
                self._changes.require_room(change.table)
                seating.hand_to_bot(change, seat, bot, hides_hand(bot))
            elif access.member(change.table, bearer) is None:
                self._changes.require_room(change.table)
                seating.open_seat(change, seat)
            else:
                seating.take_back(change, seat)

        return self._changes.by_bearer(game_id, token, "seat", None, decide)

    def leave(self, game_id: str, token: str | None, seat: int) -> None:
        def decide(change: Change, bearer: Bearer | None) -> None:
            access.require_say_over(change.table, bearer, seat, host_too=False)
            self._changes.require_room(change.table)
            seating.leave(change, seat)

        self._changes.by_bearer(game_id, token, "leave", None, decide)

    def set_preferences(self, game_id: str, token: str | None, seat: int, **wish: Any) -> Json:
        def decide(change: Change, bearer: Bearer | None) -> None:
            access.require_say_over(change.table, bearer, seat, host_too=False)
            self._changes.require_room(change.table)
            seating.set_preferences(change, seat, **wish)

        return self._changes.by_bearer(game_id, token, "preferences", None, decide)
