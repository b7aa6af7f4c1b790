"""Every key of a service, or an error. SCAN alone misses what moves between servers meanwhile."""

from fnmatch import fnmatchcase
from typing import Any

from redis.exceptions import RedisError

from .connection import as_cluster
from .keys import SHARDS, Keys

_MOST_PASSES = 20


def every_key(redis: Any, keys: Keys, pattern: str) -> set[str]:
    """Of the shards' keys that match, at least those that are there throughout."""
    if cluster := as_cluster(redis):
        return {key for key in _on_cluster(cluster, keys) if fnmatchcase(key, pattern)}
    run = redis.info("server").get("run_id")
    found = {key.decode() for key in redis.scan_iter(pattern, count=1000)}
    if redis.info("server").get("run_id") != run:
        raise RedisError("The server was replaced while its keys were listed.")
    return found


def _on_cluster(cluster: Any, keys: Keys) -> set[str]:
    """A key moves at most once while its slot keeps its owner, so one of two passes sees it."""
    slots = [cluster.keyslot(keys.in_shard(shard, "")) for shard in range(SHARDS)]
    found: set[str] = set()
    owners: list[list[str]] = []
    for _ in range(_MOST_PASSES):
        primaries = _primaries(cluster)
        owners.append([cluster.nodes_manager.get_node_from_slot(slot).name for slot in slots])
        if owners[-3:] == [owners[-1]] * 3:
            return found
        for server in map(cluster.get_redis_connection, primaries):
            for slot in slots:
                names = server.execute_command("CLUSTER", "GETKEYSINSLOT", slot, 2**31 - 1)
                found.update(name.decode(errors="replace") for name in names)
    raise RedisError("The cluster's shards kept moving while their keys were listed.")


def _primaries(cluster: Any) -> list[Any]:
    """With those that have no slot yet, which may be taking keys in."""
    newcomers = [
        address
        for address, node in cluster.cluster_nodes().items()
        if "master" in node["flags"] and not node["slots"] and "noaddr" not in node["flags"]
        # One that was failed over looks the same, and has no key to give.
        if "fail" not in node["flags"].split(",")
    ]
    cluster.nodes_manager.initialize()
    return [*cluster.get_primaries(), *(cluster.get_node(node_name=name) for name in newcomers)]
