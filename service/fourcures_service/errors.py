"""Why a request is turned down. Each error knows its HTTP status and has a stable code."""

import math
from typing import Any, ClassVar


class ServiceError(Exception):
    status: ClassVar[int]

    def __init__(self, code: str, detail: str, **extra: Any) -> None:
        super().__init__(detail)
        self.code, self.detail = code, detail
        self.extra = extra
        """Further members of the problem, such as `version` and `params`."""


class Unauthorized(ServiceError):
    status = 401


class Forbidden(ServiceError):
    status = 403


class NotFound(ServiceError):
    status = 404


class Conflict(ServiceError):
    """Against the rules, or stale. About a game, it carries the current `version`."""

    status = 409


class TooLarge(ServiceError):
    status = 413


class Unprocessable(ServiceError):
    status = 422


class TooMany(ServiceError):
    status = 429

    def __init__(self, code: str, detail: str, seconds: float) -> None:
        super().__init__(code, detail)
        self.retry_after = max(1, math.ceil(seconds))


class Unavailable(ServiceError):
    """Worth trying again in a moment."""

    status = 503
