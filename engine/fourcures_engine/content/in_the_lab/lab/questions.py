"""The lab's three questions: the builder's bonus, where a sequence goes, and which line closes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ....core.commands import Command
from ....core.pieces import (
    SPARE_HAND,
)
from ....core.refusals import Refusal
from ....core.view import View
from ....rules import actions
from ....rules.draft import Draft
from ....rules.phase import Phase
from ....rules.rule import (
    Amendment,
    PlainAnswer,
    Rule,
)
from ....rules.state import Question, State
from ...base.event_cards import GovernmentGrant
from .. import commands as own
from . import events as lab
from .events import Bench
from .sequences import SEQUENCES, cubes_on, fill, new_line


class _LabQuestion(Phase):
    def safe_answer(self, view: View) -> Command:
        return view.legal[-1]

    def question_in(self, view: View) -> Question:
        return Question(self.id, view.waiting_for, view.cdc_decides)


class Bonus(_LabQuestion):
    id = lab.BONUS


class Placing(_LabQuestion):
    id = lab.PLACING


class Closing(_LabQuestion):
    id = lab.CLOSING


class BuildersBonus(Amendment[Any]):
    amends = (actions.BuildStation, GovernmentGrant)

    def before(self, game: Draft, seat: int, command: Any) -> None:
        holder = getattr(command, "holder", None)
        by_cdc = game.variant.mode == "solo" and command.type in game.hands[SPARE_HAND]
        game.emit(lab.LabQuestionAsked(lab.BONUS, seat if holder is None else holder, by_cdc))


class Skip(PlainAnswer[own.Skip]):
    offer = own.Skip()
    phases = (lab.BONUS,)
    rank = 2

    def perform(self, game: Draft, seat: int, command: own.Skip) -> None:
        game.emit(lab.LabQuestionAnswered())


class PlaceSequence(Rule[own.PlaceSequence]):
    commands = (own.PlaceSequence,)
    phases = (lab.PLACING,)

    def offers(self, state: State, seat: int) -> Sequence[own.PlaceSequence]:
        bench = Bench.of(state)
        has_room = len(bench.open_lines()) < len(state.stations)
        numbers = [number for number, line in enumerate(bench.lines) if line or has_room]
        return [*map(own.PlaceSequence, numbers), own.PlaceSequence()]

    def why_not(self, state: State, seat: int, command: own.PlaceSequence) -> Refusal:
        return Refusal("line_needs_a_station")

    def perform(self, game: Draft, seat: int, command: own.PlaceSequence) -> None:
        bench = Bench.of(game)
        card = bench.shown or ""
        game.emit(lab.LabQuestionAnswered())
        if command.line is None:
            game.emit(lab.SequenceDiscarded(card))
            return
        was, now = bench.lines[command.line], new_line(card)
        if was and was.color in SEQUENCES[card].allows:
            now = fill(replace(was, sequence=card, spots=now.spots), cubes_on(was), game.diseases)
        game.emit(lab.SequencePlaced(card, command.line, now))


class CloseLine(Rule[own.CloseLine]):
    commands = (own.CloseLine,)
    phases = (lab.CLOSING,)

    def offers(self, state: State, seat: int) -> Sequence[own.CloseLine]:
        return [own.CloseLine(number) for number, _ in Bench.of(state).open_lines()]

    def why_not(self, state: State, seat: int, command: own.CloseLine) -> Refusal:
        return Refusal("line_is_closed")

    def perform(self, game: Draft, seat: int, command: own.CloseLine) -> None:
        game.emit(lab.LabQuestionAnswered())
        game.emit(lab.LineClosed(command.line))
