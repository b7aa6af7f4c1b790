"""One request, repeated until it has an answer. An idempotency key makes repeating safe."""

import json
import logging
import random
import time
import uuid
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from .links import service_address

if TYPE_CHECKING:
    import requests

_WORTH_RETRYING = frozenset({429, 502, 503, 504})
_CONNECT_SECONDS = 5
_REPLY_SECONDS = 30
_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 2.0

log = logging.getLogger("fourcures.client")


class ApiError(Exception):
    """The service refused a request, or stayed out of reach (then `status` is None)."""

    def __init__(self, status: int | None, problem: Mapping[str, Any]) -> None:
        super().__init__(status, problem)
        self.status = status
        self.problem = problem
        """The whole problem+json reply."""
        self.code: str = problem["code"]
        self.detail: str = problem["detail"]

    def __str__(self) -> str:
        return self.detail


class Transport:
    def __init__(self, url: str, patience: float) -> None:
        # Here, so that a bot's `import fourcures` does not pay for it.
        import requests

        self.url = service_address(url)
        self.patience = patience
        self.session = requests.Session()
        login = requests.utils.get_auth_from_url(self.url)
        self._login = login if any(login) else lambda request: request

    def json(self, method: str, path: str, token: str | None = None, **details: Any) -> Any:
        reply = self.send(method, path, token, **details)
        try:
            return json.loads(reply.content) if reply.status_code != 204 else None
        except ValueError:
            raise self._foreign(reply) from None

    def send(
        self,
        method: str,
        path: str,
        token: str | None = None,
        *,
        body: object = None,
        query: Mapping[str, Any] | None = None,
        headers: Mapping[str, str] | None = None,
        held_seconds: float = 0,
        stream: bool = False,
    ) -> "requests.Response":
        """A 2xx reply. The service may rightly be silent for `held_seconds`."""
        headers = dict(headers or {})
        if method == "POST":
            headers["Idempotency-Key"] = str(uuid.uuid4())
        arguments = {
            "json": body,
            "params": query,
            "headers": headers,
            # Without an `auth`, requests sends an entry of ~/.netrc, even in place of a header.
            "auth": _bearer(token) if token else self._login,
            "timeout": (_CONNECT_SECONDS, _REPLY_SECONDS + held_seconds),
            # A redirect would turn a POST into a GET.
            "allow_redirects": False,
            "stream": stream,
        }
        give_up_at, pause = None, _FIRST_PAUSE
        while True:
            try:
                return self._attempt(method, path, arguments)
            except _Retry as retry:
                wait = max(retry.after, pause * random.uniform(0.5, 1))
                first = give_up_at is None
                give_up_at = give_up_at or time.monotonic() + self.patience
                if time.monotonic() + wait > give_up_at:
                    raise retry.error from retry.__cause__
                if first:
                    log.warning("%s; trying again.", retry.error.detail.rstrip("."))
            time.sleep(wait)
            pause = min(2 * pause, _LONGEST_PAUSE)

    def _attempt(self, method: str, path: str, arguments: Mapping[str, Any]) -> "requests.Response":
        from requests import exceptions

        try:
            reply = self.session.request(method, self.url + path, **arguments)
            if reply.status_code < 300:
                return reply
            error = self._refusal(reply)
        except (exceptions.InvalidJSONError, exceptions.InvalidHeader) as cause:
            raise ValueError(f"the request cannot be sent: {cause}") from cause
        except exceptions.RequestException as cause:
            detail = f"cannot reach {self.url}: {_root_cause(cause)}"
            error = ApiError(None, {"code": "unreachable", "detail": detail})
            if isinstance(cause, ValueError) or "CERTIFICATE_VERIFY_FAILED" in detail:
                raise error from cause
            raise _Retry(error, 0) from cause
        if reply.status_code in _WORTH_RETRYING:
            raise _Retry(error, _retry_after(reply))
        raise error

    def _refusal(self, reply: "requests.Response") -> ApiError:
        try:
            return ApiError(reply.status_code, json.loads(reply.content))
        except (ValueError, TypeError, KeyError):
            return self._foreign(reply)

    def _foreign(self, reply: "requests.Response") -> ApiError:
        detail = f"{self.url} answered with status {reply.status_code}, "
        if reply.is_redirect:
            detail += f"pointing to {reply.headers['Location']}; use that address"
        else:
            detail += "and not as a Four Cures service does"
        return ApiError(reply.status_code, {"code": "unexpected_reply", "detail": detail})


class _Retry(Exception):
    def __init__(self, error: ApiError, after: float) -> None:
        self.error, self.after = error, after


def _bearer(token: str) -> Any:
    if not (token.isascii() and token.isprintable()):
        raise ApiError(401, {"code": "bad_token", "detail": "that is no token; copy it again"})

    def sign(request: "requests.PreparedRequest") -> "requests.PreparedRequest":
        request.headers["Authorization"] = f"Bearer {token}"
        return request

    return sign


def _retry_after(reply: "requests.Response") -> float:
    from urllib3.exceptions import InvalidHeader
    from urllib3.util import Retry

    try:
        return Retry().parse_retry_after(reply.headers.get("Retry-After", "0"))
    except InvalidHeader:
        return 0


def _root_cause(error: BaseException) -> str:
    while cause := error.__cause__ or error.__context__:
        error = cause
    return str(getattr(error, "strerror", None) or error)
