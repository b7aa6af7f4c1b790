"""Everything that can be done to a game, as the routes and the workers ask for it.

Replies are ready for orjson. Errors are `ServiceError`s, the engine's `Malformed`, and
`STORE_ERRORS`; a `Refusal` leaves as a `Conflict` with the game's current version.
"""

from collections.abc import Callable

from redis import Redis

from fourcures_engine.core.commands import Command
from fourcures_engine.core.refusals import Refusal
from fourcures_storage.keys import Keys

from . import access
from .errors import Conflict, Unauthorized, Unprocessable
from .named_bots import require_offered
from .projections import lobby
from .store.log import Entry
from .store.receipts import Idempotency
from .store.tables import Applied, Tables, appends
from .table import play, seating, undo
from .table.change import Change
from .table.events import Consent, SeatTaken, Windows
from .table.state import Table
from .table.wire import Json, event_to_json, summary_to_json, table_to_json
from .tokens import Bearer, Tokens


def conflict(refusal: Refusal, table: Table) -> Conflict:
    return Conflict(refusal.code, str(refusal), params=refusal.params, version=table.version)


def events_to_json(entries: list[Entry], viewer: int | None) -> list[Json]:
    """Entries must end with a seal, which holds their time."""
    return [
        event_to_json(entry.version, entry.event, viewer, seal.at)
        for append in appends(entries)
        if (seal := append[-1].seal)
        for entry in append
    ]


