"""Whether an ACL user may do all that the service will.

It is asked at start, since a script that is refused midway stays half done.
"""

import json
from typing import Any

from redis import Redis

from fourcures_storage.keys import Keys

from .errors import LaunchError

# Redis judges each without running it.
_REFUSED = """
for _, command in ipairs(cjson.decode(ARGV[1])) do
  if not redis.acl_check_cmd(unpack(command)) then return command end
end
"""
_ON_THE_STORE = """
    GET K; GETRANGE K 0 0; SET K 0; SETNX K 0; DEL K; EXISTS K; TYPE K; SCAN 0; EVALSHA 0 1 K;
    XADD K * 0 0; XLEN K; XRANGE K - +; XREVRANGE K + -; HGET K 0; HSET K 0 0; LPUSH K 0;
    LPOP K; LSET K 0 0; LRANGE K 0 0; ZADD K 0 0; ZREM K 0; ZSCORE K 0; ZCARD K;
    ZRANGEBYSCORE K 0 0; ZREVRANGEBYLEX K + -
"""
_ON_THE_QUEUE = """
    SET K 0; DEL K; EXPIRE K 0; HSET K 0 0; RPUSH K 0; BLPOP K 0; SADD K 0; ZADD K 0 0;
    EVALSHA 0 1 K; MULTI; EXEC; TIME
"""


def require_store_rights(server: Redis, keys: Keys, flag: str) -> None:
    talk = [["PUBLISH", keys.appended, ""], ["SUBSCRIBE", keys.appended]]
    _require(server, keys, flag, _commands(_ON_THE_STORE, keys.secret) + talk)


def require_queue_rights(server: Redis, keys: Keys, flag: str) -> None:
    places = (keys.scratch("timers"), "rq:queues")
    _require(server, keys, flag, [c for key in places for c in _commands(_ON_THE_QUEUE, key)])


def _commands(listed: str, key: str) -> list[list[str]]:
    return [[key if word == "K" else word for word in each.split()] for each in listed.split(";")]


def _require(server: Any, keys: Keys, flag: str, commands: list[list[str]]) -> None:
    if refused := server.eval(_REFUSED, 0, json.dumps(commands)):
        raise LaunchError(
            f"the Redis user of {flag} may not `{b' '.join(refused[:2]).decode()}`. Give it "
            f"`~{keys.prefix}:* ~rq:* &{keys.prefix}:* +@all -@dangerous +info +config|get`."
        )
