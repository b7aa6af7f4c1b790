"""What an operator can set. Each field is the variable `FOURCURES_` + its name in capitals."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self


@dataclass(frozen=True)
class Settings:
    redis: str = field(default="", repr=False)
    """The URL of the event store: a server, or any node of a cluster."""
    queue_redis: str = field(default="", repr=False)
    """The URL of the job queue's server; by default, the event store's."""
    prefix: str = "fourcures"
    """Starts every key, so that services can share a server."""
    max_events: int = 20_000
    """Past this many events a game takes only moves, so that it can still be finished."""
    cached_games: int = 2_000
    """How many games each process keeps folded in memory."""

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[A-Za-z0-9_.:-]+", self.prefix):
            raise ValueError(
                f"FOURCURES_PREFIX is {self.prefix!r}; use letters, digits and any of _ . : -"
            )

    @classmethod
    def from_environment(cls, env: Mapping[str, str] = os.environ) -> Self:
        """Raises `ValueError`, naming the variable, for a value that makes no sense."""
        values: dict[str, Any] = {}
        for setting in fields(cls):
            if text := env.get(_variable(setting.name)):
                values[setting.name] = _parse(_variable(setting.name), text, setting.default)
        return cls(**values)

    def to_environment(self) -> dict[str, str]:
        """The variables that give a child process these settings."""
        return {
            _variable(setting.name): str(getattr(self, setting.name)) for setting in fields(self)
        }


def _variable(name: str) -> str:
    return f"FOURCURES_{name.upper()}"


def _parse(variable: str, text: str, default: object) -> object:
    if isinstance(default, bool):
        if text.lower() not in ("1", "true", "on", "yes", "0", "false", "off", "no"):
            raise ValueError(f"{variable} is {text!r}; use on or off")
        return text.lower() in ("1", "true", "on", "yes")
    if isinstance(default, int):
        if not (text.isascii() and text.isdigit()):
            raise ValueError(f"{variable} is {text!r}; use a whole number")
        return int(text)
    return text
