"""What all changes to a game share: the token, the retry, the refusal and the reply."""

from collections.abc import Callable

from fourcures_engine.core.refusals import Refusal
from fourcures_table.change import Change
from fourcures_table.state import Table
from fourcures_table.turns import RefusedAt
from fourcures_table.wire import Json, table_to_json

from ..errors import Conflict
from ..store.receipts import Idempotency
from ..store.tables import Applied, Tables
from ..tokens import Bearer
from .views import Views, events_to_json


def conflict(refusal: Refusal, table: Table) -> Conflict:
    where = {"index": refusal.index} if isinstance(refusal, RefusedAt) else {}
    return Conflict(
        refusal.code, str(refusal), params=refusal.params, version=table.version, **where
    )


class Changes:
    def __init__(self, tables: Tables, views: Views, max_events: int) -> None:
        self._tables, self._views, self._max_events = tables, views, max_events

    def by_bearer(
        self,
        game_id: str,
        token: str | None,
        route: str,
        retry: Idempotency | None,
        decide: Callable[[Change, Bearer | None], None],
    ) -> Json:
        """A change by a token's bearer. The reply is the new view plus the `events` caused."""
        bearer = self._views.bearer(game_id, token)
        receipt = retry.receipt(route, token) if retry else b""
        table, entries = self.apply(game_id, receipt, lambda change: decide(change, bearer))
        viewer = bearer.seat if bearer else None
        reply = table_to_json(game_id, table, viewer)
        reply["events"] = events_to_json(entries, viewer)
        return reply

    def apply(
        self, game_id: str, receipt: bytes, decide: Callable[[Change], None], wake: bool = True
    ) -> Applied:
        def decide_or_conflict(change: Change) -> None:
            try:
                decide(change)
            except Refusal as refusal:
                raise conflict(refusal, change.before) from None

        return self._tables.change(game_id, receipt, decide_or_conflict, wake)

    def require_room(self, table: Table) -> None:
        if table.version >= self._max_events:
            raise Refusal("too_many_events", count=self._max_events)
