"""Ringing the timers, and re-enqueueing the games whose jobs were lost."""

from fourcures_service.queues import Lane
from fourcures_service.store.projections.due import overdue, settled
from fourcures_service.wiring import Service
from fourcures_storage.clock import now
from fourcures_storage.scripts import Script
from fourcures_table.clock import due_at

LEASE_MS = 3000
"""How long a due game may go without a move before its job counts as lost."""
TICK_SECONDS = 0.05
_SWEEP_MS = 1000

_TAKE_RINGING = Script("""
local games = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, 100)
if #games > 0 then redis.call('ZREM', KEYS[1], unpack(games)) end
return games
""")


class Sweeper:
    """Every worker runs one; they take turns."""

    def __init__(self, service: Service) -> None:
        self._service, self._redis = service, service.queue_redis
        self._next_sweep = 0

    def tick(self) -> None:
        self.ring_timers()
        if now() >= self._next_sweep:
            self._next_sweep = now() + _SWEEP_MS // 2
            if self._service.servers.takes_turn("sweeping", _SWEEP_MS):
                self.sweep()

    def ring_timers(self) -> None:
        for lane in self._service.queues.lanes:
            ringing = _TAKE_RINGING.run(self._redis, [lane.timers], [now()])
            jobs = [timer.decode().partition(" ")[::2] for timer in ringing]
            # A game's last timer outlives it, and a look would fold the whole game.
            games, service = [game_id for game_id, _ in jobs], self._service
            over = settled(service.redis, service.keys, games, lane.attended)
            lane.add([job for job in jobs if job[0] not in over])

    def sweep(self) -> None:
        for lane in self._service.queues.lanes:
            self._sweep(lane)

    def _sweep(self, lane: Lane) -> None:
        redis, keys = self._service.redis, self._service.keys
        lost_by = now() - LEASE_MS
        self._redis.zremrangebyscore(lane.leases, "-inf", lost_by)
        late = [game_id for _, game_id in overdue(redis, keys, lost_by, attended=lane.attended)]
        lost = [
            game_id
            for game_id in lane.line.absent(late)
            if self._redis.zadd(lane.leases, {game_id: now()}, nx=True)
        ]
        lane.line.join([(game_id, "") for game_id in lost])
        lane.call_workers(lane.line.length() - lane.queue.count)
        # An entry may also be left from a game whose stream was deleted or rolled back.
        for game_id, table in self._service.tables.find_many(lost).items():
            if table is None or (due_at(table) or now()) > lost_by:
                self._service.tables.project(game_id)
