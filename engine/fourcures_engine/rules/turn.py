"""The course of a turn: the game runs on by itself until somebody has a decision."""

from ..core import events as ev
from .draft import Draft
from .naming import do_or_ask
from .rule import shared
from .state import State


def run_on(game: Draft) -> None:
    book = game.rules
    steps, safe_size = book.steps, -1 if book.hooks.must_discard else book.lowest_hand_limit
    while game.status == "playing":
        step = steps[game.step]
        stop = interruption(game) if game.questions or game.largest_hand > safe_size else None
        phase, seats = stop or (step.id, step.waits_for(game))
        if seats:
            if phase != game.phase or seats != game.waiting_for:
                game.emit(shared(ev.PhaseChanged, phase, seats))
            return
        if game.manual:
            do_or_ask(game, step.go_on)
        else:
            step.go_on(game)


def interruption(state: State) -> tuple[str, tuple[int, ...]] | None:
    """A phase, and its seats, that comes before the step can go on."""
    if state.questions:
        return state.questions[-1][:2]
    book = state.rules
    if not book.steps[state.step].defers_discards:
        for seat in state.players:
            if len(state.hands[seat]) > state.role(seat).hand_limit:
                return "discard", (seat,)
        for must_discard in book.hooks.must_discard:
            if (answerer := must_discard(state)) is not None:
                return "discard", (answerer,)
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
