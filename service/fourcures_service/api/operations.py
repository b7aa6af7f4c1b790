"""What an operation takes and gives: one description for both the server and the contract."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from marshmallow import Schema

from .schemas.fields import Union

BYTES = "application/octet-stream"
"""An image is offered as this too, since openapi-python-client reads no other binary type."""

Access = Literal["anybody", "viewer", "member", "host", "creator"]
"""No token is read; one may be sent; one must be; one must be, or the operator's key; that key may
be asked for."""


@dataclass(frozen=True)
class Body:
    schema: type[Schema] | Union
    examples: Mapping[str, Any]
    """By a short title."""
    required: bool = True
    """If not, no body stands for `{}`."""
    load: Callable[[Any], Any] | None = None
    """Reads the parsed JSON, raising `Malformed`; by default, the schema does."""
    cached: bool = False
    """Whether short bodies recur and load as immutable values, so that each is loaded once."""
    limit: str = "max_body_bytes"
    """The setting that bounds its size."""


@dataclass(frozen=True)
class Reply:
    schema: type[Schema] | Union | None
    """None for text of the given media type, or without one for no body."""
    description: str
    example: Any = None
    """A value, or a function that makes it."""
    media_type: str | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    """Descriptions by name."""


@dataclass(frozen=True)
class Operation:
    name: str
    docstring: str
    method: str
    path: str
    replies: Mapping[int, Reply]
    access: Access = "anybody"
    body: Body | None = None
    query: type[Schema] | None = None
    headers: tuple[Mapping[str, Any], ...] = ()
    errors: Mapping[int, str] = field(default_factory=dict)
    """When a status is given, beyond those that follow from the other fields."""
    limited: bool = True
    admit: Callable[[Any], None] | None = None
    """May refuse the `Call` before anything that was sent is read."""
