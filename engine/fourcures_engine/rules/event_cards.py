"""The event cards. Each is played by the command that bears its name."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, ClassVar, TypeVar

from ..core import commands as cmd
from ..core import events as ev
from ..core.board import CITIES, City
from ..core.evolve import Draft
from ..core.pieces import FORECAST_DEPTH, Card
from ..core.refusals import Refusal
from ..core.state import State
from .effects import move_pawn, stations_to_replace, why_no_station
from .rule import Rule, shared

E = TypeVar("E", bound=cmd.EventCommand)


class EventCard(Rule[E]):
    card: ClassVar[Card]
    interrupts_epidemic: ClassVar[bool] = False
    always_has_a_use: ClassVar[bool] = False

    @abstractmethod
    def uses(self, state: State, holder: int | None) -> Sequence[E]:
        """Every way to play the card, as commands that name this `holder`."""

    @abstractmethod
    def take_effect(self, game: Draft, owner: int, command: E) -> None: ...

    def why_no_use(self, state: State, command: E) -> Refusal:
        raise AssertionError(f"{self.card} has no illegal use")

    def fits_step(self, state: State) -> bool:
        return self.interrupts_epidemic or state.step != "before_intensify"

    def is_playable(self, state: State) -> bool:
        return self.fits_step(state) and (self.always_has_a_use or bool(self.uses(state, None)))

    def offers(self, state: State, seat: int) -> Sequence[E]:
        if self.fits_step(state):
            for rule, holder in within_reach(state, seat):
                if rule is self:
                    return self.uses(state, holder)
        return ()

    def why_not(self, state: State, seat: int, command: E) -> Refusal:
        if not self.fits_step(state):
            return Refusal("epidemic_in_progress")
        if (self, command.holder) in within_reach(state, seat):
            return self.why_no_use(state, command)
        if command.holder is None:
            return Refusal("card_not_held", card=self.card)
        if not _may_ask(state, seat):
            return Refusal("cannot_ask_now")
        return Refusal("event_not_seen", seat=command.holder, card=self.card)

    def perform(self, game: Draft, seat: int, command: E) -> None:
        owner = seat if command.holder is None else command.holder
        game.emit(ev.EventPlayed(owner, self.card, stored=game.stored[owner] == self.card))
        self.take_effect(game, owner, command)

    def partners(self, seat: int, command: E) -> tuple[int, ...]:
        return () if command.holder is None else (command.holder,)


class Airlift(EventCard[cmd.Airlift]):
    card = "airlift"
    always_has_a_use = True

    def uses(self, state: State, holder: int | None) -> Sequence[cmd.Airlift]:
        uses: list[cmd.Airlift] = []
        for pawn, origin in enumerate(state.pawns):
            uses += _airlifts(pawn, origin, holder)
        return uses

    def why_no_use(self, state: State, command: cmd.Airlift) -> Refusal:
        return Refusal("already_there", city=command.to)

    def take_effect(self, game: Draft, owner: int, command: cmd.Airlift) -> None:
        move_pawn(game, command.pawn, command.to, command.type)

    def partners(self, seat: int, command: cmd.Airlift) -> tuple[int, ...]:
        pawn, holder = command.pawn, command.holder
        if pawn in (seat, holder):
            return () if holder is None else (holder,)
        return (pawn,) if holder is None else (min(pawn, holder), max(pawn, holder))


class Forecast(EventCard[cmd.Forecast]):
    card = "forecast"

    def uses(self, state: State, holder: int | None) -> Sequence[cmd.Forecast]:
        return (shared(cmd.Forecast, holder),)

    def take_effect(self, game: Draft, owner: int, command: cmd.Forecast) -> None:
        game.emit(ev.ForecastShown(owner, game.infection_deck[:FORECAST_DEPTH]))


class GovernmentGrant(EventCard[cmd.GovernmentGrant]):
    card = "government_grant"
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
    card = "one_quiet_night"

    def uses(self, state: State, holder: int | None) -> Sequence[cmd.OneQuietNight]:
        return () if state.quiet_night else (shared(cmd.OneQuietNight, holder),)

    def why_no_use(self, state: State, command: cmd.OneQuietNight) -> Refusal:
        return Refusal("quiet_night_pending")

    def take_effect(self, game: Draft, owner: int, command: cmd.OneQuietNight) -> None:
        game.emit(ev.QuietNightDeclared())


class ResilientPopulation(EventCard[cmd.ResilientPopulation]):
    card = "resilient_population"
    interrupts_epidemic = True

    def uses(self, state: State, holder: int | None) -> Sequence[cmd.ResilientPopulation]:
        return [*map(_removals(holder).__getitem__, sorted(state.infection_discard))]

    def why_no_use(self, state: State, command: cmd.ResilientPopulation) -> Refusal:
        cities = sorted(state.infection_discard)
        return Refusal("not_in_infection_discard", city=command.city, cities=cities)

    def take_effect(self, game: Draft, owner: int, command: cmd.ResilientPopulation) -> None:
        game.emit(ev.InfectionCardRemoved(command.city))


BY_CARD: dict[Card, EventCard[Any]] = {
    rule.card: rule
    for rule in (Airlift(), Forecast(), GovernmentGrant(), OneQuietNight(), ResilientPopulation())
}


def within_reach(state: State, seat: int) -> list[tuple[EventCard[Any], int | None]]:
    """The event cards that a seat holds or may ask for, each with its `holder` field."""
    reach: list[tuple[EventCard[Any], int | None]] = []
    may_ask = _may_ask(state, seat)
    for card, owner, in_hand in state.held_events:
        if owner == seat:
            reach.append((BY_CARD[card], None))
        elif may_ask and (state.hand_open[owner] or not in_hand):
            reach.append((BY_CARD[card], owner))
    return reach


def seats_with_playable_event(state: State) -> set[int]:
    return {held.seat for held in state.held_events if BY_CARD[held.card].is_playable(state)}


def _may_ask(state: State, seat: int) -> bool:
    return state.phase == "actions" and seat == state.active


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
