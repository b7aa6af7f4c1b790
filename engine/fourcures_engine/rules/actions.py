"""Building, treating and handing cards over."""

from collections.abc import Sequence
from dataclasses import replace

from ..core import commands as cmd
from ..core import events as ev
from ..core.board import CITIES, COLOR_OF
from ..core.pieces import Card
from ..core.refusals import Refusal
from ..core.requests import DeclinedRequest
from .draft import Draft
from .effects import eradicate_if_gone, stations_to_replace, why_no_station
from .rule import Action, shared
from .state import State


class BuildStation(Action[cmd.BuildStation]):
    commands = (cmd.BuildStation,)

    def offers(self, state: State, seat: int) -> Sequence[cmd.BuildStation]:
        if state.pawns[seat] in state.stations or not _can_pay_for_station(state, seat):
            return ()
        return [shared(cmd.BuildStation, moved) for moved in stations_to_replace(state)]

    def why_not(self, state: State, seat: int, command: cmd.BuildStation) -> Refusal:
        city = state.pawns[seat]
        if city not in state.stations and not _can_pay_for_station(state, seat):
            return Refusal("build_needs_card", card=city)
        return why_no_station(state, city, command.replace)

    def perform(self, game: Draft, seat: int, command: cmd.BuildStation) -> None:
        city = game.pawns[seat]
        if not game.role(seat).builds_without_card:
            game.emit(shared(ev.CardsDiscarded, seat, (city,)))
        game.emit(shared(ev.StationBuilt, city, command.replace))


def _can_pay_for_station(state: State, seat: int) -> bool:
    return (
        state.pawns[seat] in state.hands[seat]
        or state.rules.roles[state.roles[seat]].builds_without_card
    )


class Treat(Action[cmd.Treat]):
    commands = (cmd.Treat,)

    def offers(self, state: State, seat: int) -> Sequence[cmd.Treat]:
        here = state.cubes.get(state.pawns[seat])
        return [shared(cmd.Treat, color) for color in sorted(here)] if here else ()

    def listed_form(self, state: State, command: cmd.Treat) -> cmd.Treat:
        return replace(command, city=None) if command.city == state.pawns[state.active] else command

    def why_not(self, state: State, seat: int, command: cmd.Treat) -> Refusal:
        city = state.pawns[seat]
        if command.city not in (None, city):
            return Refusal("treat_elsewhere", city=city)
        if command.dish and state.count(city, command.color):
            return Refusal("field_not_allowed", field="dish")
        return Refusal("no_cubes", city=city, color=command.color)

    def perform(self, game: Draft, seat: int, command: cmd.Treat) -> None:
        city, color, hooks = command.city or game.pawns[seat], command.color, game.rules.hooks
        there = game.cubes[city][color]
        thorough = game.diseases[color] == "cured" or game.role(seat).treats_every_cube
        count = there if thorough else 1
        for cubes_treated in hooks.cubes_treated:
            count = cubes_treated(game, count)
        game.emit(shared(ev.CubesRemoved, seat, city, color, min(count, there), False))
        eradicate_if_gone(game, color)
        for on_treatment in hooks.on_treatment:
            on_treatment(game, city, color)


class HandOver(Action[cmd.HandOver]):
    commands = (cmd.GiveCard, cmd.TakeCard)

    def offers(self, state: State, seat: int) -> Sequence[cmd.HandOver]:
        city = state.pawns[seat]
        if state.pawns.count(city) == 1:
            return ()
        offers: list[cmd.HandOver] = []
        to_give = state.role(seat).may_part_with(city, state.hands[seat])
        for other in state.teammates(seat):
            if state.pawns[other] == city:
                for card in to_give:
                    offers.append(shared(cmd.GiveCard, card, other))
                for card in state.role(other).may_part_with(city, state.hands[other]):
                    offers.append(shared(cmd.TakeCard, card, other))
        return offers

    def why_not(self, state: State, seat: int, command: cmd.HandOver) -> Refusal:
        city, (giver, _) = state.pawns[seat], _giver_and_receiver(seat, command)
        if command.seat == seat:
            return Refusal("hand_over_to_self")
        if state.pawns[command.seat] != city:
            return Refusal("not_together", seat=command.seat, city=state.pawns[command.seat])
        if command.card not in COLOR_OF:
            return Refusal("not_a_city_card", card=command.card)
        if not state.role(giver).may_part_with(city, (command.card,)):
            return Refusal("wrong_city_card", card=command.card, city=city)
        if giver == seat:
            return Refusal("card_not_held", card=command.card)
        return Refusal("teammate_lacks_card", seat=giver, card=command.card)

    def perform(self, game: Draft, seat: int, command: cmd.HandOver) -> None:
        game.emit(shared(ev.CardHandedOver, *_giver_and_receiver(seat, command), command.card))

    def partners(self, seat: int, command: cmd.HandOver) -> tuple[int, ...]:
        return (command.seat,)

    def cards_it_would_list(self, state: State, seat: int, teammate: int) -> Sequence[Card]:
        city = state.pawns[seat]
        declined = DeclinedRequest(seat, cmd.TakeCard.type, teammate) in state.declined
        if declined or state.pawns[teammate] != city:
            return ()
        return state.role(teammate).may_part_with(city, CITIES)

    def cards_shown(self, state: State, seat: int, command: cmd.HandOver) -> list[tuple[int, Card]]:
        return [(_giver_and_receiver(seat, command)[0], command.card)]


def _giver_and_receiver(seat: int, command: cmd.HandOver) -> tuple[int, int]:
    return (seat, command.seat) if isinstance(command, cmd.GiveCard) else (command.seat, seat)
