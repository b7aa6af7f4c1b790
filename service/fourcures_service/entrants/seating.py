"""Who may seat an entrant, and what becomes of its seats when it is removed."""

from collections.abc import Sequence
from functools import partial

from fourcures_engine.core.refusals import Malformed, coded
from fourcures_engine.wire.suggestions import nearest, quoted
from fourcures_storage.connection import STORE_ERRORS
from fourcures_storage.scripts import even_if_full
from fourcures_table import seating
from fourcures_table.change import Change
from fourcures_table.entrant_seats import MARK, entrant_of

from ..errors import Forbidden, NotFound, TooMany
from ..store.tables import Tables, Wanted
from . import answers
from .game_lists import GameLists
from .registry import Entrant, Registry

STAND_IN = "heuristic"
REMOVED = "was removed from the service"


class Seating:
    def __init__(
        self, registry: Registry, tables: Tables, lists: GameLists, most_games: int
    ) -> None:
        self._registry, self._tables, self._lists = registry, tables, lists
        self._most_games = most_games

    def require_seatable(
        self, bots: Sequence[tuple[str, str | None]], token: str | None, is_operator: bool
    ) -> dict[str, Entrant]:
        """Takes bots with the paths of their fields, and gives the entrants among them."""
        names = {name: path for path, bot in bots if (name := entrant_of(bot)) is not None}
        if not names:
            return {}
        roll, found = self._registry.roll(), {}
        owner = self._registry.bearer(token) if token else None
        for name, path in names.items():
            if (entrant := roll.named(name)) is None:
                guess = nearest(name, [e.name for e in roll.by_number.values() if e.public])
                advice = f"did you mean {MARK}{guess}?" if guess else "it must register first"
                cause = f"{quoted(MARK + name)} is not an entrant; {advice}"
                raise Malformed([(path, coded(cause, "no_such_entrant", text=MARK + name))])
            if not (entrant.public or is_operator or (owner and owner.number == entrant.number)):
                detail = f"{MARK}{name} is not public; send its token as `entrant_token`"
                raise Forbidden("entrant_not_public", detail)
            found[name] = entrant
        return found

    def require_room(self, name: str) -> None:
        if len(self._lists.read(name)) >= self._most_games:
            detail = f"{MARK}{name} is in {self._most_games:,} games, the most that an entrant may"
            raise TooMany("entrant_busy", f"{detail}; wait for one to end", seconds=5)

    def remove(self, name: str) -> None:
        if (entrant := self._registry.roll().named(name)) is None:
            raise NotFound("no_such_entrant", f"there is no entrant called {quoted(name)}")
        # Before, so that a removal that fails can be repeated; after, for seats given meanwhile.
        with even_if_full():
            self._unseat(name)
            self._registry.remove(entrant)
            self._unseat(name)
        self._lists.ring(name)

    def _unseat(self, name: str) -> None:
        """Whoever takes the name next must not inherit its seats."""
        decide = partial(_unseat, MARK + name)
        wanted = [Wanted(game_id, b"", decide) for game_id in self._lists.read(name)]
        for result in self._tables.change_many(wanted):
            if isinstance(result, STORE_ERRORS):
                raise result


def _unseat(bot: str, change: Change) -> None:
    for index, seat in enumerate(change.table.seats):
        if seat.bot == bot and not change.table.is_over:
            if change.table.fixture:
                answers.fail(change, index, "exited", REMOVED)
            else:
                seating.hand_to_bot(change, index, STAND_IN)
