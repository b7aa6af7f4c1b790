"""Making the moves that a game is due: its bots', and those of seats that are late."""

import logging
import time
from contextlib import suppress

from fourcures_bots.bot import without_says
from fourcures_bots.decision import BotFault, ask, safe_move
from fourcures_bots.errors import BotLoadError
from fourcures_engine.core import commands
from fourcures_engine.core.chance import bot_seed
from fourcures_engine.core.pieces import WINDOWS
from fourcures_engine.core.view import View, view
from fourcures_service.errors import Conflict, NotFound
from fourcures_service.table.clock import DueMove, is_attended, next_due_move
from fourcures_service.table.entrant_seats import entrant_of
from fourcures_service.table.state import Table
from fourcures_service.table.talk import bots_that_may_show
from fourcures_service.wiring import Service
from fourcures_storage.clock import now
from fourcures_storage.connection import STORE_ERRORS

from .advice import Answer, ask_why
from .bot_cache import BotCache
from .sweeper import LEASE_MS

STAND_IN = "heuristic"
"""Moves for a late seat: it is always ready, and a late move should not be later still."""
MOST_ATTEMPTS = 3
_SLICE_SECONDS = 0.25
_WHILE_LOADING_MS = 200
_ATTEMPTS_KEPT_SECONDS = 600
_log = logging.getLogger(__name__)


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
            if (shown := self._show_hands(game_id, table)) is None:
                self._service.queues.wake(game_id, now() + _WHILE_LOADING_MS, is_attended(table))
                return
            if shown is not table:
                table = shown
                continue
            if due.at > now() or time.monotonic() > slice_ends:
                self._service.queues.wake(game_id, due.at, is_attended(table))
                return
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
                    game_id, due.seat, answer.command, table.version, due.bot is None, answer.reason
                )
            except Conflict:
                return  # Whoever was quicker has also seen to the next move.
            choose = self._move

    def _outages(self) -> list[tuple[int, int]]:
        try:
            return self._service.uptime.note()
        except STORE_ERRORS:
            return []  # Its part of a cluster may be away, while this game's is not.

    def _show_hands(self, game_id: str, table: Table) -> Table | None:
        """Among bots alone, only a loaded bot can tell whether it shows. None while one loads."""
        for seat in bots_that_may_show(table):
            name = table.seats[seat].bot
            if name and not entrant_of(name):
                with suppress(BotLoadError):
                    if (bot := self._bots.get(name)) is None:
                        return None
                    if getattr(bot, "shows_hand", False):
                        table = self._service.play.show_hand_for(game_id, seat)
        return table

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
            seen = _view_of(table, due.seat)
            return _safe(game_id, due, seen, f"gave no move in {MOST_ATTEMPTS} attempts")
        answer = self._move(game_id, table, due)
        # The bot came back or was not asked, so whatever fails after this is not its doing.
        if answer is not None:
            redis.delete(key)
        elif is_new:
            redis.srem(key, attempt)
        return answer

    def _move(self, game_id: str, table: Table, due: DueMove) -> Answer | None:
        """None while the bot is loading."""
        seen = _view_of(table, due.seat)
        if due.bot is None and seen.phase in WINDOWS:
            return Answer(commands.Pass())
        if due.bot is None and seen.phase == "consent":
            return Answer(commands.Decline())
        try:
            bot = self._bots.get(due.bot or STAND_IN)
            if bot is None:
                return None
            seed = bot_seed(table.options.seed, due.seat, table.moves)
            if due.bot is None:
                return Answer(ask(bot, without_says(seen), seed))
            if seen.options.talk == "none":
                return Answer(ask(bot, seen, seed))
            return ask_why(bot, seen, seed)
        except BotFault as fault:
            return _safe(game_id, due, seen, fault.reason, fault.details)
        except BotLoadError:
            return _safe(game_id, due, seen, "cannot be loaded")


def _view_of(table: Table, seat: int) -> View:
    assert table.game is not None
    return view(table.game, seat)


def _safe(game_id: str, due: DueMove, seen: View, reason: str, details: str = "") -> Answer:
    move = safe_move(seen)
    facts = {"game": game_id, "seat": due.seat, "details": details}
    _log.warning("the bot %s %s; playing %s", due.bot or STAND_IN, reason, move.type, extra=facts)
    return Answer(move)
