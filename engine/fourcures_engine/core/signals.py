"""What has been said at the table, and how long it stands.

Signals lapse without an event, so that talk adds none that an older client would not know.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from .board import City, Color
from .commands import SignalKind
from .declarations import AbsentIfNull
from .pieces import Seat

if TYPE_CHECKING:
    from .state import State

MOST_STANDING = 3
SAYS_PER_TURN = 3
"""For bots, which would otherwise never get round to a move."""


@dataclass(frozen=True, slots=True)
class Signal:
    """Something that a seat has said, and that still stands."""

    seat: Annotated[Seat, "Who said it."]
    turn: Annotated[int, "When."]
    kind: SignalKind
    color: Annotated[Color | None, AbsentIfNull()] = None
    teammate: Annotated[Seat | None, AbsentIfNull(), "Whom it is meant for."] = None
    city: Annotated[City | None, AbsentIfNull()] = None


def with_signal(signals: tuple[Signal, ...], new: Signal) -> tuple[Signal, ...]:
    """It replaces a like one of its seat's, and pushes out the seat's oldest beyond three."""
    own = [s for s in signals if s.seat == new.seat and _meaning(s) != _meaning(new)]
    kept = own[-(MOST_STANDING - 1) :]
    return (*(s for s in signals if s.seat != new.seat or s in kept), new)


def still_standing(state: "State", treated: City | None = None) -> tuple[Signal, ...]:
    return tuple(signal for signal in state.signals if not _is_met(state, signal, treated))


def after_turn(state: "State", following: int) -> tuple[Signal, ...]:
    """Those that outlast the turn which ends as that of the `following` seat starts."""
    ending = state.players[state.players.index(following) - 1]

    def lapses(signal: Signal) -> bool:
        if signal.kind == "meet":
            return ending == signal.teammate and state.turn > signal.turn
        return signal.kind == "treat" and state.turn + 1 - signal.turn >= len(state.players)

    return tuple(signal for signal in state.signals if not lapses(signal))


def _is_met(state: "State", signal: Signal, treated: City | None) -> bool:
    if signal.color is not None:
        return state.diseases[signal.color] != "active"
    if signal.kind == "meet" and signal.teammate is not None:
        return state.pawns[signal.seat] == state.pawns[signal.teammate] == signal.city
    return signal.city == treated


def _meaning(signal: Signal) -> tuple[object, ...]:
    return signal.kind, signal.color, signal.teammate, signal.city
