"""Ids and tokens, derived from the server's secret so that none has to be stored."""

import base64
import hmac
import re
import secrets
from functools import lru_cache
from typing import NamedTuple

from redis import Redis

from fourcures_storage.connection import STORE_ERRORS, as_cluster
from fourcures_storage.keys import Keys

from .errors import Unauthorized

_TOKEN = re.compile(r"(host|seat(\d)-(\d{1,15}))_([a-z2-7]{32})", re.ASCII)


class Bearer(NamedTuple):
    """Whom a genuine token was given to."""

    seat: int | None
    """None for the host."""
    tenure: int = 0
    """Which of the seat's successive occupants; opening a seat revokes the earlier ones."""


HOST = Bearer(None)


@lru_cache(maxsize=8192)
def _signature(secret: bytes, text: str) -> str:
    digest = hmac.digest(secret, text.encode(), "sha256")
    return base64.b32encode(digest[:20]).decode().lower()


class Tokens:
    def __init__(self, redis: Redis, keys: Keys) -> None:
        self._redis, self._keys = redis, keys
        self._secret = b""

    def new_id(self, retry_scope: str | None) -> str:
        """An unguessable id: the same one again for the same idempotency key."""
        self.refresh()
        return self.sign("id", retry_scope or secrets.token_hex(16))[:24]

    def refresh(self) -> None:
        """So that nothing is made under a secret that the store no longer holds."""
        try:
            self._read_secret()
        except STORE_ERRORS:
            # On a cluster the game's own server may be there, though the secret's is not.
            if not (self._secret and as_cluster(self._redis)):
                raise

    def learn_secret(self) -> None:
        """Reads it ahead of need, if there is one, so that tokens work while its server is away."""
        if not self._secret and isinstance(secret := self._redis.get(self._keys.secret), bytes):
            self._secret = secret

    def issue(self, owner_id: str, bearer: Bearer) -> str:
        role = "host" if bearer.seat is None else f"seat{bearer.seat}-{bearer.tenure}"
        return f"{role}_{self.sign(role, owner_id)}"

    def read(self, owner_id: str, token: str) -> Bearer:
        """Whom this token of this game or tournament stands for. Raises `Unauthorized`."""
        if match := _TOKEN.fullmatch(token):
            role, seat, tenure, signature = match.groups()
            if self.has_signed(role, owner_id, signature):
                return HOST if seat is None else Bearer(int(seat), int(tenure))
        raise Unauthorized(
            "bad_token",
            "this token was not issued here; send the one that you got on creating or joining",
        )

    def has_signed(self, purpose: str, text: str, signature: str) -> bool:
        def matches() -> bool:
            return hmac.compare_digest(signature.encode(), self.sign(purpose, text).encode())

        return matches() or (self._read_secret() and matches())

    def sign(self, purpose: str, text: str) -> str:
        if not self._secret:
            self._read_secret()
        return _signature(self._secret, f"{purpose}|{text}")

    def _read_secret(self) -> bool:
        """Loads the secret, making it on first use. Tells whether it changed, as on a restore."""
        known = self._secret
        while not isinstance(secret := self._redis.get(self._keys.secret), bytes):
            self._redis.set(self._keys.secret, known or secrets.token_hex(32), nx=True)
        self._secret = secret
        return secret != known
