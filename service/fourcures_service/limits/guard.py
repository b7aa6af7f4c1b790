"""Admits a client's requests, games, tournaments and streams, or says why not."""

import hmac
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass

from ..errors import Forbidden, TooMany, Unauthorized
from ..settings import Settings
from .clients import is_loopback
from .counters import Bucket, Counters

Refund = Callable[[], object]

_HOUR = 3600
_MOST_CLIENTS = 50_000
_EARNED_BY_A_MOVE = 4


@dataclass(slots=True)
class _Allowance:
    """Requests that this process has drawn from a client's shared bucket and not yet spent."""

    left: int = 0
    refused_until: float = 0


class Place:
    """One of a client's places for streams. It lapses unless renewed."""

    def __init__(self, counters: Counters | None, client: str, most: int) -> None:
        self._counters, self._client, self._most = counters, client, most
        self._holder = secrets.token_hex(8)

    def hold(self, seconds: int) -> bool:
        return not self._counters or self._counters.lease(
            self._client, self._holder, self._most, seconds
        )

    def close(self) -> None:
        if self._counters:
            self._counters.release(self._client, self._holder)


class Guard:
    def __init__(self, settings: Settings, counters: Counters) -> None:
        self._settings = settings
        self._counters = counters if settings.limits else None
        self._requests = Bucket("requests", settings.requests_per_second, settings.request_burst)
        self._games = _hourly("games", settings.games_per_hour)
        self._tournaments = _hourly("tournaments", settings.tournaments_per_hour)
        self._hints = _minutely("hints", settings.hints_per_minute)
        self._pictures = _minutely("pictures", settings.pictures_per_minute)
        # Drawing a hundredth of the burst at a time keeps Redis off nearly every request's path.
        self._draw = max(1, settings.request_burst // 100)
        self._allowances: dict[str, _Allowance] = {}

    def admit_request(self, client: str) -> None:
        if not self._counters:
            return
        if (allowance := self._allowances.get(client)) is None:
            if len(self._allowances) >= _MOST_CLIENTS:
                self._allowances.clear()
            allowance = self._allowances[client] = _Allowance()
        if allowance.left <= 0:
            if time.monotonic() >= allowance.refused_until:
                grant = self._counters.take(self._requests, client, self._draw)
                allowance.left += grant.count
                allowance.refused_until = time.monotonic() + grant.wait_seconds
            if allowance.left <= 0:
                rate = self._settings.requests_per_second
                detail = f"a client may send {rate} requests a second; slow down, or use a stream"
                raise TooMany("too_fast", detail, allowance.refused_until - time.monotonic())
        allowance.left -= 1

    def reward_move(self, client: str) -> None:
        """A move pays for itself and for the reads around it, so no play is ever too fast."""
        if allowance := self._allowances.get(client):
            allowance.left = min(allowance.left + _EARNED_BY_A_MOVE, self._requests.burst)

    def admit_game(self, client: str, token: str | None, attempt: str | None) -> Refund | None:
        self.require_games(token)
        return None if self.is_operator(token) else self.count_game(client, attempt)

    def count_game(self, client: str, attempt: str | None) -> Refund | None:
        return self._count(self._games, client, attempt, "create {} games an hour")

    def require_games(self, token: str | None) -> None:
        """Refuses a client that may not create one."""
        guarded = self._settings.operator_key and not self._settings.public_games
        if guarded and not self.is_operator(token):
            raise _key_needed("games")

    def admit_tournament(
        self, client: str, token: str | None, attempt: str | None
    ) -> Refund | None:
        if self.is_operator(token):
            return None
        return self._count(self._tournaments, client, attempt, "start {} tournaments an hour")

    def require_tournaments(self, is_local: bool, token: str | None) -> None:
        """Refuses a client that may neither start nor cancel one."""
        if self.is_operator(token):
            return
        if self._settings.operator_key:
            raise _key_needed("tournaments")
        if not (is_loopback(self._settings.host) and is_local):
            detail = (
                "until FOURCURES_OPERATOR_KEY is set, tournaments need a service on loopback, "
                "asked directly: not through a proxy, another name or another site's page"
            )
            raise Forbidden("tournaments_off", detail)

    def admit_hint(self, client: str, attempt: str | None) -> Refund | None:
        """A hint takes a worker's time away from the bots of live games."""
        return self._count(self._hints, client, attempt, "ask for {} hints a minute")

    def admit_picture(self, client: str) -> Refund | None:
        return self._count(self._pictures, client, None, "have {} PNGs drawn a minute")

    def admit_stream(self, client: str, seconds: int) -> Place:
        most = self._settings.streams_per_client
        place = Place(self._counters, client, most)
        if not place.hold(seconds):
            detail = f"a client may keep {most} streams and long polls open; close one first"
            raise TooMany("too_many_streams", detail, 2)
        return place

    def is_operator(self, token: str | None) -> bool:
        key = self._settings.operator_key
        return bool(key and token and hmac.compare_digest(token.encode(), key.encode()))

    def _count(self, bucket: Bucket, client: str, attempt: str | None, rule: str) -> Refund | None:
        if (counters := self._counters) is None:
            return None
        grant = counters.take(bucket, client, 1, attempt)
        if grant.wait_seconds:
            detail = f"a client may {rule.format(bucket.burst)}; try again later"
            raise TooMany(f"too_many_{bucket.name}", detail, grant.wait_seconds)
        return (lambda: counters.take(bucket, client, -1, attempt)) if grant.count else None


def _hourly(name: str, most: int) -> Bucket:
    return Bucket(name, most / _HOUR, most)


def _minutely(name: str, most: int) -> Bucket:
    return Bucket(name, most / 60, most)


def _key_needed(things: str) -> Unauthorized:
    detail = f"only the operator creates {things} here; send `Authorization: Bearer KEY`"
    return Unauthorized("operator_key_required", detail)
