"""The two Redis servers of a deployment, and the names of its keys."""

from dataclasses import dataclass, field

from redis import Redis

from .keys import Keys


@dataclass(frozen=True)
class Servers:
    redis: Redis
    """The event store; it may be a cluster."""
    queue_redis: Redis
    queue_url: str = field(repr=False)
    """For RQ's workers, which use connections of their own."""
    keys: Keys

    def takes_turn(self, chore: str, milliseconds: int) -> bool:
        """Of all the workers that ask within so long, one is told yes."""
        return bool(self.queue_redis.set(self.keys.scratch(chore), 1, nx=True, px=milliseconds))
