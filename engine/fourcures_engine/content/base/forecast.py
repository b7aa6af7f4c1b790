"""Forecast, and the question that it asks."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...core import commands as cmd
from ...core import events as ev
from ...core.pieces import FORECAST_DEPTH
from ...core.refusals import Refusal
from ...rules.draft import Draft
from ...rules.draws import top_infection_cards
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
        return Question(self.id, view.waiting_for, view.forecast)


class Arrange(Rule[cmd.Arrange]):
    commands = (cmd.Arrange,)
    phases = ("forecast",)

    def offers(self, state: State, seat: int) -> Sequence[cmd.Arrange]:
        return (cmd.Arrange(state.subject_of("forecast")),)

    def listed_form(self, state: State, command: cmd.Arrange) -> cmd.Arrange:
        shown = state.subject_of("forecast")
        same_cards = len(shown) == len(command.order) and all(c in command.order for c in shown)
        return cmd.Arrange(shown) if same_cards else command

    def why_not(self, state: State, seat: int, command: cmd.Arrange) -> Refusal:
        return Refusal("not_the_forecast", cities=state.subject_of("forecast"))

    def perform(self, game: Draft, seat: int, command: cmd.Arrange) -> None:
        game.emit(ev.ForecastArranged(command.order))


class Forecast(EventCard[cmd.Forecast]):
    command = cmd.Forecast
    always_has_a_use = True
    new_phases = (Arranging(),)
    rules = (Arrange(),)

    def uses(self, state: State, holder: int | None) -> Sequence[cmd.Forecast]:
        return (shared(cmd.Forecast, holder),)

    def take_effect(self, game: Draft, owner: int, command: cmd.Forecast) -> None:
        cards = top_infection_cards(game, FORECAST_DEPTH)
        game.emit(ev.ForecastShown(owner, cards))
