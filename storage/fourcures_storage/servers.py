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
