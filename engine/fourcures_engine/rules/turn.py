"""The course of a turn: the game runs on by itself until somebody has a decision."""

from ..core import events as ev
from ..core.draft import Draft
from ..core.state import State
from .rule import shared


def run_on(game: Draft) -> None:
    steps = game.rules.steps
    while game.status == "playing":
        step = steps[game.step]
        phase, seats = interruption(game) or (game.step, step.waits_for(game))
        if not seats:
            step.go_on(game)
        else:
            if phase != game.phase or seats != game.waiting_for:
                game.emit(shared(ev.PhaseChanged, phase, seats))
            return


def interruption(state: State) -> tuple[str, tuple[int, ...]] | None:
    """A phase, and its seats, that comes before the step can go on."""
    if state.questions:
        return state.questions[-1][:2]
    book = state.rules
    if state.largest_hand > book.lowest_hand_limit or book.hooks.must_discard:
        limits = [(n, len(state.hands[n]) > state.role(n).hand_limit) for n in state.players]
        seats: list[int | None] = [seat for seat, is_over in limits if is_over]
        for seat in [*seats, *(hook(state) for hook in book.hooks.must_discard)]:
            if seat is not None and not book.steps[state.step].defers_discards:
                return "discard", (seat,)
    return None


def start_turn_after(game: Draft, previous: int) -> None:
    players = game.players
    seat = players[(players.index(previous) + 1) % len(players)]
    game.emit(shared(ev.TurnStarted, game.turn + 1, seat, game.role(seat).actions))
    for on_turn_start in game.rules.hooks.on_turn_start:
        on_turn_start(game)
    use_turn_start_power(game)


def use_turn_start_power(game: Draft) -> None:
    if power := game.role(game.active).on_turn_start:
        power(game, game.active)
