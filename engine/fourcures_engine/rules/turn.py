"""The course of a turn: the game runs on by itself until somebody has a decision."""

from ..core import events as ev
from ..core.evolve import Draft
from ..core.pieces import ACTIONS_PER_TURN, CARDS_PER_DRAW, HAND_LIMIT, Phase
from ..core.state import State
from . import infection
from .event_cards import seats_with_playable_event
from .rule import shared

Decision = tuple[Phase, tuple[int, ...]]


def run_on(game: Draft) -> None:
    while game.status == "playing":
        if decision := pending_decision(game):
            if decision != (game.phase, game.waiting_for):
                game.emit(shared(ev.PhaseChanged, *decision))
            return
        _next_step(game)


def pending_decision(state: State) -> Decision | None:
    if state.proposal is not None:
        return "consent", state.yet_to_consent
    if state.forecaster is not None:
        return "forecast", (state.forecaster,)
    if state.step not in ("before_intensify", "between_epidemics"):
        for hand in state.hands:
            if len(hand) > HAND_LIMIT:
                return "discard", (state.hands.index(hand),)
    if state.step == "actions":
        return ("actions", (state.active,)) if state.actions_left else None
    if state.step == "before_infection" and (_is_quiet(state) or _infections_are_over(state)):
        return None
    if not state.held_events:
        return None
    holders = seats_with_playable_event(state).difference(state.passed, state.passed_for_turn)
    return (state.step, tuple(sorted(holders))) if holders else None


def _next_step(game: Draft) -> None:
    if game.step == "actions":
        game.emit(shared(ev.ActionsEnded, game.active))
    elif game.step == "before_draw":
        _draw_player_cards(game)
    elif game.step == "before_intensify":
        infection.intensify(game)
    elif game.step == "between_epidemics":
        infection.begin_epidemic(game)
    elif _is_quiet(game):
        game.emit(ev.InfectionSkipped())
        _start_next_turn(game)
    elif _infections_are_over(game):
        _start_next_turn(game)
    else:
        infection.draw_infection_card(game)


def _draw_player_cards(game: Draft) -> None:
    if len(game.player_deck) < CARDS_PER_DRAW:
        game.emit(ev.GameLost("cards"))
        return
    cards = tuple(sorted(game.player_deck[:CARDS_PER_DRAW]))
    game.emit(ev.CardsDrawn(game.active, cards, game.hand_open[game.active]))
    if game.epidemics_pending:
        infection.begin_epidemic(game)


def _start_next_turn(game: Draft) -> None:
    seat = (game.active + 1) % len(game.roles)
    game.emit(shared(ev.TurnStarted, game.turn + 1, seat, ACTIONS_PER_TURN))


def _is_quiet(state: State) -> bool:
    return state.quiet_night and not state.infections_drawn


def _infections_are_over(state: State) -> bool:
    return state.infections_drawn >= state.infection_rate
