"""How long a signal stands."""

from ..core.board import City
from ..core.signals import MOST_STANDING, Signal
from .state import State


def with_signal(signals: tuple[Signal, ...], new: Signal) -> tuple[Signal, ...]:
    """It replaces a like one of its seat's, and pushes out the seat's oldest beyond three."""
    own = [s for s in signals if s.seat == new.seat and s.as_said() != new.as_said()]
    kept = own[-(MOST_STANDING - 1) :]
    return (*(s for s in signals if s.seat != new.seat or s in kept), new)


def still_standing(state: State, treated: City | None = None) -> tuple[Signal, ...]:
    return tuple(signal for signal in state.signals if not _is_met(state, signal, treated))


def after_hand_over(state: State, card: str, seats: set[int]) -> tuple[Signal, ...]:
    return tuple(s for s in state.signals if (s.card, {s.seat, s.teammate}) != (card, seats))


def after_turn(state: State, following: int) -> tuple[Signal, ...]:
    """Those that outlast the turn which ends as that of the `following` seat starts."""
    ending = state.players[state.players.index(following) - 1]

    def lapses(signal: Signal) -> bool:
        if signal.kind == "meet":
            return ending == signal.teammate and state.turn > signal.turn
        return signal.kind == "treat" and state.turn + 1 - signal.turn >= len(state.players)

    return tuple(signal for signal in state.signals if not lapses(signal))


def _is_met(state: State, signal: Signal, treated: City | None) -> bool:
    if signal.color is not None:
        return state.diseases[signal.color] != "active"
    if signal.card is not None:
        return False  # Not until the card changes hands.
    if signal.kind == "meet" and signal.teammate is not None:
        return state.pawns[signal.seat] == state.pawns[signal.teammate] == signal.city
    return signal.city == treated
