"""A table at one moment. Times are milliseconds since 1970."""

from typing import NamedTuple

from fourcures_engine.core.events import MoveMade
from fourcures_engine.core.options import Options
from fourcures_engine.core.pieces import WINDOWS, Status
from fourcures_engine.core.reveals import REVEAL
from fourcures_engine.rules.state import State

from .events import Consent, Fixture, TurnPlanned, Windows

PLANNED = ("actions", "before_draw", "lab_bonus")
"""The phases of its own turn that a bot's plan covers."""


class Seat(NamedTuple):
    name: str | None = None
    bot: str | None = None
    taken: bool = False
    """Whether somebody holds its token, even if a bot minds it meanwhile."""
    tenure: int = 0
    """Tells its occupants apart, in any history of the game."""
    held: bool = False
    """Whether it is kept for somebody who has yet to come to this rematch."""
    had_person: bool = False
    """Whether its cards are or were a person's, which the service never shows for them."""
    hides_hand: bool = False
    """Whether its bot would rather not show it."""
    shows_hand: bool = False
    """Whether its person, on sitting down, chose to show it."""
    windows: Windows = "always"
    consent: Consent = "ask"
    watch_seconds: float = 0
    """How long it takes to watch one event."""
    caught_up_at: int = 0
    """When it will have watched all that has happened; kept only under a clock."""
    hinted_in_turn: int = 0
    answered_in: int = 0
    """The version of its latest pass or accept, or of its bot's latest signal."""

    @property
    def is_open(self) -> bool:
        return not self.taken and self.bot is None


class Played(NamedTuple):
    before: State
    move: MoveMade
    late: bool
    request: int
    """The version from which its request set out, which the moves of one list share."""
    by_person: bool
    """False for a bot's move, and for what a preference answered."""
    said_since: tuple[MoveMade, ...] = ()
    """The signals that followed it."""


class Cast(NamedTuple):
    """Each seat's name and role, as they were up to a version."""

    until: int
    seats: tuple[tuple[str | None, str | None], ...]
    earlier: "Cast | None"


class Table(NamedTuple):
    options: Options
    created_at: int
    seats: tuple[Seat, ...]
    version: int = 1
    game: State | None = None
    abandoned: bool = False
    moves: int = 0
    """How many moves stand, signals not counted: what a bot's `rng` goes by."""
    undoable: tuple[Played, ...] = ()
    """The moves of this turn; with manual draws, of the whole game."""
    undone: int = 0
    """Actions of this turn that were taken back and not yet played anew."""
    changed_in: int = 1
    """The version of the latest event that makes every earlier view stale."""
    changed_at: int = 0
    deadline: int | None = None
    clock_set_at: int = 0
    absent: frozenset[int] = frozenset()
    """The seats whose clock ran out in this turn, and that have given no sign since."""
    late: bool = False
    """Whether the next move is made for a seat whose clock ran out."""
    fixture: Fixture | None = None
    plan: TurnPlanned | None = None
    """What the active seat's bot has yet to do of its last answer."""
    former: Cast | None = None
    rematch: str | None = None

    @property
    def cast(self) -> Cast:
        roles = self.game.roles if self.game else [seat.role for seat in self.options.seats]
        names = (seat.name for seat in self.seats)
        return Cast(self.version, tuple(zip(names, roles, strict=True)), self.former)

    @property
    def status(self) -> Status:
        if self.abandoned:
            return "abandoned"
        return self.game.status if self.game else "lobby"

    @property
    def is_over(self) -> bool:
        return self.status not in ("lobby", "playing")

    @property
    def is_manual(self) -> bool:
        return self.game.manual if self.game else self.options.variant.draws == "manual"

    @property
    def awaits_card(self) -> bool:
        """Then no bot is asked and no clock runs, since only a person can say what it is."""
        return self.game is not None and self.game.phase == REVEAL and not self.abandoned

    @property
    def this_turn(self) -> tuple[Played, ...]:
        game = self.game
        if game and game.manual:
            return tuple([played for played in self.undoable if played.before.turn == game.turn])
        return self.undoable

    @property
    def recorded_moves(self) -> int:
        """The next move's index in the record."""
        return self.moves + (self.game.says if self.game else 0)

    @property
    def bot_pause(self) -> int:
        """Before an action of any kind, and not before an answer or a pass."""
        game = self.game
        is_acting = game and game.phase == game.step and game.phase not in WINDOWS
        return round(self.options.bot_seconds * 1000) if is_acting else 0

    @property
    def live_game(self) -> State | None:
        game = self.game
        return game if game and game.status == "playing" and not self.abandoned else None

    def current_since(self, seat: int | None) -> int:
        """The oldest version whose view this seat may still act on."""
        return max(self.changed_in, 0 if seat is None else self.seats[seat].answered_in)
