"""The Field Operative's samples."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from ...core import commands as cmd
from ...core import events as ev
from ...core.board import Color
from ...core.events import Event
from ...core.options import Options, Position
from ...core.pieces import (
    CARDS_PER_CURE,
    Seat,
)
from ...core.refusals import Refusal
from ...core.view import View
from ...rules import cure
from ...rules.content import Content
from ...rules.draft import Draft, effect, plus, with_item
from ...rules.effects import take_cubes
from ...rules.event_card import why_not_now
from ...rules.hooks import Fault
from ...rules.rule import (
    WITH_EVENT_CARDS,
    Action,
    Amendment,
    Rule,
)
from ...rules.state import Part, State
from . import commands as own

SAMPLES_PER_CURE, CARDS_SAVED = 3, 2
LOW_SUPPLY = 6


@dataclass(frozen=True)
class Samples(Part):
    seat: int = 0
    cubes: Mapping[Color, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class SamplesTaken(Event):
    """Cubes went onto the Field Operative's role."""

    type = "samples_taken"
    public = ("seat", "color", "count")
    seat: Seat
    color: Color
    count: ev.Count


@effect
def _samples_taken(game: Draft, event: SamplesTaken) -> None:
    cubes = plus(Samples.of(game).cubes, event.color, event.count)
    game.change(Samples, seat=event.seat, cubes=cubes)
    game.add_to_supply(event.color, -event.count)


@dataclass(frozen=True, slots=True)
class SamplesReturned(Event):
    """Samples went back to the supply."""

    type = "samples_returned"
    public = ("seat", "color", "count")
    seat: Seat
    color: Color
    count: ev.Count


@effect
def _samples_returned(game: Draft, event: SamplesReturned) -> None:
    game.change(Samples, cubes=plus(Samples.of(game).cubes, event.color, -event.count))
    game.add_to_supply(event.color, event.count)
    game.passed = game.declined = ()


def return_all_samples(game: Draft, seat: int) -> None:
    if (samples := Samples.of(game)).seat == seat:
        for color, count in sorted(samples.cubes.items()):
            game.emit(SamplesReturned(seat, color, count))


class TakeSample(Action[own.TakeSample]):
    commands = (own.TakeSample,)
    once_a_turn = True

    def offers(self, state: State, seat: int) -> Sequence[own.TakeSample]:
        return [own.TakeSample(color) for color in sorted(state.cubes.get(state.pawns[seat], ()))]

    def why_not(self, state: State, seat: int, command: own.TakeSample) -> Refusal:
        return Refusal("no_cubes", city=state.pawns[seat], color=command.color)

    def perform(self, game: Draft, seat: int, command: own.TakeSample) -> None:
        take_cubes(game, game.pawns[seat], command.color)
        game.emit(SamplesTaken(seat, command.color, 1))


def _may_return(state: State) -> bool:
    return state.rules.steps[state.step].takes_any_event_card


class ReturnSample(Rule[own.ReturnSample]):
    commands = (own.ReturnSample,)
    phases = (WITH_EVENT_CARDS,)

    def offers(self, state: State, seat: int) -> Sequence[own.ReturnSample]:
        colors = sorted(Samples.of(state).cubes) if _may_return(state) else ()
        return [own.ReturnSample(color) for color in colors]

    def why_not(self, state: State, seat: int, command: own.ReturnSample) -> Refusal:
        if not _may_return(state):
            return why_not_now(state, command.type)
        return Refusal("too_few_samples", count=1, color=command.color)

    def perform(self, game: Draft, seat: int, command: own.ReturnSample) -> None:
        game.emit(SamplesReturned(seat, command.color, 1))


class CuresWithSamples(Amendment[cmd.Cure]):
    amends = (cure.Cure,)

    def offers(self, state: State, seat: int, offers: Sequence[cmd.Cure]) -> Sequence[cmd.Cure]:
        colors = [c for c, count in Samples.of(state).cubes.items() if count >= SAMPLES_PER_CURE]
        if not colors or state.pawns[seat] not in state.stations:
            return offers
        payments = cure.payments(state, state.hands[seat], CARDS_PER_CURE - CARDS_SAVED)
        return [*offers, *(cmd.Cure(c, cards, True) for c, cards in payments if c in colors)]

    def why_not(self, state: State, seat: int, command: cmd.Cure) -> Refusal | None:
        if not command.samples or state.pawns[seat] not in state.stations:
            return None
        if Samples.of(state).cubes.get(command.color, 0) < SAMPLES_PER_CURE:
            return Refusal("too_few_samples", count=SAMPLES_PER_CURE, color=command.color)
        return cure.why_no_cure(state, state.hands[seat], CARDS_PER_CURE - CARDS_SAVED, command)

    def before(self, game: Draft, seat: int, command: cmd.Cure) -> None:
        if command.samples:
            game.emit(SamplesReturned(seat, command.color, SAMPLES_PER_CURE))


class SampleKeeping(Content):
    events = (SamplesTaken, SamplesReturned)

    def window_waits_for(self, state: State) -> Iterable[int]:
        """Only where a sample could soon be needed, or every window would wait for him."""
        samples: Samples | None = state.parts.get(Samples)
        if samples and any(state.supply[color] <= LOW_SUPPLY for color in samples.cubes):
            return (samples.seat,) if _may_return(state) else ()
        return ()

    def faults(self, options: Options) -> Iterator[Fault]:
        for index, seat in enumerate(options.position.seats if options.position else ()):
            if any((seat.samples or {}).values()) and seat.role != "field_operative":
                yield f"position.seats[{index}].samples", "only the field_operative has samples"

    def cubes_named(self, position: Position) -> Iterable[Mapping[Color, int]]:
        return [seat.samples for seat in position.seats if seat.samples]

    def on_start(self, game: Draft, position: Position, dealt: bool) -> None:
        for index, seat in enumerate(position.seats):
            for color, count in sorted((seat.samples or {}).items()):
                if count:
                    game.emit(SamplesTaken(index, color, count))

    def show(self, state: State, viewer: int | None, fields: dict[str, Any]) -> None:
        if (samples := Samples.of(state)).cubes:
            shown = replace(fields["seats"][samples.seat], samples=dict(samples.cubes))
            fields["seats"] = with_item(fields["seats"], samples.seat, shown)

    def sample(self, game: Draft, view: View, rng: Random) -> None:
        for index, seat in enumerate(view.seats):
            if seat.samples:
                game.change(Samples, seat=index, cubes=dict(seat.samples))
