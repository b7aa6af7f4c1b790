"""The four lab actions. Each can be an action, a role's free one, a bonus or the CDC's."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import TypeVar

from ....core import events as ev
from ....core.board import CITIES, COLOR_OF, Color
from ....core.chance import shuffle
from ....core.commands import Command
from ....core.lab_fields import Line
from ....core.pieces import (
    SPARE_HAND,
    Card,
)
from ....core.refusals import Refusal
from ....rules.draft import Draft
from ....rules.draws import top_card
from ....rules.effects import take_cubes
from ....rules.endings import lose
from ....rules.rule import (
    Action,
)
from ....rules.state import State
from ...on_the_brink.purple import PURPLE
from .. import commands as own
from ..solo.events import CDC_STEP
from . import events as lab
from .events import Bench
from .sequences import FILLING_ORDER, SEQUENCES, cubes_on, fill

C = TypeVar("C", bound=Command)
Hand = tuple[Card, ...]

FREE_FOR = {
    "researcher": ("sequence",),
    "epidemiologist": ("process",),
    "local_liaison": ("characterize", "test_cure"),
}
ROUTES = {
    **dict.fromkeys(("sample_a", "sample_b"), ("centrifuge", "separator")),
    **dict.fromkeys(("centrifuge", "separator"), ("growth", "sequence")),
    "growth": ("sequence",),
}


def _is_bonus(state: State) -> bool:
    return state.subject_of(lab.BONUS) is not None


def _is_own_action(state: State) -> bool:
    return state.acting_step == "actions" and not _is_bonus(state)


class _LabAction(Action[C]):
    phases = ("actions", lab.BONUS, CDC_STEP)
    may_be_free = True

    @abstractmethod
    def choices(self, state: State, bench: Bench, hand: Hand) -> Sequence[C]: ...

    @abstractmethod
    def why_no_choice(self, state: State, bench: Bench, hand: Hand, command: C) -> Refusal: ...

    def offers(self, state: State, seat: int) -> Sequence[C]:
        if _is_own_action(state) and state.pawns[seat] not in state.stations:
            return ()
        return self.choices(state, Bench.of(state), self._hand(state, seat))

    def free_offers(self, state: State, seat: int) -> Sequence[C]:
        return self.offers(state, seat) if self._is_free(state, seat) else ()

    def why_not(self, state: State, seat: int, command: C) -> Refusal:
        if _is_own_action(state) and state.pawns[seat] not in state.stations:
            return Refusal("no_station", city=state.pawns[seat], cities=state.stations)
        return self.why_no_choice(state, Bench.of(state), self._hand(state, seat), command)

    def pay(self, game: Draft, seat: int, command: C) -> None:
        if _is_bonus(game):
            game.emit(lab.LabQuestionAnswered())
        elif self._is_free(game, seat):
            game.emit(ev.PowerUsed(seat, command.type))
        else:
            super().pay(game, seat, command)

    def _is_free(self, state: State, seat: int) -> bool:
        free = FREE_FOR.get(state.roles[seat], ())
        unspent = self.commands[0].type in free and set(free).isdisjoint(state.used)
        return unspent and _is_own_action(state)

    def _hand(self, state: State, seat: int) -> Hand:
        by_cdc = state.subject_of(lab.BONUS) if _is_bonus(state) else state.acting_step == CDC_STEP
        return state.hands[SPARE_HAND if by_cdc else seat]


def _why_unfit(
    state: State, hand: Hand, card: Card, color: Color, infected: bool
) -> Refusal | None:
    """`infected`: whether purple asks for the card of a city that has a purple cube."""
    if color != PURPLE and COLOR_OF.get(card) != color:
        return Refusal("wrong_color", card=card, color=color)
    if card not in COLOR_OF:
        return Refusal("not_a_city_card", card=card)
    if color == PURPLE and infected and not state.count(card, PURPLE):
        return Refusal("no_cubes", city=card, color=PURPLE)
    return None if card in hand else Refusal("card_not_held", card=card)


class Characterize(_LabAction[own.Characterize]):
    commands = (own.Characterize,)

    def choices(self, state: State, bench: Bench, hand: Hand) -> Sequence[own.Characterize]:
        return [
            own.Characterize(number, color, card)
            for number, line in bench.open_lines()
            if line.color is None
            for color in state.uncured()
            if color in SEQUENCES[line.sequence].allows
            for card in hand
            if not _why_unfit(state, hand, card, color, infected=True)
        ]

    def why_no_choice(
        self, state: State, bench: Bench, hand: Hand, command: own.Characterize
    ) -> Refusal:
        line, color = dict(bench.open_lines()).get(command.line), command.color
        if line is None:
            return Refusal("line_is_closed")
        if line.color:
            return Refusal("line_has_a_color", color=line.color)
        if color not in state.uncured():
            return Refusal("already_cured", color=color)
        unfit = _why_unfit(state, hand, command.card, color, infected=True)
        return unfit or Refusal("sequence_forbids", card=line.sequence, color=color)

    def perform(self, game: Draft, seat: int, command: own.Characterize) -> None:
        game.emit(lab.LineCharacterized(command.line, command.color, command.card))
        for number, line in Bench.of(game).open_lines():
            if number != command.line and line.color == command.color:
                game.emit(lab.LineClosed(number))


class Process(_LabAction[own.Process]):
    commands = (own.Process,)

    def choices(self, state: State, bench: Bench, hand: Hand) -> Sequence[own.Process]:
        choices = []
        for dish, cubes in bench.dishes.items():
            for into in ROUTES[dish] if cubes else ():
                if into == "centrifuge":
                    choices += [own.Process(dish, into, color) for color in sorted(cubes)]
                elif into == "sequence":
                    numbers = [number for number, line in bench.open_lines() if line.color]
                    choices += [own.Process(dish, into, line=number) for number in numbers]
                else:
                    choices.append(own.Process(dish, into))
        return choices

    def why_no_choice(
        self, state: State, bench: Bench, hand: Hand, command: own.Process
    ) -> Refusal:
        dish, into = command.dish, command.into
        if into not in ROUTES[dish]:
            return Refusal("no_such_route", dish=dish, dishes=ROUTES[dish])
        if not bench.dishes[dish]:
            return Refusal("dish_is_empty", dish=dish)
        for name, goal in (("color", "centrifuge"), ("line", "sequence")):
            if (getattr(command, name) is None) == (into == goal):
                return Refusal("field_needed" if into == goal else "field_not_allowed", field=name)
        if command.color:
            return Refusal("not_in_dish", dish=dish, color=command.color)
        return Refusal("line_needs_a_color")

    def perform(self, game: Draft, seat: int, command: own.Process) -> None:
        bench, dish, into = Bench.of(game), command.dish, command.into
        cubes = bench.dishes[dish]
        if command.line is not None and (line := bench.lines[command.line]):
            game.emit(lab.LineFilled(dish, command.line, fill(line, cubes, game.diseases)))
        elif into == "growth":
            _grow(game, dish, cubes)
        else:
            kept = (
                {command.color: cubes[command.color]} if command.color else dict.fromkeys(cubes, 1)
            )
            game.emit(lab.DishProcessed(dish, into, kept))


def _grow(game: Draft, dish: str, cubes: Mapping[Color, int]) -> None:
    arrived, missing = dict(cubes), None
    for color in (color for color in FILLING_ORDER if color in cubes):
        arrived[color] += min(cubes[color], game.supply[color])
        if game.supply[color] < cubes[color]:
            missing = color
            break
    game.emit(lab.DishProcessed(dish, "growth", arrived))
    if missing:
        lose(game, "cubes", missing)


def _needs_infected_card(state: State) -> bool:
    return "worldwide_panic" in state.variant.challenges


def _why_untestable(line: Line | None) -> Refusal | None:
    if line is None or line.color is None:
        return Refusal("line_needs_a_color")
    if line.tested_by:
        return Refusal("line_is_tested")
    return None if cubes_on(line) else Refusal("line_needs_a_cube")


class TestCure(_LabAction[own.TestCure]):
    commands = (own.TestCure,)

    def choices(self, state: State, bench: Bench, hand: Hand) -> Sequence[own.TestCure]:
        return [
            own.TestCure(number, card, city or None)
            for number, line in bench.open_lines()
            if line.color and not _why_untestable(line)
            for card in hand
            if not _why_unfit(state, hand, card, line.color, _needs_infected_card(state))
            for city in [city for city in CITIES if state.count(city, line.color)] or [""]
        ]

    def why_no_choice(
        self, state: State, bench: Bench, hand: Hand, command: own.TestCure
    ) -> Refusal:
        line = dict(bench.open_lines()).get(command.line)
        color = (line and line.color) or ""
        return (
            _why_untestable(line)
            or _why_unfit(state, hand, command.card, color, _needs_infected_card(state))
            or (
                Refusal("no_cubes", city=command.city, color=color)
                if command.city
                else Refusal("field_needed", field="city")
            )
        )

    def perform(self, game: Draft, seat: int, command: own.TestCure) -> None:
        game.emit(lab.LineTested(command.line, command.card))
        line = Bench.of(game).lines[command.line]
        if command.city and line and line.color:
            take_cubes(game, command.city, line.color)


class DrawSequence(_LabAction[own.Sequence]):
    commands = (own.Sequence,)

    def choices(self, state: State, bench: Bench, hand: Hand) -> Sequence[own.Sequence]:
        return (own.Sequence(),) if bench.deck or bench.discard else ()

    def why_no_choice(
        self, state: State, bench: Bench, hand: Hand, command: own.Sequence
    ) -> Refusal:
        return Refusal("deck_is_empty")

    def perform(self, game: Draft, seat: int, command: own.Sequence) -> None:
        show_sequence(game)
        game.emit(lab.LabQuestionAsked(lab.PLACING, seat))


def show_sequence(game: Draft) -> str:
    if not (bench := Bench.of(game)).deck:
        label = f"sequences{bench.refills + 1}"
        game.emit(lab.SequencesShuffled(shuffle(game.seed, bench.discard, label)))
    card = top_card(game, Bench.of(game).deck, "sequence")
    game.emit(lab.SequenceShown(card))
    return card
