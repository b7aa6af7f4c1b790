"""Idempotency. A request's receipt is stored with its events, so it lasts as long as they do."""

from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple, TypeVar

import orjson

from ..errors import Unprocessable

Thing = TypeVar("Thing")
_KEY_BYTES, _BODY_BYTES, _VERSION_BYTES = 8, 4, 4


class Idempotency(NamedTuple):
    """A request's `Idempotency-Key` and its body, as parsed JSON."""

    key: str
    body: object

    def scope(self, route: str, token: str | None) -> str:
        return orjson.dumps([route, token, self.key]).decode()

    def receipt(self, route: str, token: str | None) -> bytes:
        body = orjson.dumps(self.body, option=orjson.OPT_SORT_KEYS)
        key = self.scope(route, token).encode()
        # The key salts the body, which may hold a seed.
        return sha256(key).digest()[:_KEY_BYTES] + sha256(key + body).digest()[:_BODY_BYTES]


def key_reused() -> Unprocessable:
    detail = "this Idempotency-Key was used with another body; a new request needs a new key"
    return Unprocessable("idempotency_key_reused", detail)


def made_before(receipt: str, made: Iterable[tuple[str, Thing]]) -> Thing | None:
    """What this request made at an earlier attempt, among things with their receipts in hex."""
    for earlier, thing in made if receipt else ():
        if earlier[: 2 * _KEY_BYTES] == receipt[: 2 * _KEY_BYTES]:
            if earlier != receipt:
                raise key_reused()
            return thing
    return None


def with_key(key_index: bytes, receipt: bytes, version: int) -> bytes:
    """A game's index with one more key. It is packed, since a dict would outweigh the game."""
    return (
        key_index + receipt[:_KEY_BYTES] + version.to_bytes(_VERSION_BYTES)
        if receipt
        else key_index
    )


def version_reached(key_index: bytes, receipt: bytes) -> int | None:
    """The version that the first request with this receipt's key led to, if there was one."""
    key = receipt[:_KEY_BYTES]
    start = key_index.find(key) if key else -1
    while start > 0 and start % (_KEY_BYTES + _VERSION_BYTES):
        start = key_index.find(key, start + 1)
    return None if start < 0 else int.from_bytes(key_index[start + _KEY_BYTES :][:_VERSION_BYTES])
