"""What a tournament is, and which game has which number."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import product
from typing import Any, Literal

from fourcures_bots.loading import label
from fourcures_engine.content.base.contents import BASE_EVENT_CARDS
from fourcures_engine.core.options import Options, SeatChoice, Variant
from fourcures_engine.core.pieces import MIN_EPIDEMICS, Card, RoleId

from .teams import bots_of

Hands = Literal["open", "private"]


@dataclass(frozen=True, slots=True)
class Setting:
    """One way to set the table. Seats beyond `roles` get theirs from the deal."""

    players: int
    epidemics: int
    roles: tuple[RoleId, ...]
    event_cards: tuple[Card, ...]
    hands: Hands

    def to_json(self) -> dict[str, Any]:
        return {
            "players": self.players,
            "epidemics": self.epidemics,
            "roles": list(self.roles),
            "event_cards": list(self.event_cards),
            "hands": self.hands,
        }

    def __str__(self) -> str:
        parts = [f"{self.players} seats", f"{self.epidemics} epidemics", f"{self.hands} hands"]
        if self.roles:
            parts.append(" & ".join(self.roles))
        if self.event_cards != BASE_EVENT_CARDS:
            parts.append(f"events: {' & '.join(self.event_cards) or 'none'}")
        return ", ".join(parts)


@dataclass(frozen=True, slots=True)
class Fixture:
    """One game of the schedule. `bots` has an entry a seat."""

    team: str
    bots: tuple[str, ...]
    setting: Setting
    deal: int
    seed: str
    is_silent: bool = False

    def game_options(self) -> Options:
        setting, roles = self.setting, iter(self.setting.roles)
        seats = tuple(SeatChoice(next(roles, None), label(bot)) for bot in self.bots)
        variant = Variant(
            setting.epidemics,
            setting.event_cards,
            setting.hands,
            "ask",
            talk="none" if self.is_silent else "free",
        )
        return Options(seats, variant, self.seed)


@dataclass(frozen=True)
class Plan:
    """Everything that decides a tournament's games.

    Games are indexed from 0: by deal, then setting, then team. So any whole number of deals from
    the start is a fair tournament by itself, which running standings and `sprt` rely on.
    """

    teams: tuple[str, ...]
    games: int
    """Deals for each team in each setting."""
    seed: str
    players: tuple[int, ...] = (2,)
    epidemics: tuple[int, ...] = (MIN_EPIDEMICS,)
    roles: tuple[tuple[RoleId, ...], ...] = ((),)
    event_cards: tuple[tuple[Card, ...], ...] = (BASE_EVENT_CARDS,)
    hands: tuple[Hands, ...] | None = None
    """None leaves it to the rules, which go by the epidemics."""
    move_seconds: float = 10
    sprt: bool = False
    sprt_margin: float = 0.05

    @cached_property
    def settings(self) -> tuple[Setting, ...]:
        return tuple(
            Setting(players, epidemics, roles[:players], event_cards, hands)
            for players, epidemics, roles, event_cards in product(
                self.players, self.epidemics, self.roles, self.event_cards
            )
            for hands in self.hands or _usual_hands(epidemics)
        )

    @cached_property
    def members(self) -> tuple[tuple[str, ...], ...]:
        """Each team's bots."""
        return tuple(map(bots_of, self.teams))

    @cached_property
    def bots(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(bot for team in self.members for bot in team))

    @property
    def variants(self) -> int:
        """How many settings in a row share their seeds, and so their luck."""
        return len(self.settings) // (len(self.players) * len(self.epidemics))

    @property
    def games_per_deal(self) -> int:
        return len(self.settings) * len(self.teams)

    @property
    def total(self) -> int:
        return self.games * self.games_per_deal

    def fixture(self, index: int) -> Fixture:
        deal, rest = divmod(index, self.games_per_deal)
        setting_index, team = divmod(rest, len(self.teams))
        setting, members = self.settings[setting_index], self.members[team]
        bots = tuple(members[(seat + deal) % len(members)] for seat in range(setting.players))
        seed = sha256(f"{self.seed}|{setting.players}|{setting.epidemics}|{deal}".encode())
        is_silent = bool(self.hands) and setting.hands == "private"
        return Fixture(self.teams[team], bots, setting, deal, seed.hexdigest(), is_silent)


def _usual_hands(epidemics: int) -> tuple[Hands]:
    return ("open" if epidemics == MIN_EPIDEMICS else "private",)
