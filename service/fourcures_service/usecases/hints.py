"""What the strongest bot would do from a seat's view. A worker thinks; the API only waits."""

import secrets
import time
from typing import Any

import orjson

from fourcures_engine.core.commands import Command
from fourcures_engine.core.refusals import Refusal
from fourcures_engine.play.decide import judge
from fourcures_engine.wire.commands import command_to_json
from fourcures_storage.clock import now
from fourcures_storage.keys import Keys
from fourcures_table import talk
from fourcures_table.state import Table
from fourcures_table.wire import Json

from ..errors import Unavailable
from ..queues import Queues
from ..store.receipts import Idempotency
from ..store.tables import Tables
from . import access
from .changes import Changes, conflict
from .views import Views

WAIT_SECONDS = 15
_KEPT_SECONDS = 3600


class Hints:
    def __init__(
        self, changes: Changes, views: Views, tables: Tables, queues: Queues, keys: Keys
    ) -> None:
        self._changes = changes
        self._views, self._tables, self._queues, self._keys = views, tables, queues, keys

    def ask(
        self,
        game_id: str,
        token: str | None,
        retry: Idempotency | None = None,
        alternatives: int = 0,
        rate: Command | None = None,
    ) -> Json:
        """A bot's advice. The table hears that it was given."""
        table = self._tables.load(game_id)
        seat = access.player(table, self._views.bearer(game_id, token))
        access.require_hints(table)
        redis = self._queues.redis
        kept = retry and self._keys.scratch(f"hint:{retry.receipt('hints', token).hex()}")
        answer: Any = kept and redis.get(kept)
        if not answer:
            self._require_decision(table, seat, rate)
            study = alternatives, rate and command_to_json(rate)
            answer = self._from_a_worker(game_id, seat, table.version, *study)
            self._changes.apply(game_id, b"", lambda change: talk.note_hint(change, seat))
            if kept:
                redis.set(kept, answer, ex=_KEPT_SECONDS)
        hint: Json = orjson.loads(answer)
        return hint

    def answer(self, mailbox: str, hint: Json | None) -> None:
        """A worker's reply; None while the bot is still being compiled."""
        pipeline = self._queues.redis.pipeline()
        pipeline.rpush(mailbox, orjson.dumps(hint) if hint else b"")
        pipeline.expire(mailbox, 2 * WAIT_SECONDS)
        pipeline.execute()

    def _require_decision(self, table: Table, seat: int, rate: Command | None) -> None:
        try:
            game = table.live_game
            if game is None or seat not in game.waiting_for or table.awaits_card:
                raise Refusal("no_decision")
            if rate:
                judge(game, seat, rate)
            self._changes.require_room(table)
        except Refusal as refusal:
            raise conflict(refusal, table) from None

    def _from_a_worker(self, game_id: str, seat: int, version: int, *study: object) -> bytes:
        mailbox = self._keys.scratch(f"mailbox:{secrets.token_hex(12)}")
        give_up = time.monotonic() + WAIT_SECONDS
        job = (now() + 1000 * WAIT_SECONDS, game_id, seat, version, mailbox, *study)
        self._queues.ask_for_hint(*job)
        while time.monotonic() < give_up:
            mail: Any = self._queues.redis.blpop([mailbox], timeout=1)
            if mail and mail[1]:
                return bytes(mail[1])
            if mail:
                time.sleep(0.5)
                self._queues.ask_for_hint(*job)
        raise Unavailable(
            "hint_not_ready", "no worker has the bot ready yet; it may be compiling, so ask again"
        )
