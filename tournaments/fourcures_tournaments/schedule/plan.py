"""What a tournament is, and which game has which number."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from itertools import product
from typing import Any

from fourcures_bots.running.specs import label
from fourcures_engine.content.base.contents import BASE_EVENT_CARDS
from fourcures_engine.core.options import Options, SeatChoice
from fourcures_engine.core.pieces import MIN_EPIDEMICS, Card, RoleId

from .settings import Hands, Setting
from .teams import Team, bot_labels, bots_of

OPEN_HANDS = "open_hands"
"""As a way to talk: freely with open hands, and not at all with private ones."""


@dataclass(frozen=True, slots=True)
class Fixture:
    """One game of the schedule. `bots` has an entry a seat."""

    team: str
    bots: tuple[str, ...]
    setting: Setting
    deal: int
    seed: str

    def game_options(self) -> Options:
        options = self.setting.options
        seats = zip(options.seats, self.bots, strict=True)
        labelled = tuple(SeatChoice(seat.role, label(bot)) for seat, bot in seats)
        return replace(options, seats=labelled, seed=self.seed)


@dataclass(frozen=True)
class Plan:
    """Everything that decides a tournament's games.

    Games are indexed from 0: by deal, then setting, then team. So any whole number of deals from
    the start is a fair tournament by itself, which running standings and `sprt` rely on.
    """

    teams: tuple[str, ...]
    """Their names."""
    games: int
    """Deals for each team in each setting."""
    seed: str
    players: tuple[int, ...] = (2,)
    epidemics: tuple[int, ...] = (MIN_EPIDEMICS,)
    roles: tuple[tuple[RoleId, ...], ...] = ((),)
    event_cards: tuple[tuple[Card, ...], ...] | None = (BASE_EVENT_CARDS,)
    """None, where there are expansions, leaves them to the rules."""
    hands: tuple[Hands, ...] | None = None
    """None leaves it to the rules, which go by the epidemics."""
    move_seconds: float = 10
    sprt: bool = False
    sprt_margin: float = 0.05
    lineups: tuple[tuple[str, ...], ...] | None = None
    """Each team's bots, where its name does not simply list them."""
    talk: tuple[str, ...] | None = None
    """None is `free`."""
    expansions: tuple[tuple[str, ...], ...] | None = None
    challenges: tuple[tuple[str, ...], ...] | None = None
    mode: tuple[str, ...] | None = None
    position: tuple[Mapping[str, Any], ...] | None = None
    position_names: tuple[str, ...] | None = None
    terrorist: str | None = None

    @property
    def rival(self) -> str | None:
        """The bot that plays against every team."""
        return self.terrorist

    @cached_property
    def settings(self) -> tuple[Setting, ...]:
        return tuple(
            setting
            for players, epidemics in product(self.players, self.epidemics)
            for setting in self._settings_for(players, epidemics)
        )

    @cached_property
    def members(self) -> tuple[tuple[str, ...], ...]:
        """Each team's bots."""
        return self.lineups or tuple(bots_of(team, with_arguments=False) for team in self.teams)

    @cached_property
    def bots(self) -> tuple[str, ...]:
        rival = [self.rival] if self.rival else []
        return tuple(dict.fromkeys([*(bot for team in self.members for bot in team), *rival]))

    @cached_property
    def labels(self) -> dict[str, str]:
        return bot_labels(list(map(Team, self.teams, self.members)))

    @cached_property
    def variants(self) -> int:
        """How many settings in a row share their seeds, and so their luck.

        Where such rows differ in length, all the settings count as one row.
        """
        rows = set(Counter((each.players, each.epidemics) for each in self.settings).values())
        return rows.pop() if len(rows) == 1 else len(self.settings)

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
        rival = setting.rival_seat
        seats = range(setting.players - (rival is not None))
        bots = [members[(seat + deal) % len(members)] for seat in seats]
        if rival is not None and self.rival:
            bots.insert(rival, self.rival)
        seed = sha256(f"{self.seed}|{setting.players}|{setting.epidemics}|{deal}".encode())
        return Fixture(self.teams[team], tuple(bots), setting, deal, seed.hexdigest())

    def with_teams(self, teams: Collection[Team]) -> "Plan":
        names, lineups = tuple(team.name for team in teams), tuple(team.bots for team in teams)
        plain = replace(self, teams=names, lineups=None)
        return plain if plain.members == lineups else replace(plain, lineups=lineups)

    def without(self, bots: Collection[str]) -> "Plan":
        """Less every team that has one of them."""
        teams = map(Team, self.teams, self.members)
        return self.with_teams([team for team in teams if set(team.bots).isdisjoint(bots)])

    def _settings_for(self, players: int, epidemics: int) -> Iterator[Setting]:
        usual_hands: Hands = "open" if epidemics == MIN_EPIDEMICS else "private"
        positions = zip(self.position_names or (), self.position or (), strict=True)
        fitting = [each for each in positions if len(each[1]["seats"]) == players]
        modes = self.mode or ("standard",)
        # With both modes, one seat is solo and more are not. One mode's faults are the engine's.
        modes = tuple(m for m in modes if len(modes) == 1 or (m == "solo") == (players == 1))
        for roles, cards, hands, talk, expansions, challenges, mode, (name, position) in product(
            self.roles,
            self.event_cards or (None,),
            self.hands or (usual_hands,),
            self.talk or (None,),
            self.expansions or ((),),
            self.challenges or ((),),
            modes,
            fitting if self.position else [(None, None)],
        ):
            is_silent = talk == "none" or (talk, hands) == (OPEN_HANDS, "private")
            yield Setting(
                *(
                    players,
                    epidemics,
                    roles[:players],
                    cards,
                    hands,
                    "none" if is_silent else "free",
                ),
                *(expansions, challenges, mode, name, position),
                names_talk=talk not in (None, OPEN_HANDS),
            )
