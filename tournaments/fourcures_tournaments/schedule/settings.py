"""One way to set the table, and the game's options that it stands for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from fourcures_engine.content.base.contents import BASE_EVENT_CARDS
from fourcures_engine.core.options import Options
from fourcures_engine.core.pieces import Card, RoleId
from fourcures_engine.wire.options import options_from_json

from . import rival

Hands = Literal["open", "private"]


@dataclass(frozen=True)
class Setting:
    """Seats beyond `roles` get theirs from the deal."""

    players: int
    epidemics: int
    roles: tuple[RoleId, ...]
    event_cards: tuple[Card, ...] | None
    """None leaves them to the rules, which go by the expansions."""
    hands: Hands
    talk: str = "free"
    expansions: tuple[str, ...] = ()
    challenges: tuple[str, ...] = ()
    mode: str = "standard"
    position_name: str | None = None
    position: Mapping[str, Any] | None = field(default=None, compare=False)
    names_talk: bool = field(default=False, compare=False)

    @cached_property
    def options(self) -> Options:
        """Less a game's own seed and bots. Raises `Malformed`."""
        roles: list[RoleId | None] = [*self.roles, *[None] * (self.players - len(self.roles))]
        if self.rival_seat is not None and not self.position:
            roles[self.rival_seat] = rival.ROLE
        chosen = {
            name: getattr(self, name) for name in ("epidemics", "event_cards", "hands", "talk")
        }
        seats = [{"role": role} for role in roles]
        given = {"seed": "any", "seats": seats, "position": self.position}
        return options_from_json(self._beyond_the_base_game() | chosen | given)

    @cached_property
    def rival_seat(self) -> int | None:
        """The last, unless the roles or the position give him another."""
        if rival.CHALLENGE not in self.challenges:
            return None
        roles = [seat["role"] for seat in self.position["seats"]] if self.position else self.roles
        return roles.index(rival.ROLE) if rival.ROLE in roles else self.players - 1

    @property
    def chooses_event_cards(self) -> bool:
        return self.event_cards not in (None, None if self.expansions else BASE_EVENT_CARDS)

    def to_json(self) -> dict[str, Any]:
        pool = self.options.variant.event_cards if self.event_cards is None else self.event_cards
        return {
            "players": self.players,
            "epidemics": self.epidemics,
            "roles": list(self.roles),
            "event_cards": list(pool),
            "hands": self.hands,
            "talk": self.talk,
            **self._beyond_the_base_game(),
            **({"position": self.position_name} if self.position_name else {}),
        }

    def __str__(self) -> str:
        seats = "solo" if self.mode == "solo" else f"{self.players} seats"
        parts = [seats, f"{self.epidemics} epidemics", f"{self.hands} hands"]
        if self.names_talk:
            parts.append("no talk" if self.talk == "none" else f"{self.talk} talk")
        parts += [" & ".join(ids) for ids in (self.expansions, self.challenges, self.roles) if ids]
        if self.chooses_event_cards:
            parts.append(f"events: {' & '.join(self.event_cards or ['none'])}")
        return ", ".join([*parts, *([f"from {self.position_name}"] if self.position_name else [])])

    def _beyond_the_base_game(self) -> dict[str, Any]:
        mode = None if self.mode == "standard" else self.mode
        found = {"expansions": list(self.expansions), "challenges": list(self.challenges)}
        return {name: value for name, value in (found | {"mode": mode}).items() if value}
