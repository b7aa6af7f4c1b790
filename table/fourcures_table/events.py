"""What happens at the table and not in the game. `store.codec` says how these may change."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from fourcures_engine.core.commands import Command
from fourcures_engine.core.declarations import AbsentIfNull
from fourcures_engine.core.events import Event, GameLost, GameWon, MoveMade
from fourcures_engine.core.options import Options
from fourcures_engine.core.pieces import Card, Seat
from fourcures_engine.core.reveals import AnyCard
from fourcures_engine.rules.draft import Draft, effect

Windows = Literal["always", "key", "never"]
Consent = Literal["ask", "auto"]
Upset = Literal["learned", "declined", "signal", "teammate"]
SeatOrHost = Annotated[Seat | None, "The seat; null for the host."]


@dataclass(frozen=True, slots=True)
class TableEvent(Event):
    pass


@dataclass(frozen=True, slots=True)
class Fixture:
    """A game's place in a tournament with remote entrants."""

    tournament: str
    index: int
    move_seconds: float


@dataclass(frozen=True, slots=True)
class GameCreated(TableEvent):
    """A game's first event."""

    type = "game_created"
    public = ()
    options: Options
    created_at: int
    fixture: Fixture | None = None
    stand_ins: Mapping[int, str] = field(default_factory=dict)
    """Those of the record whose moves it starts with."""
    hiding: tuple[int, ...] = ()
    """The seats whose bots would rather not show their hands."""


@dataclass(frozen=True, slots=True)
class SeatTaken(TableEvent):
    """Somebody sat down."""

    type = "seat_taken"
    public = ("seat", "name", "held")
    seat: Seat
    name: Annotated[str | None, "What to call the seat."]
    tenure: int = 0
    """What its token is bound to; with 0, the number of the seat's occupants so far."""
    shows_hand: bool = False
    """Whether its hand is shown as soon as there is one."""
    held: Annotated[bool, "Whether it is kept, in a rematch, for somebody yet to come."] = False


@dataclass(frozen=True, slots=True)
class SeatHandedToBot(TableEvent):
    """A bot plays the seat from now on."""

    type = "seat_handed_to_bot"
    public = ("seat", "bot")
    seat: Seat
    bot: Annotated[str, "The bot's name."]
    hides_hand: bool = False


@dataclass(frozen=True, slots=True)
class SeatTakenBack(TableEvent):
    """The seat's owner took it back from a bot, or came to a rematch."""

    type = "seat_taken_back"
    public = ("seat",)
    seat: Seat


@dataclass(frozen=True, slots=True)
class SeatOpened(TableEvent):
    """The host opened the seat or its holder left it, and its token no longer works."""

    type = "seat_opened"
    public = ("seat", "left")
    seat: Seat
    left: Annotated[bool, "Whether its holder gave it up."] = False


@dataclass(frozen=True, slots=True)
class PreferencesSet(TableEvent):
    """A seat chose what it wants to be asked."""

    type = "preferences_set"
    public = ("seat", "windows", "consent", "watch_seconds")
    seat: Seat
    windows: Windows
    consent: Consent
    watch_seconds: Annotated[float, "Its time for watching one event."] = 0


@dataclass(frozen=True, slots=True)
class ChatSaid(TableEvent):
    """A seat, or with none the host, typed something to everybody."""

    type = "chat_said"
    public = ("seat", "text")
    seat: SeatOrHost
    text: Annotated[str, "Plain text, never markup."]


@dataclass(frozen=True, slots=True)
class ReasonGiven(TableEvent):
    """A bot said why it makes its next move. It names no hidden card."""

    type = "reason_given"
    public = ("seat",)
    seat: Seat
    english: str
    message: str | None = None
    """As JSON, the template and the parameters that word it in any language."""


@dataclass(frozen=True, slots=True)
class TurnPlanned(TableEvent):
    """A bot's list stopped early, and the table keeps the rest for it."""

    type = "turn_planned"
    public = ("seat",)
    seat: Seat
    commands: tuple[Command, ...]
    asides: tuple[ReasonGiven | None, ...] = ()
    """What it says with each command."""
    upset_by: Upset | None = None
    """Why the bot must be asked again, if it must."""
    is_announced: bool = False


@dataclass(frozen=True, slots=True)
class SignalLapsed(TableEvent):
    """A request to meet or to treat ran out unmet. Only at a table with a person."""

    type = "signal_lapsed"
    public = ("seat", "signal")
    seat: Seat
    signal: Annotated[Command, "The `say` command."]


@dataclass(frozen=True, slots=True)
class MoveByPreference(MoveMade):
    """A pass or an accept that the table made for a seat."""

    type = "move_by_preference"
    shown_as = MoveMade.type


@effect
def _move_by_preference(game: Draft, event: MoveByPreference) -> None:
    """As any move: what it did is in the events after it."""


@dataclass(frozen=True, slots=True)
class HintTaken(TableEvent):
    """A seat took a hint."""

    type = "hint_taken"
    public = ("seat",)
    seat: Seat


@dataclass(frozen=True, slots=True)
class ActionUndone(TableEvent):
    """The latest move that stood was taken back. An undo has one of these for each move."""

    type = "action_undone"
    public = ("seat", "unheld", "card")
    seat: Seat
    unheld: Annotated[tuple[Card, ...], "Cards that were since said to be held, and are not."] = ()
    card: Annotated[AnyCard | None, AbsentIfNull(), "If the move was a `reveal`: its card."] = None


@dataclass(frozen=True, slots=True)
class ClockSet(TableEvent):
    """The decision that is awaited has a deadline."""

    type = "clock_set"
    public = ()
    deadline: int


@dataclass(frozen=True, slots=True)
class ClockRanOut(TableEvent):
    """A seat was late, and the next move is made for it."""

    type = "clock_ran_out"
    public = ("seat",)
    seat: Seat
    stand_in: str = "heuristic"


@dataclass(frozen=True, slots=True)
class GameAbandoned(TableEvent):
    """A seat, or with none the host, ended the game unfinished."""

    type = "game_abandoned"
    public = ("seat",)
    seat: SeatOrHost
    forfeit: tuple[str, str] | None = None
    """In a tournament: the kind of the bot's fault, and its reason."""


@dataclass(frozen=True, slots=True)
class RematchMade(TableEvent):
    """A seat, or with none the host, asked to play again, and the new game stands."""

    type = "rematch_made"
    public = ("seat", "game")
    seat: SeatOrHost
    game: Annotated[str, "The new game's id."]


ENDINGS = (GameWon, GameLost, GameAbandoned)

TABLE_EVENT_TYPES: dict[str, type[Event]] = {
    kind.type: kind
    for kind in (
        *(GameCreated, SeatTaken, SeatHandedToBot, SeatTakenBack, SeatOpened, PreferencesSet),
        *(ChatSaid, ReasonGiven, TurnPlanned, SignalLapsed, HintTaken, MoveByPreference),
        *(ActionUndone, ClockSet, ClockRanOut, GameAbandoned, RematchMade),
    )
}
