"""How the lab changes treating, curing and the end of the game."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Any

from ....core import commands as cmd
from ....core.board import Color
from ....core.chance import shuffle
from ....core.lab_fields import SEQUENCE_CARD, Lab
from ....core.options import Options, Position
from ....core.pieces import (
    Card,
)
from ....core.refusals import Refusal
from ....core.view import View
from ....play.position import settle
from ....rules import actions
from ....rules.content import Challenge
from ....rules.draft import Draft
from ....rules.endings import all_beaten
from ....rules.hooks import Fault
from ....rules.rule import (
    Amendment,
    shared,
)
from ....rules.rulebook import rulebook
from ....rules.state import State
from ..solo.moves import CdcCure
from . import actions as lab_actions
from . import events as lab
from . import questions
from .events import Bench
from .position import lab_faults, opening
from .sequences import SEQUENCES, is_full, new_line

SAMPLE_DISHES = ("sample_a", "sample_b")
CARDS_SAVED = 2


class _TreatingGivesASample(Amendment[cmd.Treat]):
    amends = (actions.Treat,)

    def offers(self, state: State, seat: int, offers: Sequence[cmd.Treat]) -> Sequence[cmd.Treat]:
        dishes = (None, *SAMPLE_DISHES)
        return [shared(cmd.Treat, t.color, t.city, dish) for t in offers for dish in dishes]

    def why_not(self, state: State, seat: int, command: cmd.Treat) -> Refusal | None:
        if command.dish in (None, *SAMPLE_DISHES):
            return None
        return Refusal("not_a_sample_dish", dishes=SAMPLE_DISHES)

    def after(self, game: Draft, seat: int, command: cmd.Treat) -> None:
        if command.dish:
            game.emit(lab.SampleSent(command.dish, command.color))


class _CdcCannotCure(Amendment[cmd.Cure]):
    amends = (CdcCure,)

    def offers(self, state: State, seat: int, offers: Sequence[cmd.Cure]) -> Sequence[cmd.Cure]:
        return ()

    def why_not(self, state: State, seat: int, command: cmd.Cure) -> Refusal:
        return Refusal("cdc_cannot_cure")


class LabChallenge(Challenge):
    id = "lab"
    excludes = ("field_operative",)
    words = {SEQUENCE_CARD: tuple(SEQUENCES)}  # noqa: RUF012
    events = lab.EVENTS
    new_phases = (questions.Bonus(), questions.Placing(), questions.Closing())
    amendments = (_TreatingGivesASample(), questions.BuildersBonus(), _CdcCannotCure())
    rules = (
        *(lab_actions.Characterize(), lab_actions.Process(), lab_actions.TestCure()),
        *(lab_actions.DrawSequence(), questions.Skip(), questions.PlaceSequence()),
        questions.CloseLine(),
    )

    def why_no_cure(self, state: State, color: Color) -> Refusal | None:
        for _, line in Bench.of(state).open_lines():
            if line.color == color and line.tested_by and is_full(line):
                return None
        return Refusal("research_unfinished", color=color)

    def cure_price(self, state: State, color: Color, cards: int) -> int:
        return cards - CARDS_SAVED

    def infected_cards_needed(self, state: State, color: Color, cards: int) -> int:
        return 0

    def on_cure_paid(self, game: Draft, color: Color) -> None:
        (number,) = [n for n, line in Bench.of(game).open_lines() if line.color == color]
        game.emit(lab.LineClosed(number))
        card = lab_actions.show_sequence(game)
        game.emit(lab.SequencePlaced(card, number, new_line(card)))

    def after_move(self, game: Draft) -> None:
        """Sabotage may have left too few stations."""
        lines = Bench.of(game).open_lines()
        if len(lines) > len(game.stations) and not game.questions and game.status == "playing":
            chooses = lab.LabQuestionAsked(lab.CLOSING, game.active)
            game.emit(chooses if len(lines) > 1 else lab.LineClosed(lines[0][0]))

    def on_cubes_placed(self, game: Draft, color: Color) -> None:
        if color not in Bench.of(game).colors_seen:
            game.emit(lab.ColorSeen(color))

    def wins_when_deck_fails(self, state: State) -> bool:
        seen = Bench.of(state).colors_seen
        return all_beaten([color for color in state.uncured() if color in seen], state.cubes)

    def faults(self, options: Options) -> Iterator[Fault]:
        if options.position and options.position.lab:
            settled = settle(options.position, rulebook(options.variant))
            for cause in lab_faults(settled, options.position.lab):
                yield "position.lab", cause

    def cards_named(self, position: Position) -> Iterable[Card]:
        lines = [line for line in (position.lab and position.lab.lines) or () if line]
        return [card for line in lines for card in (line.characterized_by, line.tested_by) if card]

    def cubes_named(self, position: Position) -> Iterable[Mapping[Color, int]]:
        if (given := position.lab) is None:
            return ()
        return [*given.dishes.values(), *(line.cubes for line in given.lines or () if line)]

    def on_start(self, game: Draft, position: Position, dealt: bool) -> None:
        game.emit(opening(game, position, dealt))

    def reshuffle(self, game: Draft, seed: str) -> None:
        game.emit(lab.SequencesReshuffled(shuffle(seed, Bench.of(game).deck, "sequences")))

    def show(self, state: State, viewer: int | None, fields: dict[str, Any]) -> None:
        b = Bench.of(state)
        dishes = {dish: dict(cubes) for dish, cubes in b.dishes.items()}
        fields["lab"] = Lab(dishes, b.lines, len(b.deck), b.discard, b.shown, b.colors_seen)
        if state.subject_of(lab.BONUS):
            fields["cdc_decides"] = True

    def sample(self, game: Draft, view: View, rng: Random) -> None:
        seen = view.lab
        assert seen is not None
        placed = {*seen.discard, seen.shown, *(line.sequence for line in seen.lines if line)}
        game.change(
            Bench,
            dishes={dish: dict(cubes) for dish, cubes in seen.dishes.items()},
            lines=seen.lines,
            deck=tuple(rng.sample([c for c in SEQUENCES if c not in placed], seen.deck_size)),
            discard=seen.discard,
            shown=seen.shown,
            colors_seen=seen.colors_seen,
        )

    def cards_in_sight(self, view: View) -> Iterable[Card]:
        return [
            card for line in (view.lab.lines if view.lab else ()) for card in lab.cards_on(line)
        ]
