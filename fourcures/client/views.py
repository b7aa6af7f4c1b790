"""A hosted game's view, typed."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any, Self

from fourcures_engine.core.view import View
from fourcures_engine.wire.forms import reader
from fourcures_engine.wire.views import view_from_json


@dataclass(frozen=True, slots=True)
class Occupant:
    open: bool
    name: str | None
    bot: str | None
    held: bool = False
    """Whether its player has yet to come to this rematch."""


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
    why_no_undo: str | None = None
    """The code that an undo would be refused with."""
    rematch: str | None = None
    """The id of the game that follows this one."""

    @classmethod
    def _from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            **_game_fields(view_from_json(data)),
            id=data["id"],
            version=data["version"],
            moves=data["moves"],
            occupants=tuple(map(reader(Occupant), data["seats"])),
            deadline=data["deadline"] and datetime.fromisoformat(data["deadline"]),
            can_undo=data["can_undo"],
            why_no_undo=data.get("why_no_undo"),
            rematch=data.get("rematch"),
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

    def _names(self) -> list[str | None]:
        return [occupant.name for occupant in self.occupants]


@dataclass(frozen=True, slots=True)
class Turn:
    """What a list of commands led to."""

    view: TableView
    applied: int
    """How many of the commands were played."""
    events: tuple[dict[str, Any], ...]
    final: str | None
    """After a dry run: the code of the reason why an undo would not take the list back."""


def _game_fields(view: View) -> dict[str, Any]:
    return {field.name: getattr(view, field.name) for field in fields(View)}
