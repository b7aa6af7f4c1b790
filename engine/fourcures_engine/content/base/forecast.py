"""Forecast, and the question that it asks."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ...core import commands as cmd
from ...core import events as ev
from ...core.pieces import FORECAST_DEPTH
from ...core.refusals import Refusal
from ...rules.draft import Draft
from ...rules.event_card import EventCard
from ...rules.phase import Phase
from ...rules.rule import Rule, shared
from ...rules.state import Question, State

if TYPE_CHECKING:
    from ...core.view import View


class Arranging(Phase):
    id = "forecast"

    def safe_answer(self, view: "View") -> cmd.Command:
        return view.legal[0]

    def question_in(self, view: "View") -> Question:
        return Question(self.id, view.waiting_for, view.full_forecast or view.forecast)


class Arrange(Rule[Any]):
    """Answered by `arrange` if all cards shown are cities, and else by another command."""

    phases = ("forecast",)

    def __init__(self, command: Any = cmd.Arrange) -> None:
        self._command, self.commands = command, (command,)

    def offers(self, state: State, seat: int) -> Sequence[Any]:
        return (self._command(state.subject_of("forecast")),) if self._fits(state) else ()

    def listed_form(self, state: State, command: Any) -> Any:
        shown = state.subject_of("forecast")
        same_cards = len(shown) == len(command.order) and all(c in command.order for c in shown)
        return self._command(shown) if same_cards else command

    def why_not(self, state: State, seat: int, command: Any) -> Refusal:
        if not self._fits(state):
            return Refusal("other_arrangement", type=command.type)
        return Refusal("not_the_forecast", cities=state.subject_of("forecast"))

    def perform(self, game: Draft, seat: int, command: Any) -> None:
        game.emit(ev.ForecastArranged(command.order, game.rules.has_other_infection_cards))

    def _fits(self, state: State) -> bool:
        shown: tuple[str, ...] = state.subject_of("forecast")
        return (ev.only_cities(shown) == shown) == (self._command is cmd.Arrange)


class Forecast(EventCard[cmd.Forecast]):
    command = cmd.Forecast
    always_has_a_use = True
    new_phases = (Arranging(),)
    rules = (Arrange(),)

    def uses(self, state: State, holder: int | None) -> Sequence[cmd.Forecast]:
        return (shared(cmd.Forecast, holder),)

    def take_effect(self, game: Draft, owner: int, command: cmd.Forecast) -> None:
        cards = game.infection_deck[:FORECAST_DEPTH]
        game.emit(ev.ForecastShown(owner, cards, game.rules.has_other_infection_cards))
