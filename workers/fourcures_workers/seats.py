"""Making the moves that a game is due: its bots', and those of seats that are late."""

import time

from fourcures_service.errors import Conflict, NotFound
from fourcures_service.wiring import Service
from fourcures_storage.clock import now
from fourcures_storage.connection import STORE_ERRORS
from fourcures_table.clock import DueMove, is_attended, next_due_move
from fourcures_table.entrant_seats import awaited
from fourcures_table.state import Table

from .answers import Answer, answer_for, safe_answer
from .bot_cache import BotCache
from .sweeper import LEASE_MS

MOST_ATTEMPTS = 3
_SLICE_SECONDS = 0.25
_WHILE_LOADING_MS = 200
_ATTEMPTS_KEPT_SECONDS = 600


class Seats:
    def __init__(self, service: Service, bots: BotCache) -> None:
        self._service, self._bots = service, bots

    def look_at(self, game_id: str) -> None:
        """Plays on while moves are due, then leaves the game for the others in the queue."""
        try:
            table = self._service.tables.load(game_id)
        except NotFound:
            return
        slice_ends = time.monotonic() + _SLICE_SECONDS
        # A move that kills this worker is the first of the job that the sweeper sends next.
        choose = self._counted_move
        while due := next_due_move(table):
            if due.at > now() or time.monotonic() > slice_ends:
                self._service.queues.wake(game_id, due.at, is_attended(table))
                return
            if due.bot and (decision := awaited(table)):
                if later := self._service.lateness.wait_longer(table, decision):
                    self._service.queues.wake(game_id, later, is_attended(table))
                    return
                table = self._service.lateness.run_out(game_id, decision, table.version)
                continue
            if due.bot is None and due.seat not in table.absent:
                seen = table.version
                table = self._service.play.give_time_back(game_id, self._outages())
                if table.version != seen:
                    continue
            answer = choose(game_id, table, due)
            if answer is None:
                self._service.queues.wake(game_id, now() + _WHILE_LOADING_MS, is_attended(table))
                return
            try:
                table = self._service.play.play_for(
                    game_id, due.seat, answer.command, table.version, answer.stand_in, answer.reason
                )
            except Conflict:
                return  # Whoever was quicker has also seen to the next move.
            choose = self._move
        if table.fixture and table.is_over:
            self._service.results.store(game_id, table.fixture)

    def _outages(self) -> list[tuple[int, int]]:
        try:
            return self._service.uptime.note()
        except STORE_ERRORS:
            return []  # Its part of a cluster may be away, while this game's is not.

    def _counted_move(self, game_id: str, table: Table, due: DueMove) -> Answer | None:
        """Notes the attempt first, since a bot that kills its worker cannot say so afterwards."""
        redis = self._service.queue_redis
        key = self._service.keys.scratch(f"attempts:{game_id}:{table.moves}")
        # Jobs that merely overlap are one attempt; the sweeper's are a lease apart.
        attempt = now() // LEASE_MS
        noting = redis.pipeline()
        noting.sadd(key, attempt)
        noting.expire(key, _ATTEMPTS_KEPT_SECONDS)
        noting.scard(key)
        is_new, _, attempts = noting.execute()
        if attempts > MOST_ATTEMPTS:
            return safe_answer(game_id, table, due, f"gave no move in {MOST_ATTEMPTS} attempts")
        answer = self._move(game_id, table, due)
        # The bot came back or was not asked, so whatever fails after this is not its doing.
        if answer is not None:
            redis.delete(key)
        elif is_new:
            redis.srem(key, attempt)
        return answer

    def _move(self, game_id: str, table: Table, due: DueMove) -> Answer | None:
        return answer_for(self._bots, game_id, table, due)
