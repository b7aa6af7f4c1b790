"""A competition, folded from its events: `started`, `entered`, `withdrawn`, `closed`, `ended`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any

from fourcures_storage.ids import derived_id
from fourcures_storage.notes import Note


@dataclass(frozen=True)
class Team:
    name: str
    members: tuple[str, ...]
    entrants: Mapping[str, int]
    """Its remote members: their numbers, by name. A name may pass to a later entrant."""


@dataclass(frozen=True)
class Entry:
    number: int
    team: Team
    attempt: int
    at: int
    final: bool = False
    receipt: str = ""


@dataclass(frozen=True)
class Competition:
    id: str
    at: int
    receipt: str
    open: bool
    """Whether it was made to take entries; if not, its first entries are its only ones."""
    seed: str = field(repr=False)
    version: str
    options: Mapping[str, Any]
    """What its entries share: a tournament's options, less the teams and the seed."""
    settings: list[Mapping[str, Any]]
    bots: list[Mapping[str, Any]]
    size: int
    """An entry's games."""
    events: int = 1
    entries: tuple[Entry, ...] = ()
    current: Mapping[str, Entry] = field(default_factory=dict)
    """The entry that counts for each team, in the order in which the teams came."""
    closed: bool = False
    status: str = "running"
    reason: str | None = None

    @property
    def games_per_deal(self) -> int:
        return self.size // int(self.options["games"])

    @property
    def is_over(self) -> bool:
        return self.status != "running"

    @property
    def takes_entries(self) -> bool:
        return self.open and not self.closed and not self.is_over

    @property
    def shown(self) -> list[Entry]:
        """The entries of the teams that have not been withdrawn."""
        teams = [entry.team for entry in self.current.values()]
        return [entry for entry in self.entries if entry.team in teams]

    @property
    def in_game_order(self) -> list[Entry]:
        """Games are numbered an entry at a time: those that count, and then the earlier ones."""
        earlier = [entry for entry in self.shown if not self.counts(entry)]
        return [*self.current.values(), *earlier]

    def counts(self, entry: Entry) -> bool:
        return self.current.get(entry.team.name) is entry

    def seed_of(self, entry: Entry) -> str:
        return sha256(f"{self.seed}|entry|{entry.number}".encode()).hexdigest()

    def id_of(self, entry: Entry) -> str:
        return derived_id(f"{self.seed}|id|{entry.number}")


def fold(competition: Competition | None, notes: list[Note]) -> Competition:
    for number, kind, data in notes:
        if kind == "started":
            competition = Competition(**{k: v for k, v in data.items() if k != "teams"})
            for team in data["teams"]:
                competition = _with_entry(competition, _team(team), data["at"])
        else:
            assert competition is not None
            competition = replace(_after(competition, kind, data), events=number)
    assert competition is not None
    return competition


def _after(competition: Competition, kind: str, data: Mapping[str, Any]) -> Competition:
    if kind == "entered":
        return _with_entry(competition, _team(data["team"]), data["at"], data["receipt"])
    if kind == "withdrawn":
        kept = {name: entry for name, entry in competition.current.items() if name != data["team"]}
        return replace(competition, current=kept)
    if kind == "closed":
        competition = replace(competition, closed=True)
        for entry in competition.current.values():
            competition = _with_entry(competition, entry.team, data["at"])
        return competition
    return replace(competition, status=data["status"], reason=data.get("reason"))


def _team(data: Mapping[str, Any]) -> Team:
    return Team(data["name"], tuple(data["members"]), data["entrants"])


def _with_entry(competition: Competition, team: Team, at: int, receipt: str = "") -> Competition:
    last = competition.current.get(team.name)
    attempt = last.attempt + 1 if last and last.team == team else 1
    entry = Entry(len(competition.entries) + 1, team, attempt, at, competition.closed, receipt)
    return replace(
        competition,
        entries=(*competition.entries, entry),
        current={**competition.current, team.name: entry},
    )
