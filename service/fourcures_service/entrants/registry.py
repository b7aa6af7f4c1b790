"""Who the entrants are. One stream is the truth, and each process folds it.

The events are `registered`, `connected` (its first call for decisions) and `removed`.
"""

import hmac
import re
import secrets
from collections.abc import Mapping
from typing import Any, NamedTuple

from redis import Redis

from fourcures_storage.clock import now
from fourcures_storage.journal import Journal, Note
from fourcures_storage.keys import Keys
from fourcures_tournaments.competitions.state import Competition

from ..errors import Conflict, Unauthorized, Unprocessable
from ..limits.guard import TooMany
from ..tokens import Tokens

MOST_INVITED = 256
_TOKEN = re.compile(r"entrant(\d{1,9})_([a-z2-7]{32})", re.ASCII)


class Entrant(NamedTuple):
    number: int
    """Tells it from an earlier one that had its name."""
    name: str
    public: bool
    nonce: str
    """Makes its token its own, even if a restored backup gives its number out again."""
    receipt: str
    invited_to: str | None
    connected_at: int | None = None


class Roll(NamedTuple):
    """The entrants that have not been removed."""

    by_number: dict[int, Entrant]
    by_name: dict[str, Entrant]
    """Under `str.casefold`, since names that differ only in case would pass for each other."""

    def named(self, name: str) -> Entrant | None:
        found = self.by_name.get(name.casefold())
        return found if found and found.name == name else None


def _fold(roll: Roll | None, notes: list[Note]) -> Roll:
    by_number = dict(roll.by_number) if roll else {}
    for number, kind, data in notes:
        if kind == "registered":
            by_number[number] = Entrant(number, **data)
        elif kind == "connected":
            by_number[data["number"]] = by_number[data["number"]]._replace(connected_at=data["at"])
        else:
            del by_number[data["number"]]
    return Roll(by_number, {entrant.name.casefold(): entrant for entrant in by_number.values()})


class Registry:
    def __init__(self, redis: Redis, keys: Keys, tokens: Tokens, most: int) -> None:
        self._journal = Journal(redis, keys.in_shard(0, "entrants"), _fold)
        self._tokens, self._most = tokens, most

    def roll(self) -> Roll:
        return self._journal.read() or Roll({}, {})

    def register(
        self, name: str, public: bool, receipt: str, invited: Competition | None
    ) -> Entrant:
        data = {"name": name, "public": public, "nonce": secrets.token_hex(8), "receipt": receipt}
        data["invited_to"] = invited.id if invited else None

        def decide(roll: Roll | None) -> tuple[str, Mapping[str, Any]] | None:
            if roll and receipt and _is_retry(roll, receipt):
                return None
            if invited:
                _require_invitation_holds(invited, roll)
            if roll and (other := roll.by_name.get(name.casefold())):
                detail = (
                    f"an entrant is already called {other.name}; "
                    "if it is yours, use its token, and otherwise choose another name"
                )
                raise Conflict("name_taken", detail)
            if roll and len(roll.by_number) >= self._most:
                detail = f"this service takes {self._most:,} entrants; its operator can remove some"
                raise TooMany("too_many_entrants", detail, seconds=3600)
            return "registered", data

        roll = self._journal.change(decide)
        assert roll is not None
        return roll.by_name[name.casefold()]

    def note_connected(self, entrant: Entrant) -> Entrant:
        def decide(roll: Roll | None) -> tuple[str, Mapping[str, Any]] | None:
            current = roll.by_number.get(entrant.number) if roll else None
            is_first = current and current.connected_at is None
            return ("connected", {"number": entrant.number, "at": now()}) if is_first else None

        roll = self._journal.change(decide)
        return roll.by_number.get(entrant.number, entrant) if roll else entrant

    def remove(self, entrant: Entrant) -> None:
        event = "removed", {"number": entrant.number}
        self._journal.change(lambda roll: event if roll and entrant.number in roll[0] else None)

    def token_of(self, entrant: Entrant) -> str:
        signature = self._tokens.sign("entrant", f"{entrant.number}|{entrant.nonce}")
        return f"entrant{entrant.number}_{signature}"

    def bearer(self, token: str | None) -> Entrant:
        """Whose token this is. Raises `Unauthorized`."""
        match = _TOKEN.fullmatch(token or "")
        entrant = self.roll().by_number.get(int(match[1])) if match else None
        if match and entrant and hmac.compare_digest(match[0], self.token_of(entrant)):
            return entrant
        detail = "this is no entrant's token, or the entrant was removed; register for a new one"
        raise Unauthorized("bad_token", detail)


def _is_retry(roll: Roll, receipt: str) -> bool:
    """A receipt's first 16 digits stand for the request's key, and the rest for its body."""
    earlier = next((e for e in roll.by_number.values() if e.receipt[:16] == receipt[:16]), None)
    if earlier and earlier.receipt != receipt:
        raise key_reused()
    return earlier is not None


def _require_invitation_holds(competition: Competition, roll: Roll | None) -> None:
    require_entries_taken(competition)
    known = roll.by_number.values() if roll else ()
    if sum(entrant.invited_to == competition.id for entrant in known) >= MOST_INVITED:
        detail = f"an invitation admits {MOST_INVITED} entrants; the operator can remove some"
        raise TooMany("too_many_entrants", detail, seconds=3600)


def require_entries_taken(competition: Competition) -> None:
    if not competition.takes_entries:
        raise Conflict("competition_closed", "this competition takes no more entries")


def key_reused() -> Unprocessable:
    detail = "this Idempotency-Key was used with another body; a new request needs a new key"
    return Unprocessable("idempotency_key_reused", detail)