class Games:
    def __init__(
        self, redis: Redis, keys: Keys, tables: Tables, tokens: Tokens, max_events: int
    ) -> None:
        self._redis, self._keys, self._tables = redis, keys, tables
        self._tokens, self._max_events = tokens, max_events

    def bearer(self, game_id: str, token: str | None) -> Bearer | None:
        if token is None:
            return None
        try:
            return self._tokens.read(game_id, token)
        except Unauthorized:
            self._tables.load(game_id)  # A wrong id is the likelier mistake, and the one to name.
            raise

    def view(self, game_id: str, token: str | None, at: int | None = None) -> Json:
        table = self._tables.load(game_id)
        viewer = access.viewer(table, self.bearer(game_id, token))
        if at is None or at == table.version:
            return table_to_json(game_id, table, viewer)
        require_version(table, "at", at, least=1)
        then, at_rest = self._tables.load_at(game_id, at)
        return table_to_json(game_id, then, viewer, at_rest)

    def events(self, game_id: str, token: str | None, after: int, limit: int) -> Json:
        """`next` is the `after` of the following page; an empty page means that none is left."""
        table = self._tables.load(game_id)
        viewer = access.viewer(table, self.bearer(game_id, token))
        require_version(table, "after", after, least=0)
        entries = []
        if after < table.version:
            entries = self._tables.entries(game_id, after + 1, table.version)
        wanted = next((n for n, e in enumerate(entries, 1) if n >= limit and e.seal), len(entries))
        events = events_to_json(entries[:wanted], viewer)[:limit]
        return {"events": events, "next": after + len(events)}

    def lobby(self, after: str | None, limit: int) -> Json:
        """`next` is the `after` of the following page, or None on the last."""
        entries = lobby.page(self._redis, self._keys, after, limit + 1)
        ids = map(lobby.game_id_of, entries[:limit])
        return {
            "games": [summary_to_json(game_id, self._tables.load(game_id)) for game_id in ids],
            "next": entries[limit - 1] if len(entries) > limit else None,
        }

    def command(
        self,
        game_id: str,
        token: str | None,
        command: Command,
        expected_version: int | None = None,
        retry: Idempotency | None = None,
    ) -> Json:
        def decide(change: Change, bearer: Bearer | None) -> None:
            seat = access.player(change.table, bearer)
            seating.require_own_play(change.table, seat)
            play.play(change, seat, command, expected_version)

        return self._request(game_id, token, "commands", retry, decide)

    def play_for(self, game_id: str, seat: int, command: Command, seen: int, late: bool) -> Table:
        """A worker's move for a bot's seat or a late one, judged like anybody's."""

        def decide(change: Change) -> None:
            play.play(change, seat, command, seen, late)

        return self._change(game_id, b"", decide, wake=False).table

    def sit(
        self, game_id: str, name: str | None, seat: int | None, retry: Idempotency | None = None
    ) -> Json:
        def decide(change: Change) -> None:
            seating.sit(change, seat, name)

        receipt = retry.receipt("seats", None) if retry else b""
        table, entries = self._change(game_id, receipt, decide)
        taken = entries[0].event
        assert isinstance(taken, SeatTaken)
        bearer = Bearer(taken.seat, table.seats[taken.seat].tenure)
        return {"seat": taken.seat, "token": self._tokens.issue(game_id, bearer)}

    def assign_seat(self, game_id: str, token: str | None, seat: int, bot: str | None) -> Json:
        """Hands a seat to a bot. With None, its owner takes it back, or the host opens it."""

        def decide(change: Change, bearer: Bearer | None) -> None:
            access.require_say_over(change.table, bearer, seat, host_too=True)
            if bot is not None:
                require_offered(bot, "bot")
                self._require_room(change.table)
                seating.hand_to_bot(change, seat, bot)
            elif access.member(change.table, bearer) is None:
                self._require_room(change.table)
                seating.open_seat(change, seat)
            else:
                seating.take_back(change, seat)

        return self._request(game_id, token, "seat", None, decide)

    def set_preferences(
        self,
        game_id: str,
        token: str | None,
        seat: int,
        windows: Windows | None = None,
        consent: Consent | None = None,
    ) -> Json:
        def decide(change: Change, bearer: Bearer | None) -> None:
            access.require_say_over(change.table, bearer, seat, host_too=False)
            self._require_room(change.table)
            seating.set_preferences(change, seat, windows, consent)

        return self._request(game_id, token, "preferences", None, decide)

    def chat(
        self, game_id: str, token: str | None, text: str, retry: Idempotency | None = None
    ) -> Json:
        def decide(change: Change, bearer: Bearer | None) -> None:
            seat = access.member(change.table, bearer)
            self._require_room(change.table)
            play.chat(change, seat, text)

        return self._request(game_id, token, "chat", retry, decide)

    def undo(
        self,
        game_id: str,
        token: str | None,
        expected_version: int | None = None,
        retry: Idempotency | None = None,
    ) -> Json:
        def decide(change: Change, bearer: Bearer | None) -> None:
            seat = access.player(change.table, bearer)
            seating.require_own_play(change.table, seat)
            play.require_current(change.table, seat, expected_version)
            self._require_room(change.table)
            undo.undo(change, seat)

        return self._request(game_id, token, "undo", retry, decide)

    def abandon(self, game_id: str, token: str | None, retry: Idempotency | None = None) -> Json:
        def decide(change: Change, bearer: Bearer | None) -> None:
            play.abandon(change, access.member(change.table, bearer))

        return self._request(game_id, token, "abandon", retry, decide)

    def _request(
        self,
        game_id: str,
        token: str | None,
        route: str,
        retry: Idempotency | None,
        decide: Callable[[Change, Bearer | None], None],
    ) -> Json:
        """A change by a token's bearer. The reply is the new view plus the `events` caused."""
        bearer = self.bearer(game_id, token)
        receipt = retry.receipt(route, token) if retry else b""
        table, entries = self._change(game_id, receipt, lambda change: decide(change, bearer))
        viewer = bearer.seat if bearer else None
        reply = table_to_json(game_id, table, viewer)
        reply["events"] = events_to_json(entries, viewer)
        return reply

    def _change(
        self, game_id: str, receipt: bytes, decide: Callable[[Change], None], wake: bool = True
    ) -> Applied:
        def decide_or_conflict(change: Change) -> None:
            try:
                decide(change)
            except Refusal as refusal:
                raise conflict(refusal, change.before) from None

        return self._tables.change(game_id, receipt, decide_or_conflict, wake)

    def _require_room(self, table: Table) -> None:
        if table.version >= self._max_events:
            raise Refusal("too_many_events", count=self._max_events)


def require_version(table: Table, name: str, version: int, least: int) -> None:
    if not least <= version <= table.version:
        detail = f"{name} is {version}, and this game's versions run from 1 to {table.version}"
        raise Unprocessable("no_such_version", detail, version=table.version)
