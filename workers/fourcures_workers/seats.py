"""Making the moves that a game is due: its bots', and those of seats that are late."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from fourcures_engine.core.events import Event
from fourcures_engine.core.view import View
from fourcures_service.errors import Conflict, NotFound
from fourcures_service.wiring import Service
from fourcures_storage.clock import now
from fourcures_table.answers import Answer
from fourcures_table.change import Change
from fourcures_table.clock import DueMove, is_attended, next_due_move
from fourcures_table.entrant_seats import awaited
from fourcures_table.events import ClockRanOut
from fourcures_table.loop import play_on
from fourcures_table.play import require_current

from . import answers
from .bot_cache import BotCache
from .sweeper import LEASE_MS

MOST_ATTEMPTS = 3
_SLICE_SECONDS = 0.25
_WHILE_LOADING_MS = 200
_ATTEMPTS_KEPT_SECONDS = 600


def look_at(service: Service, bots: BotCache, game_id: str) -> None:
    """Plays on while moves are due, then leaves the game for the others in the queue."""
    # After a conflict, whoever was quicker has also seen to the next move.
    with suppress(NotFound, Conflict):
        venue = StoredTable(service, bots, game_id)
        deque(play_on(venue, venue.ask, venue.instead), maxlen=0)
        if venue.table.fixture and venue.table.is_over:
            service.results.store(game_id, venue.table.fixture)


class StoredTable:
    """A game in the store, for one slice of a worker's time."""

    _due: DueMove

    def __init__(self, service: Service, bots: BotCache, game_id: str) -> None:
        self._service, self._bots, self._id = service, bots, game_id
        self.table = service.tables.load(game_id)
        self._slice_ends = time.monotonic() + _SLICE_SECONDS
        self._is_safe_move = False
        self._is_first, self._stand_in = True, answers.ALWAYS_READY

    def due(self) -> int | None:
        while due := next_due_move(self.table):
            seen = self.table.version
            if due.at > now() or time.monotonic() > self._slice_ends:
                self._look_again(due.at)
                return None
            if due.bot and (decision := awaited(self.table)):
                if later := self._service.lateness.wait_longer(self.table, decision):
                    self._look_again(later)
                    return None
                self.table = self._service.lateness.run_out(self._id, decision, seen)
                continue
            if due.bot is None and due.seat not in self.table.absent:
                serving = self._service.uptime.read()
                if later := serving.next_look(due.at):
                    self._look_again(later)
                    return None
                self.table = self._service.play.give_time_back(self._id, serving.outages)
            if self.table.version == seen:
                self._due = due
                return due.seat
        return None

    def ask(self, view: View, rng_seed: int) -> Answer | None:
        # A move that kills this worker is the first of the job that the sweeper sends next.
        choose, self._is_first = self._counted if self._is_first else self._answer, False
        if (answer := choose(view, rng_seed)) is None:
            self._look_again(now() + _WHILE_LOADING_MS)
        self._is_safe_move = isinstance(answer, answers.SafeAnswer)
        return answer

    def instead(self, view: View, fault: str) -> Answer:
        self._is_safe_move = True
        return answers.safe(self._id, self._due.bot, view, fault)

    def apply(self, decide: Callable[[Change], object]) -> list[Event]:
        seat, seen = self._due.seat, self.table.version

        def decide_if_current(change: Change) -> None:
            require_current(change.table, seat, seen)
            if self._due.bot is None:
                change.emit(ClockRanOut(seat, self._stand_in))
            elif self._is_safe_move and change.table.fixture:  # Its results will tell of it.
                change.emit(ClockRanOut(seat, "safe move"))
            decide(change)

        self.table, entries = self._service.play.for_worker(self._id, decide_if_current)
        self._is_safe_move = False
        return [entry.event for entry in entries]

    def _look_again(self, at: int) -> None:
        self._service.queues.wake(self._id, at, is_attended(self.table))

    def _counted(self, view: View, rng_seed: int) -> Answer | None:
        """Notes the attempt first, since a bot that kills its worker cannot say so afterwards."""
        redis = self._service.queue_redis
        key = self._service.keys.scratch(f"attempts:{self._id}:{self.table.moves}")
        # Jobs that merely overlap are one attempt; the sweeper's are a lease apart.
        attempt = now() // LEASE_MS
        noting = redis.pipeline()
        noting.sadd(key, attempt)
        noting.expire(key, _ATTEMPTS_KEPT_SECONDS)
        noting.scard(key)
        is_new, _, attempts = noting.execute()
        if attempts > MOST_ATTEMPTS:
            return self.instead(view, f"gave no move in {MOST_ATTEMPTS} attempts")
        answer = self._answer(view, rng_seed)
        # The bot came back or was not asked, so whatever fails after this is not its doing.
        if answer is not None:
            redis.delete(key)
        elif is_new:
            redis.srem(key, attempt)
        return answer

    def _answer(self, view: View, rng_seed: int) -> Answer | None:
        if self._due.bot:
            return answers.of_bot(self._bots, self._id, self._due.bot, view, rng_seed)
        self._stand_in, answer = answers.of_stand_in(self._bots, self._id, view, rng_seed)
        return answer
