"""Starting, entering and ending a tournament that has remote entrants, or is open to them."""

import hmac
from dataclasses import asdict
from importlib.metadata import version
from typing import NamedTuple

from fourcures_storage.clock import now
from fourcures_table.entrant_seats import MARK, entrant_of
from fourcures_table.wire import Json
from fourcures_tournaments.competitions.entries import shared_options
from fourcures_tournaments.competitions.state import Competition, Entry, Team
from fourcures_tournaments.competitions.store import Event
from fourcures_tournaments.errors import TooManyRunning
from fourcures_tournaments.schedule.building import MOST_TEAMS
from fourcures_tournaments.schedule.plan import Plan
from fourcures_tournaments.store.index import TournamentIndex

from ..entrants.registry import Entrant, key_reused, require_entries_taken
from ..errors import Conflict, Forbidden
from ..limits.guard import TooMany
from ..store.receipts import Idempotency
from ..wiring import Service
from .leaderboards import Leaderboards
from .tournaments import ROUTE, Tournaments

MOST_ATTEMPTS = 100


class Wanted(NamedTuple):
    """A request for a tournament."""

    plan: Plan
    open: bool
    has_teams: bool
    """If not, the plan's one team only stands for those to come."""
    entrant_token: str | None

    @property
    def is_competition(self) -> bool:
        return self.open or any(entrant_of(bot) is not None for bot in self.plan.bots)


class Competitions:
    def __init__(self, service: Service) -> None:
        self._service, self._entrants = service, service.entrants
        self._index = TournamentIndex(service.redis, service.keys)
        self._store, self._boards = service.entrants.competitions, Leaderboards(service)

    def start(
        self, wanted: Wanted, is_operator: bool, token: str | None, retry: Idempotency | None
    ) -> Json:
        """Replies with it as it was at its start, to a retry too."""
        competition_id = self._service.tokens.new_id(retry and retry.scope(ROUTE, token))
        receipt = retry.receipt(ROUTE, token).hex() if retry else ""
        if not (competition := self._store.find(competition_id)):
            if self._index.log(competition_id).exists():
                raise key_reused()
            started = self._started(wanted, is_operator, competition_id) | {"receipt": receipt}
            self._take_place(competition_id, now())
            competition = self._store.start(started)
        if competition.receipt != receipt:
            raise key_reused()
        self._store.note_listed(competition)
        self._entrants.entries.settle(competition, competition.current.values())
        reply = self._boards.to_json(self._store.at_start(competition_id), None)
        return reply | {"invitation": self._invitation(competition_id)} if wanted.open else reply

    def invited_to(self, invitation: str) -> Competition:
        competition_id = invitation.partition("_")[0]
        genuine = hmac.compare_digest(
            invitation.encode(), self._invitation(competition_id).encode()
        )
        competition = self._store.find(competition_id) if genuine else None
        if competition is None:
            raise _bad_invitation()
        return competition

    def enter(
        self, competition_id: str, invitation: str, token: str, retry: Idempotency | None
    ) -> Json:
        self._open_one(competition_id)
        if self.invited_to(invitation).id != competition_id:
            raise _bad_invitation()
        entrant = self._entrants.registry.bearer(token)
        receipt = retry.receipt(f"entries/{competition_id}", None).hex() if retry else ""
        team = Team(MARK + entrant.name, (MARK + entrant.name,), {entrant.name: entrant.number})

        def decide(competition: Competition) -> Event | None:
            if receipt and _entry_with(competition, receipt):
                return None
            require_entries_taken(competition)
            self._require_place(competition, team)
            return "entered", {"team": asdict(team), "at": now(), "receipt": receipt}

        competition = self._store.change(competition_id, decide)
        entry = _entry_with(competition, receipt) if receipt else competition.entries[-1]
        assert entry is not None
        own = [other for other in competition.entries if other.team.name == team.name]
        self._entrants.entries.settle(competition, own[-2:])
        return self._boards.new_entry(competition, entry)

    def close(self, competition_id: str) -> Json:
        """One that is closed or over stays as it is."""
        return self._append(self._open_one(competition_id), ("closed", {"at": now()}))

    def cancel(self, competition: Competition) -> Json:
        return self._append(competition, ("ended", {"status": "cancelled"}))

    def _open_one(self, competition_id: str) -> Competition:
        competition = self._store.find(competition_id)
        if competition and competition.open:
            return competition
        if not competition:
            Tournaments(self._service).get(competition_id)  # An unknown id is the likelier mistake.
        raise Conflict("not_open", "this tournament was not started with `open`")

    def _append(self, before: Competition, event: Event) -> Json:
        def decide(competition: Competition) -> Event | None:
            is_repeat = competition.is_over or (event[0] == "closed" and competition.closed)
            return None if is_repeat else event

        after = self._store.change(before.id, decide)
        self._entrants.entries.settle(after, [*before.current.values(), *after.current.values()])
        return self._boards.get(after)

    def _started(self, wanted: Wanted, is_operator: bool, competition_id: str) -> Json:
        plan, size = wanted.plan, wanted.plan.total // len(wanted.plan.teams)
        members = plan.members if wanted.has_teams else ()
        bots = [(f"teams[{index}]", bot) for index, team in enumerate(members) for bot in team]
        bots.append(("terrorist", plan.terrorist or ""))
        entrants = self._entrants.seating.require_seatable(bots, wanted.entrant_token, is_operator)
        described = Tournaments(self._service).manifest(plan, competition_id)
        return {
            "id": competition_id,
            "at": now(),
            "open": wanted.open,
            "seed": plan.seed,
            "version": version("fourcures"),
            "options": shared_options(plan),
            "settings": described["settings"],
            "bots": described["bots"] if members else [],
            "size": size,
            "teams": [
                asdict(Team(name, team, _numbers((*team, plan.terrorist or ""), entrants)))
                for name, team in zip(plan.teams, members, strict=False)
            ],
        }

    def _take_place(self, competition_id: str, at: int) -> None:
        """It is entered before it counts, so that of two at once not both get the last place."""
        most = self._service.settings.max_running_tournaments
        self._store.note_running(competition_id, at)
        if self._store.count_running() + self._index.count_limited() > most:
            self._store.note_settled(competition_id)
            raise TooMany("too_many_tournaments", str(TooManyRunning(most)), seconds=30)

    def _require_place(self, competition: Competition, team: Team) -> None:
        last = competition.current.get(team.name)
        most = min(MOST_TEAMS, self._service.settings.max_tournament_games // competition.size)
        if last is None and len(competition.current) >= most:
            raise Conflict("competition_full", f"this competition has its {most} teams")
        if last and last.team == team and last.attempt >= MOST_ATTEMPTS:
            detail = f"an entrant may enter {MOST_ATTEMPTS} times; your last entry stands"
            raise Conflict("too_many_entries", detail)

    def _invitation(self, competition_id: str) -> str:
        return f"{competition_id}_{self._service.tokens.sign('invitation', competition_id)}"


def _numbers(members: tuple[str, ...], entrants: dict[str, Entrant]) -> dict[str, int]:
    return {name: entrant.number for name, entrant in entrants.items() if MARK + name in members}


def _entry_with(competition: Competition, receipt: str) -> Entry | None:
    """A receipt's first 16 digits stand for the request's key, and the rest for its body."""
    entry = next((e for e in competition.entries if e.receipt[:16] == receipt[:16]), None)
    if entry and entry.receipt != receipt:
        raise key_reused()
    return entry


def _bad_invitation() -> Forbidden:
    return Forbidden("bad_invitation", "this is not the competition's invitation; copy it again")
