"""The base game's event cards."""

from collections.abc import Sequence
from functools import cache, lru_cache

from ...core import commands as cmd
from ...core import events as ev
from ...core.board import CITIES, COLOR_OF, City, city_cards
from ...core.refusals import Refusal
from ...rules.draft import Draft
from ...rules.effects import free_to_leave, move_pawn, stations_to_replace, why_held, why_no_station
from ...rules.event_card import EventCard
from ...rules.rule import shared
from ...rules.state import State


class Airlift(EventCard[cmd.Airlift]):
    command = cmd.Airlift

    def uses(self, state: State, holder: int | None) -> Sequence[cmd.Airlift]:
        uses: list[cmd.Airlift] = []
        for pawn in free_to_leave(state, state.players):
            uses += _airlifts(pawn, state.pawns[pawn], holder)
        return uses

    def has_a_use(self, state: State) -> bool:
        return not state.rules.hooks.why_held or bool(free_to_leave(state, state.players))

    def why_no_use(self, state: State, command: cmd.Airlift) -> Refusal:
        return why_held(state, command.pawn) or Refusal("already_there", city=command.to)

    def take_effect(self, game: Draft, owner: int, command: cmd.Airlift) -> None:
        move_pawn(game, command.pawn, command.to, command.type)

    def concerns(self, command: cmd.Airlift) -> int:
        return command.pawn


class GovernmentGrant(EventCard[cmd.GovernmentGrant]):
    command = cmd.GovernmentGrant
    always_has_a_use = True

    def uses(self, state: State, holder: int | None) -> Sequence[cmd.GovernmentGrant]:
        uses: list[cmd.GovernmentGrant] = []
        for replace in stations_to_replace(state):
            uses += _grants(state.stations, replace, holder)
        return uses

    def why_no_use(self, state: State, command: cmd.GovernmentGrant) -> Refusal:
        return why_no_station(state, command.city, command.replace)

    def take_effect(self, game: Draft, owner: int, command: cmd.GovernmentGrant) -> None:
        game.emit(ev.StationBuilt(command.city, command.replace))


class OneQuietNight(EventCard[cmd.OneQuietNight]):
    command = cmd.OneQuietNight

    def uses(self, state: State, holder: int | None) -> Sequence[cmd.OneQuietNight]:
        return () if state.quiet_night else (shared(cmd.OneQuietNight, holder),)

    def why_no_use(self, state: State, command: cmd.OneQuietNight) -> Refusal:
        return Refusal("quiet_night_pending")

    def take_effect(self, game: Draft, owner: int, command: cmd.OneQuietNight) -> None:
        game.emit(ev.QuietNightDeclared())


class ResilientPopulation(EventCard[cmd.ResilientPopulation]):
    command = cmd.ResilientPopulation

    def steps(self, usual: set[str]) -> set[str]:
        return usual | {"before_intensify"}

    def uses(self, state: State, holder: int | None) -> Sequence[cmd.ResilientPopulation]:
        return [*filter(None, map(_removals(holder).get, sorted(state.infection_discard)))]

    def has_a_use(self, state: State) -> bool:
        return not COLOR_OF.keys().isdisjoint(state.infection_discard)

    def why_no_use(self, state: State, command: cmd.ResilientPopulation) -> Refusal:
        cities = sorted(city_cards(state.infection_discard))
        return Refusal("not_in_infection_discard", city=command.city, cities=cities)

    def take_effect(self, game: Draft, owner: int, command: cmd.ResilientPopulation) -> None:
        game.emit(ev.InfectionCardRemoved(command.city))


@cache
def _airlifts(pawn: int, origin: City, holder: int | None) -> tuple[cmd.Airlift, ...]:
    return tuple(shared(cmd.Airlift, pawn, to, holder) for to in CITIES if to != origin)


@lru_cache(maxsize=512)
def _grants(
    stations: tuple[City, ...], replace: City | None, holder: int | None
) -> tuple[cmd.GovernmentGrant, ...]:
    sites = [city for city in CITIES if city not in stations]
    return tuple([shared(cmd.GovernmentGrant, city, replace, holder) for city in sites])


@cache
def _removals(holder: int | None) -> dict[City, cmd.ResilientPopulation]:
    return {city: cmd.ResilientPopulation(city, holder) for city in CITIES}
