"""The names of the keys. Keys that one script touches share a hash tag, for Redis Cluster."""

from dataclasses import dataclass
from functools import lru_cache
from zlib import crc32

SHARDS = 64


@lru_cache(maxsize=4096)
def shard_of(identifier: str) -> int:
    return crc32(identifier.encode()) % SHARDS


def shard_in(key: str) -> str:
    return key.rpartition("}")[0]


@dataclass(frozen=True)
class Keys:
    prefix: str

    def in_shard(self, shard: int, name: str) -> str:
        return f"{self.prefix}:{{{shard}}}:{name}"

    def beside(self, identifier: str, name: str) -> str:
        """A key in the shard of a game or a tournament."""
        return self.in_shard(shard_of(identifier), name)

    def stream(self, kind: str, identifier: str) -> str:
        """The truth about a game, a tournament or a competition."""
        return self.beside(identifier, f"{kind}:{identifier}")

    def game(self, game_id: str) -> str:
        return f"{self.prefix}:{{{shard_of(game_id)}}}:game:{game_id}"

    def due(self, shard: int, attended: bool = True) -> str:
        """A projection: the games that need a worker, scored by the time from when they do."""
        return self.in_shard(shard, "due" if attended else "due.unattended")

    def entrant_games(self, shard: int, name: str) -> str:
        """A projection: the games in which a remote entrant has a seat."""
        return self.in_shard(shard, f"entrant_games:{name}")

    def lobby(self, shard: int) -> str:
        """A projection: the listed games that are not over, sorted by creation."""
        return self.in_shard(shard, "lobby")

    def every(self, kind: str) -> str:
        """A pattern for SCAN."""
        return f"{self.prefix}:{{*}}:{kind}:*"

    @property
    def secret(self) -> str:
        """The secret behind ids and tokens: truth, like the streams."""
        return f"{self.prefix}:{{secret}}:secret"

    @property
    def appended(self) -> str:
        """The channel on which each append publishes `<game id> <version>`."""
        return f"{self.prefix}:appended"

    def scratch(self, name: str) -> str:
        """A disposable key on the queue's server."""
        return f"{self.prefix}:scratch:{name}"
