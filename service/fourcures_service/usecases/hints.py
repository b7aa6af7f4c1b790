"""What the strongest bot would do from a seat's view. A worker thinks; the API only waits."""

import secrets
import time
from typing import Any

import orjson

from fourcures_engine.core.refusals import Refusal
from fourcures_storage.keys import Keys

from ..errors import Unavailable
from ..queues import Queues
from ..store.receipts import Idempotency
from ..store.tables import Tables
from ..table.wire import Json
from . import access
from .changes import conflict
from .views import Views

WAIT_SECONDS = 15
_KEPT_SECONDS = 3600


class Hints:
    def __init__(self, views: Views, tables: Tables, queues: Queues, keys: Keys) -> None:
        self._views, self._tables, self._queues, self._keys = views, tables, queues, keys

    def ask(self, game_id: str, token: str | None, retry: Idempotency | None = None) -> Json:
        """`{version, bot, command, reason, win_chance, plan}`. It changes nothing in the game."""
        table = self._tables.load(game_id)
        seat = access.player(table, self._views.bearer(game_id, token))
        redis = self._queues.redis
        kept = retry and self._keys.scratch(f"hint:{retry.receipt('hints', token).hex()}")
        answer: Any = kept and redis.get(kept)
        if not answer:
            game = table.live_game
            if game is None or seat not in game.waiting_for:
                raise conflict(Refusal("no_decision"), table)
            answer = self._from_a_worker(game_id, seat, table.version)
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

    def _from_a_worker(self, game_id: str, seat: int, version: int) -> bytes:
        mailbox = self._keys.scratch(f"mailbox:{secrets.token_hex(12)}")
        give_up = time.monotonic() + WAIT_SECONDS
        job = ("fourcures_workers.jobs.give_hint", game_id, seat, version, mailbox)
        self._queues.enqueue_live(*job, at_front=True)
        while time.monotonic() < give_up:
            mail: Any = self._queues.redis.blpop([mailbox], timeout=1)
            if mail and mail[1]:
                return bytes(mail[1])
            if mail:
                time.sleep(0.5)
                self._queues.enqueue_live(*job, at_front=True)
        raise Unavailable(
            "hint_not_ready", "no worker has the bot ready yet; it may be compiling, so ask again"
        )
