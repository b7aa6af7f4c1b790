"""Starting, entering and ending a tournament that has remote entrants, or is open to them."""

from dataclasses import asdict
from functools import partial
from typing import NamedTuple

from fourcures_storage.clock import now
from fourcures_storage.notes import Event
from fourcures_table.entrant_seats import MARK, entrant_of
from fourcures_table.wire import Json
from fourcures_tournaments.schedule.building import MOST_TEAMS
from fourcures_tournaments.schedule.plan import Plan

from ..entrants.presence import Presence
from ..entrants.registry import Entrant, Registry, Roll
from ..entrants.seating import Seating
from ..errors import Conflict, Forbidden, TooMany
from ..settings import Settings
from ..store.receipts import Idempotency, key_reused, made_before
from ..tokens import Tokens
from ..usecases.hosted import Hosted
from ..usecases.tournaments import ROUTE, Tournaments
from . import reading
from .entries import shared_options
from .state import Competition, Entry, Team
from .store import CompetitionStore
from .tending import Tending

MOST_INVITED = 256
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
    def __init__(
        self,
        settings: Settings,
        tokens: Tokens,
        store: CompetitionStore,
        tournaments: Tournaments,
        tending: Tending,
        registry: Registry,
        seating: Seating,
        presence: Presence,
    ) -> None:
        self._settings, self._tokens, self._store = settings, tokens, store
        self._tournaments, self._settle, self.roster = tournaments, tending.settle, store.roster
        self._registry, self._seating, self._presence = registry, seating, presence

    def find(self, competition_id: str) -> Hosted | None:
        competition = self._store.find(competition_id)
        return self._hosted(competition) if competition else None

    def start(
        self, wanted: Wanted, is_operator: bool, token: str | None, retry: Idempotency | None
    ) -> Json:
        """Replies with it as it was at its start, to a retry too."""
        competition_id, receipt = self._tournaments.identify(ROUTE, token, retry, "tournament")
        if not (competition := self._store.find(competition_id)):
            started = self._started(wanted, is_operator, competition_id) | {"receipt": receipt}
            with self._tournaments.limit() as most:
                competition = self._store.start(started, most)
        if competition.receipt != receipt:
            raise key_reused()
        self.roster.add_to_list(competition_id, competition.at)
        self._settle(competition, competition.current.values())
        reply = reading.to_json(self._store.at_start(competition_id), None, set())
        return reply | {"invitation": self._invitation(competition_id)} if wanted.open else reply

    def register(self, invitation: str, name: str, public: bool, receipt: str) -> Entrant:
        competition_id = invitation.partition("_")[0]
        self._require_invitation(competition_id, invitation)
        if (competition := self._store.find(competition_id)) is None:
            raise _bad_invitation()

        def admit(roll: Roll) -> None:
            _require_entries_taken(competition)
            if sum(e.invited_to == competition_id for e in roll.by_number.values()) >= MOST_INVITED:
                detail = (
                    f"an invitation admits {MOST_INVITED} entrants; the operator can remove some"
                )
                raise TooMany("too_many_entrants", detail, seconds=3600)

        return self._registry.register(name, public, receipt, competition_id, admit)

    def enter(self, found: Hosted, invitation: str, token: str, retry: Idempotency | None) -> Json:
        competition_id = _open_one(found).id
        self._require_invitation(competition_id, invitation)
        entrant = self._registry.bearer(token)
        receipt = retry.receipt(f"entries/{competition_id}", None).hex() if retry else ""
        team = Team(MARK + entrant.name, (MARK + entrant.name,), {entrant.name: entrant.number})

        def earlier(competition: Competition) -> Entry | None:
            return made_before(receipt, ((entry.receipt, entry) for entry in competition.entries))

        def decide(competition: Competition) -> Event | None:
            if earlier(competition):
                return None
            _require_entries_taken(competition)
            self._require_place(competition, team)
            return "entered", {"team": asdict(team), "at": now(), "receipt": receipt}

        competition = self._store.change(competition_id, decide)
        own = [other for other in competition.entries if other.team.name == team.name]
        self._settle(competition, own[-2:])
        return reading.new_entry(competition, earlier(competition) or competition.entries[-1])

    def close(self, found: Hosted) -> Json:
        """One that is closed or over stays as it is."""
        return self._append(("closed", {"at": now()}), _open_one(found))

    def _hosted(self, competition: Competition) -> Hosted:
        cancel = partial(self._append, ("ended", {"status": "cancelled"}))
        index = self._tournaments.index
        return reading.HostedCompetition(competition, self._store, index, self._presence, cancel)

    def _append(self, event: Event, before: Competition) -> Json:
        def decide(competition: Competition) -> Event | None:
            is_repeat = competition.is_over or (event[0] == "closed" and competition.closed)
            return None if is_repeat else event

        after = self._store.change(before.id, decide)
        self._settle(after, [*before.current.values(), *after.current.values()])
        return self._hosted(after).to_json()

    def _started(self, wanted: Wanted, is_operator: bool, competition_id: str) -> Json:
        plan, size = wanted.plan, wanted.plan.total // len(wanted.plan.teams)
        members = plan.members if wanted.has_teams else ()
        bots = [(f"teams[{index}]", bot) for index, team in enumerate(members) for bot in team]
        bots.append(("terrorist", plan.terrorist or ""))
        entrants = self._seating.require_seatable(bots, wanted.entrant_token, is_operator)
        described = self._tournaments.manifest(plan, competition_id)
        return {
            "id": competition_id,
            "at": now(),
            "open": wanted.open,
            "seed": plan.seed,
            "version": described["version"],
            "options": shared_options(plan),
            "settings": described["settings"],
            "bots": described["bots"] if members else [],
            "size": size,
            "teams": [
                asdict(Team(name, team, _numbers((*team, plan.terrorist or ""), entrants)))
                for name, team in zip(plan.teams, members, strict=False)
            ],
        }

    def _require_place(self, competition: Competition, team: Team) -> None:
        last = competition.current.get(team.name)
        most = min(MOST_TEAMS, self._settings.max_tournament_games // competition.size)
        if last is None and len(competition.current) >= most:
            raise Conflict("competition_full", f"this competition has its {most} teams")
        if last and last.team == team and last.attempt >= MOST_ATTEMPTS:
            detail = f"an entrant may enter {MOST_ATTEMPTS} times; your last entry stands"
            raise Conflict("too_many_entries", detail)

    def _require_invitation(self, competition_id: str, invitation: str) -> None:
        named, _, signature = invitation.partition("_")
        if named != competition_id or not self._tokens.has_signed("invitation", named, signature):
            raise _bad_invitation()

    def _invitation(self, competition_id: str) -> str:
        return f"{competition_id}_{self._tokens.sign('invitation', competition_id)}"


def _numbers(members: tuple[str, ...], entrants: dict[str, Entrant]) -> dict[str, int]:
    return {name: entrant.number for name, entrant in entrants.items() if MARK + name in members}


def _open_one(found: Hosted) -> Competition:
    if isinstance(found, reading.HostedCompetition) and found.competition.open:
        return found.competition
    raise Conflict("not_open", "this tournament was not started with `open`")


def _require_entries_taken(competition: Competition) -> None:
    if not competition.takes_entries:
        raise Conflict("competition_closed", "this competition takes no more entries")


def _bad_invitation() -> Forbidden:
    return Forbidden("bad_invitation", "this is not the competition's invitation; copy it again")
