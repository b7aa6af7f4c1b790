"""The steps of a player's turn."""

from typing import TYPE_CHECKING

from ..core import commands as cmd
from ..core import events as ev
from ..core.pieces import CARDS_PER_DRAW
from . import infection
from .consent import without_declined
from .draft import Draft
from .draws import top_player_cards
from .endings import lose
from .phase import Step
from .rule import IN_WINDOWS, PlainAnswer, shared
from .state import State
from .turn import start_turn_after

if TYPE_CHECKING:
    from ..core.view import View


class Actions(Step):
    id = "actions"
    allows_event_cards = True

    def waits_for(self, state: State) -> tuple[int, ...]:
        seat = state.active
        if state.actions_left:
            return (seat,)
        for rule in state.rules.answers[self.id][state.roles[seat]].may_be_free:
            if without_declined(state, seat, rule.free_offers(state, seat)):
                return (seat,)
        return ()

    def go_on(self, game: Draft) -> None:
        game.emit(shared(ev.ActionsEnded, game.active))

    def safe_answer(self, view: "View") -> cmd.Command:
        return cmd.EndActions()


class EndActions(PlainAnswer[cmd.EndActions]):
    offer = cmd.EndActions()
    phases: tuple[str, ...] = ("actions",)
    rank = 2

    def perform(self, game: Draft, seat: int, command: cmd.EndActions) -> None:
        game.emit(shared(ev.ActionsEnded, seat))


class GiveUpActions(EndActions):
    """`end_actions` in a step of some content's own, which no draw follows."""

    def __init__(self, step: str) -> None:
        super().__init__()
        self.phases = (step,)

    def perform(self, game: Draft, seat: int, command: cmd.EndActions) -> None:
        game.emit(ev.ActionSpent(0))


class Window(Step):
    """Waits for every seat that could play an event card, and has not passed."""

    allows_event_cards = True
    is_window = True

    def waits_for(self, state: State) -> tuple[int, ...]:
        cards, hooks = state.rules.event_cards, state.rules.hooks.window_waits_for
        if not state.held_event_cards and not hooks:
            return ()
        seats = set()
        for card, seat, _ in state.held_event_cards:
            if seat not in state.passed and cards[card].is_playable(state):
                seats.add(seat)
        for window_waits_for in hooks:
            seats.update(window_waits_for(state))
        return tuple(sorted(seats.difference(state.passed, state.passed_for_turn)))

    def safe_answer(self, view: "View") -> cmd.Command:
        return cmd.Pass()


class Pass(PlainAnswer[cmd.Pass]):
    offer = cmd.Pass()
    phases = (IN_WINDOWS,)

    def listed_form(self, state: State, command: cmd.Pass) -> cmd.Pass:
        return self.offer if command.until == "turn_end" else command

    def perform(self, game: Draft, seat: int, command: cmd.Pass) -> None:
        game.emit(shared(ev.WindowPassed, seat, command.until is not None))


class BeforeDraw(Window):
    id = "before_draw"

    def go_on(self, game: Draft) -> None:
        if len(game.player_deck) >= CARDS_PER_DRAW:
            cards, mutations = top_player_cards(game, CARDS_PER_DRAW)
            game.emit(ev.CardsDrawn(game.active, cards, game.hand_open[game.active], mutations))
            infection.resolve_drawn_card(game)
        elif any(hook(game) for hook in game.rules.hooks.wins_when_deck_fails):
            game.emit(ev.GameWon())
        else:
            lose(game, "cards")


class BeforeIntensify(Window):
    id = "before_intensify"
    defers_discards = True
    takes_any_event_card = False

    def go_on(self, game: Draft) -> None:
        infection.intensify(game)


class BetweenEpidemics(Window):
    id = "between_epidemics"
    defers_discards = True

    def go_on(self, game: Draft) -> None:
        infection.resolve_drawn_card(game)


class BeforeInfection(Window):
    id = "before_infection"

    def waits_for(self, state: State) -> tuple[int, ...]:
        if _is_quiet(state) or state.infections_drawn >= infection.cards_due(state):
            return ()
        return Window.waits_for(self, state)

    def go_on(self, game: Draft) -> None:
        if _is_quiet(game):
            game.emit(ev.InfectionSkipped())
        elif game.infections_drawn < infection.cards_due(game):
            infection.draw_infection_card(game)
            return
        for after_infections in game.rules.hooks.after_infections:
            after_infections(game)
        if game.step == self.id:
            start_turn_after(game, game.active)


def _is_quiet(state: State) -> bool:
    return state.quiet_night and not state.infections_drawn
