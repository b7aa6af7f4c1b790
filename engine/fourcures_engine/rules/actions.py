"""The actions that do not move a pawn."""

from collections.abc import Sequence
from itertools import combinations

from ..core import commands as cmd
from ..core import events as ev
from ..core.board import COLOR_OF, COLORS
from ..core.evolve import Draft
from ..core.pieces import EVENT_CARDS
from ..core.refusals import Refusal
from ..core.state import State
from . import roles
from .effects import clear_cured_cubes, eradicate_if_gone, stations_to_replace, why_no_station
from .rule import Rule, shared


class BuildStation(Rule[cmd.BuildStation]):
    def offers(self, state: State, seat: int) -> Sequence[cmd.BuildStation]:
        if state.pawns[seat] in state.stations or not _can_pay_for_station(state, seat):
            return ()
        return [shared(cmd.BuildStation, replace) for replace in stations_to_replace(state)]

    def why_not(self, state: State, seat: int, command: cmd.BuildStation) -> Refusal:
        city = state.pawns[seat]
        if city not in state.stations and not _can_pay_for_station(state, seat):
            return Refusal("build_needs_card", card=city)
        return why_no_station(state, city, command.replace)

    def perform(self, game: Draft, seat: int, command: cmd.BuildStation) -> None:
        city = game.pawns[seat]
        if not roles.builds_without_card(game.roles[seat]):
            game.emit(ev.CardsDiscarded(seat, (city,)))
        game.emit(ev.StationBuilt(city, command.replace))


def _can_pay_for_station(state: State, seat: int) -> bool:
    return state.pawns[seat] in state.hands[seat] or roles.builds_without_card(state.roles[seat])


class Treat(Rule[cmd.Treat]):
    def offers(self, state: State, seat: int) -> Sequence[cmd.Treat]:
        here = state.cubes.get(state.pawns[seat])
        return [shared(cmd.Treat, color) for color in sorted(here)] if here else ()

    def why_not(self, state: State, seat: int, command: cmd.Treat) -> Refusal:
        return Refusal("no_cubes", city=state.pawns[seat], color=command.color)

    def perform(self, game: Draft, seat: int, command: cmd.Treat) -> None:
        city, color = game.pawns[seat], command.color
        thorough = game.diseases[color] == "cured" or roles.treats_every_cube(game.roles[seat])
        count = game.cubes[city][color] if thorough else 1
        game.emit(ev.CubesRemoved(seat, city, color, count, automatic=False))
        eradicate_if_gone(game, color)


class HandOver(Rule[cmd.HandOver]):
    """Giving a card, and taking one."""

    def offers(self, state: State, seat: int) -> Sequence[cmd.HandOver]:
        city = state.pawns[seat]
        if state.pawns.count(city) == 1:
            return ()
        offers: list[cmd.HandOver] = []
        to_give = roles.cards_to_part_with(state, seat)
        for other, pawn in enumerate(state.pawns):
            if pawn == city and other != seat:
                for card in to_give:
                    offers.append(shared(cmd.GiveCard, card, other))
                for card in roles.cards_to_part_with(state, other):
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
        if not roles.may_part_with(state.roles[giver], city, command.card):
            return Refusal("wrong_city_card", card=command.card, city=city)
        if giver == seat:
            return Refusal("card_not_held", card=command.card)
        return Refusal("teammate_lacks_card", seat=giver, card=command.card)

    def perform(self, game: Draft, seat: int, command: cmd.HandOver) -> None:
        game.emit(ev.CardHandedOver(*_giver_and_receiver(seat, command), command.card))

    def partners(self, seat: int, command: cmd.HandOver) -> tuple[int, ...]:
        return (command.seat,)


def _giver_and_receiver(seat: int, command: cmd.HandOver) -> tuple[int, int]:
    return (seat, command.seat) if isinstance(command, cmd.GiveCard) else (command.seat, seat)


class Cure(Rule[cmd.Cure]):
    def offers(self, state: State, seat: int) -> Sequence[cmd.Cure]:
        if state.pawns[seat] not in state.stations:
            return ()
        hand, needed = state.hands[seat], roles.cards_per_cure(state.roles[seat])
        if len(hand) < needed:
            return ()
        return [
            cmd.Cure(color, cards)
            for color in COLORS
            if state.diseases[color] == "active"
            for cards in combinations(
                [card for card in hand if COLOR_OF.get(card) == color], needed
            )
        ]

    def why_not(self, state: State, seat: int, command: cmd.Cure) -> Refusal:
        if state.diseases[command.color] != "active":
            return Refusal("already_cured", color=command.color)
        if state.pawns[seat] not in state.stations:
            return Refusal("no_station", city=state.pawns[seat], cities=state.stations)
        for card in command.cards:
            if COLOR_OF.get(card) != command.color:
                return Refusal("wrong_color", card=card, color=command.color)
            if card not in state.hands[seat]:
                return Refusal("card_not_held", card=card)
        needed = roles.cards_per_cure(state.roles[seat])
        return Refusal("wrong_card_count", count=needed, color=command.color)

    def perform(self, game: Draft, seat: int, command: cmd.Cure) -> None:
        game.emit(ev.CardsDiscarded(seat, command.cards))
        game.emit(ev.CureDiscovered(seat, command.color))
        for pawn in range(len(game.pawns)):
            clear_cured_cubes(game, pawn)
        eradicate_if_gone(game, command.color)
        if "active" not in game.diseases.values():
            game.emit(ev.GameWon())


class StoreEvent(Rule[cmd.StoreEvent]):
    role = roles.CONTINGENCY_PLANNER

    def offers(self, state: State, seat: int) -> Sequence[cmd.StoreEvent]:
        if state.stored[seat]:
            return ()
        return [
            shared(cmd.StoreEvent, card) for card in EVENT_CARDS if card in state.player_discard
        ]

    def why_not(self, state: State, seat: int, command: cmd.StoreEvent) -> Refusal:
        if state.stored[seat]:
            return Refusal("already_storing", card=state.stored[seat])
        return Refusal("not_a_discarded_event", card=command.card)

    def perform(self, game: Draft, seat: int, command: cmd.StoreEvent) -> None:
        game.emit(ev.EventStored(seat, command.card))
