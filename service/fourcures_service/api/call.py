"""One request, as a route sees it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

from fourcures_engine.core.refusals import Malformed, coded

from .. import metrics
from ..errors import Unauthorized, Unprocessable
from ..limits.clients import is_direct_and_local
from ..limits.guard import Guard, Refund
from ..live.hub import Hub
from ..live.watcher import Watcher
from ..store.receipts import Idempotency
from ..wiring import Service
from .gateway import CLIENT, OPERATION
from .parsing import Environ

LONGEST_KEY = 255
_UUID = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.ASCII | re.IGNORECASE)


@dataclass(frozen=True)
class Backend:
    """What one API process keeps between requests."""

    service: Service
    guard: Guard
    hub: Hub


class Call:
    query: Mapping[str, Any] = {}
    """The query parameters that were given, loaded."""
    json: Any = None
    """The body as it was sent, parsed."""
    body: Any = None
    """The body as its schema loaded it."""
    retry: Idempotency | None = None
    """A POST's `Idempotency-Key`, if there is one, with the body."""
    refund: Refund | None = None
    """Gives back what was counted against the client, should the request fail."""

    def __init__(self, backend: Backend, environ: Environ, path: Mapping[str, Any]) -> None:
        self.service, self.guard, self.hub = backend.service, backend.guard, backend.hub
        self.environ, self.path = environ, path
        self.client: str = environ[CLIENT]

    @property
    def id(self) -> str:
        """The game or tournament in the path."""
        return str(self.path["id"])

    @property
    def root(self) -> str:
        """What goes before a route, in a link or a `Location`."""
        return self.service.settings.root_path

    @property
    def token(self) -> str | None:
        header: str | None = self.environ.get("HTTP_AUTHORIZATION")
        if header is None:
            return None
        scheme, _, token = header.strip().partition(" ")
        if scheme.lower() != "bearer" or not token:
            raise Unauthorized("bad_token", "send a token as `Authorization: Bearer TOKEN`")
        return token.strip()

    def read_retry(self) -> Idempotency | None:
        header: str | None = self.environ.get("HTTP_IDEMPOTENCY_KEY")
        if header is None:
            return None
        if not 1 <= len(header) <= LONGEST_KEY:
            detail = f"an Idempotency-Key has 1 to {LONGEST_KEY} characters, not {len(header)}"
            raise Unprocessable("bad_idempotency_key", detail)
        # The header's draft standard puts the key in quotes, and most clients do not.
        key = header.strip('"')
        if "HTTP_AUTHORIZATION" not in self.environ and not _UUID.fullmatch(key):
            detail = "without a token the Idempotency-Key guards the reply; use a random UUID"
            raise Unprocessable("bad_idempotency_key", detail)
        return Idempotency(key, self.json)

    def require_games(self) -> None:
        """Refuses a client that lacks the operator's key, where games need it."""
        self.guard.require_games(self.token)

    def require_tournaments(self) -> None:
        self.guard.require_tournaments(is_direct_and_local(self.environ), self.token)

    def admit_game(self) -> None:
        """Refuses unless this client may create one more game."""
        self.refund = self.guard.admit_game(self.client, self.token, self._attempt())

    def admit_rematch(self) -> None:
        """It counts as a game, but needs no key: the game before it was allowed."""
        self.refund = self.guard.count_game(self.client, self._attempt())

    def admit_tournament(self) -> None:
        self.refund = self.guard.admit_tournament(self.client, self.token, self._attempt())

    def admit_hint(self) -> None:
        self.refund = self.guard.admit_hint(self.client, self._attempt())

    def admit_picture(self) -> None:
        self.refund = self.guard.admit_picture(self.client)

    def require_wait(self, seconds: float) -> None:
        if seconds > (longest := self.service.settings.max_wait_seconds):
            cause = f"expected seconds, a number from 0 to {longest}, not {seconds}"
            raise Malformed([("wait", cause)])

    @contextmanager
    def long_poll(
        self, operation: str, watched: str | set[str], seconds: float
    ) -> Iterator[Watcher]:
        """Holds one of the client's places for streams, and is timed as another operation."""
        self.environ[OPERATION] = operation
        ids = {watched} if isinstance(watched, str) else watched
        with (
            closing(self.guard.admit_stream(self.client, int(seconds) + 5)),
            metrics.open_polls.track_inprogress(),
            closing(self.hub.watch(ids, self.environ)) as watcher,
        ):
            yield watcher

    def _attempt(self) -> str | None:
        retry = self.retry
        return retry.receipt(self.environ["PATH_INFO"], self.token).hex() if retry else None


def require_short(path: str, text: str | None, longest: int) -> None:
    if text and len(text) > longest:
        cause = f"expected 1 to {longest} characters, not {len(text)}"
        limits = {"count": len(text), "least": 1, "most": longest}
        raise Malformed([(path, coded(cause, "wrong_length", **limits))])
