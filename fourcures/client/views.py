"""A hosted game's view, typed."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any, Self

from fourcures_engine.core.view import View
from fourcures_engine.wire.views import view_from_json


@dataclass(frozen=True, slots=True)
class Occupant:
    open: bool
    name: str | None
    bot: str | None


@dataclass(frozen=True, kw_only=True)
class TableView(View):
    """A `View` plus the table's part. In the lobby, roles and cities may still be None."""

    id: str
    version: int
    moves: int
    """How many moves the record has so far."""
    occupants: tuple[Occupant, ...]
    deadline: datetime | None
    can_undo: bool

    @classmethod
    def _from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            **_game_fields(view_from_json(data)),
            id=data["id"],
            version=data["version"],
            moves=data["moves"],
            occupants=tuple(Occupant(s["open"], s["name"], s["bot"]) for s in data["seats"]),
            deadline=data["deadline"] and datetime.fromisoformat(data["deadline"]),
            can_undo=data["can_undo"],
        )

    @property
    def is_over(self) -> bool:
        return self.status not in ("lobby", "playing")

    @property
    def is_your_decision(self) -> bool:
        """False while one of the service's bots minds the seat."""
        return self.you in self.waiting_for and bool(self.legal)

    def game_part(self) -> View:
        """What a bot gets."""
        return View(**_game_fields(self))


def _game_fields(view: View) -> dict[str, Any]:
    return {field.name: getattr(view, field.name) for field in fields(View)}
