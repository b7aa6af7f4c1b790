"""The event cards that remove cubes. They have thousands of uses, so their lists are cached."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from random import Random
from typing import Any

from ...core import events as ev
from ...core.board import LINKS, City, Color
from ...core.events import Event
from ...core.refusals import Refusal
from ...core.view import View
from ...rules.draft import Draft, effect
from ...rules.effects import take_cubes
from ...rules.event_card import EventCard
from ...rules.rule import (
    shared,
)
from ...rules.state import Part, State
from ...rules.steps import Window
from . import commands as own

MOST_VACCINES = 5
Counts = tuple[tuple[City, int], ...]


class RemoteTreatment(EventCard[own.RemoteTreatment]):
    command = own.RemoteTreatment

    def uses(self, state: State, holder: int | None) -> Sequence[own.RemoteTreatment]:
        kinds = sorted((city, color) for city, here in state.cubes.items() for color in here)
        doubled = tuple(state.count(*kind) > 1 for kind in kinds)
        return _treatments(tuple(kinds), doubled, holder)

    def has_a_use(self, state: State) -> bool:
        return bool(state.cubes)

    def why_no_use(self, state: State, command: own.RemoteTreatment) -> Refusal:
        missing = _missing_cubes(state, [(cube.city, cube.color) for cube in command.cubes])
        return missing or Refusal("name_two_cubes")

    def take_effect(self, game: Draft, owner: int, command: own.RemoteTreatment) -> None:
        for cube, count in Counter(command.cubes).items():
            take_cubes(game, cube.city, cube.color, count)


@lru_cache(maxsize=32)
def _treatments(
    kinds: tuple[tuple[City, Color], ...], doubled: tuple[bool, ...], holder: int | None
) -> Sequence[own.RemoteTreatment]:
    pairs = [
        _treatment(holder, first, second)
        for index, first in enumerate(kinds)
        for second in kinds[index + (not doubled[index]) :]
    ]
    return pairs or [_treatment(holder, only) for only in kinds]


@lru_cache(maxsize=16384)
def _treatment(holder: int | None, *cubes: tuple[City, Color]) -> own.RemoteTreatment:
    return own.RemoteTreatment(tuple(shared(own.Cube, *cube) for cube in cubes), holder)


def _missing_cubes(state: State, named: list[tuple[City, Color]]) -> Refusal | None:
    for (city, color), count in Counter(named).items():
        if state.count(city, color) < count:
            return Refusal("too_few_cubes", city=city, color=color, count=count)
    return None


@dataclass(frozen=True)
class LatestCure(Part):
    color: Color = ""


@dataclass(frozen=True, slots=True)
class CureWindowOpened(Event):
    """The turn stops after a cure, for Rapid Vaccine Deployment."""

    type = "cure_window_opened"
    public = ("color",)
    color: Color


@effect
def _cure_window_opened(game: Draft, event: CureWindowOpened) -> None:
    game.change(LatestCure, color=event.color)
    game.enter(AfterCure.id)


class AfterCure(Window):
    id = "after_cure"
    takes_any_event_card = False

    def go_on(self, game: Draft) -> None:
        game.emit(ev.StepChanged(game.acting_step))


class RapidVaccineDeployment(EventCard[own.RapidVaccineDeployment]):
    command = own.RapidVaccineDeployment
    events = (CureWindowOpened,)
    new_phases = (AfterCure(),)

    def steps(self, usual: set[str]) -> set[str]:
        return {AfterCure.id}

    def uses(self, state: State, holder: int | None) -> Sequence[own.RapidVaccineDeployment]:
        color = LatestCure.of(state).color
        cities = sorted(city for city, here in state.cubes.items() if color in here)
        return _deployments(tuple((city, state.count(city, color)) for city in cities), holder)

    def has_a_use(self, state: State) -> bool:
        return state.is_on_board(LatestCure.of(state).color)

    def why_no_use(self, state: State, command: own.RapidVaccineDeployment) -> Refusal:
        color = LatestCure.of(state).color
        missing = _missing_cubes(state, [(city, color) for city in command.cities])
        return missing or Refusal("vaccine_cities", count=MOST_VACCINES)

    def take_effect(self, game: Draft, owner: int, command: own.RapidVaccineDeployment) -> None:
        for city, count in Counter(command.cities).items():
            take_cubes(game, city, LatestCure.of(game).color, count)

    def after_cure(self, game: Draft, color: Color) -> None:
        holders = {held.seat for held in game.held_event_cards if held.card == self.id}
        if holders.difference(game.passed_for_turn) and game.is_on_board(color):
            game.emit(CureWindowOpened(color))

    def could_show_secret(self, state: State, seat: int, events: Sequence[Event]) -> bool:
        some_hidden = not all(state.hand_open[other] for other in state.teammates(seat))
        return some_hidden and any(isinstance(event, ev.CureDiscovered) for event in events)

    def show(self, state: State, viewer: int | None, fields: dict[str, Any]) -> None:
        if state.step == AfterCure.id:
            fields["just_cured"] = LatestCure.of(state).color

    def sample(self, game: Draft, view: View, rng: Random) -> None:
        game.change(LatestCure, color=view.just_cured or "")


@lru_cache(maxsize=8)
def _deployments(cubes: Counts, holder: int | None) -> Sequence[own.RapidVaccineDeployment]:
    counts = dict(cubes)
    choices = [
        sum(((city,) * count for city, count in zip(cities, taken, strict=True)), ())
        for cities in _linked_groups(frozenset(counts))
        for taken in product(*(range(1, min(counts[c], 6 - len(cities)) + 1) for c in cities))
        if sum(taken) <= MOST_VACCINES
    ]
    return [own.RapidVaccineDeployment(choice, holder) for choice in sorted(choices)]


def _linked_groups(cities: frozenset[City]) -> Iterator[list[City]]:
    """Single cities, and sets of up to five in which each is linked to another."""
    by_size: list[set[frozenset[City]]] = [{frozenset([city]) for city in cities}]
    while len(by_size) < MOST_VACCINES:
        by_size.append(
            {
                group | {neighbor}
                for group in by_size[-1]
                for city in group
                for neighbor in cities.intersection(LINKS[city]) - group
            }
        )
    pairs, triples = by_size[1], by_size[2]
    in_two_parts = {pair | rest for pair in pairs for rest in pairs | triples}
    return map(sorted, in_two_parts.union(*by_size))
