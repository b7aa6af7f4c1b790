"""Where games come from and how they leave: new ones, records and forks."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import orjson

from fourcures_engine.core.commands import Say
from fourcures_engine.core.options import Options, SeatChoice
from fourcures_engine.core.refusals import Malformed, Refusal
from fourcures_engine.play.record import Record
from fourcures_engine.wire.records import record_to_json
from fourcures_table import play, records
from fourcures_table.change import Change
from fourcures_table.wire import Json, table_to_json

from ..errors import TooLarge
from ..store.receipts import Idempotency
from ..store.tables import Tables
from ..tokens import HOST, Tokens
from . import named_bots
from .changes import conflict

MOST_SIGNALS = 600
"""In a record that becomes a game. They are free moves, so no rule bounds them."""


@dataclass(frozen=True)
class Fork:
    move: int = 0
    """How many of the record's moves are kept."""
    seats: tuple[SeatChoice, ...] | None = None
    """Bots and names; by default the same bots, or if that leaves no seat open, none."""
    move_seconds: float | None = None
    bot_seconds: float = 0
    listed: bool = False
    reshuffle: bool = False


class GameCreation:
    """Each way to make a game replies with the spectator's view plus `host_token`.

    `token` is whatever the request carried, such as the operator's key: it only scopes `retry`.
    """

    def __init__(
        self, tables: Tables, tokens: Tokens, most_record_bytes: int, hiding: named_bots.Hiding
    ) -> None:
        self._tables, self._tokens, self._most_bytes = tables, tokens, most_record_bytes
        self._hiding = hiding

    def create(
        self, options: Options, token: str | None = None, retry: Idempotency | None = None
    ) -> Json:
        def begin(now: int) -> Change:
            _require_offered(options.seats, options, dealt=False)
            return play.create(options, now, self._hiding(options.seats))

        return self._store("games", token, retry, begin)

    def import_record(
        self, record: Record, token: str | None = None, retry: Idempotency | None = None
    ) -> Json:
        return self._store("records", token, retry, lambda now: records.imported(record, now))

    def fork(
        self, game_id: str, fork: Fork, token: str | None = None, retry: Idempotency | None = None
    ) -> Json:
        def begin(now: int) -> Change:
            record = self._record(game_id)
            if fork.move > len(record.moves):
                raise Malformed([("move", f"this game has only {len(record.moves)} moves")])
            options = replace(
                record.options,
                move_seconds=fork.move_seconds,
                bot_seconds=fork.bot_seconds,
                listed=fork.listed,
            )
            seats = _seats_of_fork(options, fork.seats)
            kept = replace(record.first_moves(fork.move), options=options).with_seats(seats)
            kept = kept.reshuffled() if fork.reshuffle else kept
            require_few_signals("move", sum(isinstance(move.command, Say) for move in kept.moves))
            if len(orjson.dumps(record_to_json(kept))) > self._most_bytes:
                detail = f"a fork's record may have {self._most_bytes} bytes; keep fewer moves"
                raise TooLarge("too_large", detail)
            return records.forked(kept, now, self._hiding(seats))

        return self._store(f"forks/{game_id}", token, retry, begin)

    def record(self, game_id: str) -> Json:
        return record_to_json(self._record(game_id))

    def _record(self, game_id: str) -> Record:
        table = self._tables.load(game_id)
        if not (table.is_over or (table.is_manual and table.game)):  # A record holds the seed.
            raise conflict(Refusal("not_over"), table)
        return records.record_of(table, self._tables.without_chat(game_id))

    def _store(
        self,
        route: str,
        token: str | None,
        retry: Idempotency | None,
        begin: Callable[[int], Change],
    ) -> Json:
        game_id = self._tokens.new_id(retry.scope(route, token) if retry else None)
        receipt = retry.receipt(route, token) if retry else b""
        table = self._tables.create(game_id, receipt, begin).table
        return table_to_json(game_id, table, None) | {
            "host_token": self._tokens.issue(game_id, HOST)
        }


def require_few_signals(path: str, signals: int) -> None:
    if signals > MOST_SIGNALS:
        cause = f"a record may hold {MOST_SIGNALS} signals, not {signals}; leave some out"
        raise Malformed([(path, cause)])


def _require_offered(seats: tuple[SeatChoice, ...], options: Options, dealt: bool) -> None:
    for index, seat in enumerate(seats):
        if seat.bot is not None:
            named_bots.require_offered(seat.bot, f"seats[{index}].bot", options.variant)
    named_bots.require_one_side(options, [seat.bot for seat in seats], "seats", dealt)


def _seats_of_fork(
    options: Options, wanted: tuple[SeatChoice, ...] | None
) -> tuple[SeatChoice, ...]:
    original, variant = options.seats, options.variant
    if wanted is None:
        bots = [s.bot if s.bot and named_bots.can_play(s.bot, variant) else None for s in original]
        wanted = tuple(SeatChoice(bot=None if all(bots) else bot) for bot in bots)
    if len(wanted) != len(original):
        raise Malformed([("seats", f"this game has {len(original)} seats, not {len(wanted)}")])
    if any(seat.role for seat in wanted):
        raise Malformed([("seats", "a fork keeps its game's roles; leave them out")])
    _require_offered(wanted, options, dealt=True)
    return tuple(replace(new, role=old.role) for new, old in zip(wanted, original, strict=True))
