"""Who the entrants are. One stream is the truth, and each process folds it.

The events are `registered`, `connected` (its first call for decisions) and `removed`.
"""

import re
import secrets
from collections.abc import Callable
from typing import NamedTuple

from fourcures_storage.clock import now
from fourcures_storage.log import EventLog
from fourcures_storage.notes import Event, Note, Notes

from ..errors import Conflict, TooMany, Unauthorized
from ..store.receipts import made_before
from ..tokens import Tokens
from .lookalikes import looks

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

    @property
    def signed(self) -> str:
        """What its token is the signature of."""
        return f"{self.number}|{self.nonce}"


class Roll(NamedTuple):
    """The entrants that have not been removed."""

    by_number: dict[int, Entrant]
    by_name: dict[str, Entrant]
    """Under `str.casefold`, since names that differ only in case would pass for each other."""

    def named(self, name: str) -> Entrant | None:
        found = self.by_name.get(name.casefold())
        return found if found and found.name == name else None


_NOBODY = Roll({}, {})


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
    def __init__(self, log: EventLog, tokens: Tokens, most: int) -> None:
        self._notes, self._key = Notes(log, _fold), log.keys.in_shard(0, "entrants")
        self._tokens, self._most = tokens, most

    def roll(self) -> Roll:
        return self._notes.read(self._key) or _NOBODY

    def register(
        self,
        name: str,
        public: bool,
        receipt: str,
        invited_to: str | None = None,
        admit: Callable[[Roll], None] = lambda _: None,
    ) -> Entrant:
        """`admit` may refuse a request that is no retry."""
        self._tokens.refresh()
        data = {"name": name, "public": public, "nonce": secrets.token_hex(8), "receipt": receipt}

        def decide(roll: Roll) -> Event | None:
            if made_before(receipt, ((each.receipt, each) for each in roll.by_number.values())):
                return None
            admit(roll)
            alike = (each for each in roll.by_number.values() if looks(each.name) & looks(name))
            if other := roll.by_name.get(name.casefold()) or next(alike, None):
                detail = (
                    f"an entrant is already called {other.name}; "
                    "if it is yours, use its token, and otherwise choose another name"
                )
                raise Conflict("name_taken", detail)
            if len(roll.by_number) >= self._most:
                detail = f"this service takes {self._most:,} entrants; its operator can remove some"
                raise TooMany("too_many_entrants", detail, seconds=3600)
            return "registered", {**data, "invited_to": invited_to}

        return self._change(decide).by_name[name.casefold()]

    def note_connected(self, entrant: Entrant) -> Entrant:
        def decide(roll: Roll) -> Event | None:
            current = roll.by_number.get(entrant.number)
            is_first = current and current.connected_at is None
            return ("connected", {"number": entrant.number, "at": now()}) if is_first else None

        return self._change(decide).by_number.get(entrant.number, entrant)

    def remove(self, entrant: Entrant) -> None:
        event = "removed", {"number": entrant.number}
        self._change(lambda roll: event if entrant.number in roll.by_number else None)

    def token_of(self, entrant: Entrant) -> str:
        return f"entrant{entrant.number}_{self._tokens.sign('entrant', entrant.signed)}"

    def bearer(self, token: str | None) -> Entrant:
        """Whose token this is. Raises `Unauthorized`."""
        match = _TOKEN.fullmatch(token or "")
        entrant = self.roll().by_number.get(int(match[1])) if match else None
        if match and entrant and self._tokens.has_signed("entrant", entrant.signed, match[2]):
            return entrant
        detail = "this is no entrant's token, or the entrant was removed; register for a new one"
        raise Unauthorized("bad_token", detail)

    def _change(self, decide: Callable[[Roll], Event | None]) -> Roll:
        return self._notes.change(self._key, lambda roll: decide(roll or _NOBODY)) or _NOBODY
