"""Idempotency. A request's receipt is stored with its events, so it lasts as long as they do."""

from hashlib import sha256
from typing import NamedTuple

import orjson

_KEY_BYTES, _BODY_BYTES = 8, 4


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


def key_of(receipt: bytes) -> bytes:
    return receipt[:_KEY_BYTES]
