"""How long a signal stands."""

from dataclasses import replace

from ..core.board import City
from ..core.commands import Command, ShowHand
from ..core.signals import MOST_STANDING, Signal
from .state import State


def with_signal(signals: tuple[Signal, ...], new: Signal) -> tuple[Signal, ...]:
    """It replaces a like one, and pushes out its seat's oldest beyond three; `listening` aside."""
    kept = [*(signal for signal in signals if _topic(signal) != _topic(new)), new]
    own = [signal for signal in kept if signal.seat == new.seat and signal.kind != "listening"]
    return tuple(signal for signal in kept if signal not in own[:-MOST_STANDING])


def _topic(signal: Signal) -> object:
    """A seat is given one plan at a time."""
    return signal.teammate if signal.steps else (signal.seat, signal.as_said())


def after_move(state: State, seat: int, command: Command) -> tuple[Signal, ...]:
    """A plan loses each step as it is made, and ends at any other action."""
    plan = next((s for s in state.signals if s.steps and s.teammate == seat == state.active), None)
    if not (plan and plan.steps):
        return state.signals
    is_step = command == plan.steps[0]
    if not is_step and (state.phase != "actions" or isinstance(command, ShowHand)):
        return state.signals
    rest = [replace(plan, steps=plan.steps[1:])] if is_step and plan.steps[1:] else []
    return (*(signal for signal in state.signals if signal is not plan), *rest)


def still_standing(state: State, treated: City | None = None) -> tuple[Signal, ...]:
    return tuple(signal for signal in state.signals if not _is_met(state, signal, treated))


def after_hand_over(state: State, card: str, seats: set[int]) -> tuple[Signal, ...]:
    return tuple(s for s in state.signals if (s.card, {s.seat, s.teammate}) != (card, seats))


def after_turn(state: State, following: int) -> tuple[Signal, ...]:
    """Those that outlast the turn which ends as that of the `following` seat starts."""
    ending = state.players[state.players.index(following) - 1]

    def lapses(signal: Signal) -> bool:
        if signal.kind in ("meet", "plan"):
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
    return signal.kind == "treat" and signal.city == treated
