"""In the Lab's roles."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations

from ...core import commands as cmd
from ...core import events as ev
from ...core.board import BOARD, CITIES, COLOR_OF, COLORS, LINKS, City, Color, city_cards
from ...core.commands import Command
from ...core.pieces import (
    CARDS_PER_CURE,
    Card,
)
from ...core.refusals import Refusal
from ...rules import actions, cure, movement
from ...rules.draft import Draft
from ...rules.effects import move_pawn, take_cubes, why_held
from ...rules.role import Role
from ...rules.rule import (
    Action,
    Amendment,
    FreeAction,
    shared,
)
from ...rules.state import State
from . import commands as own

FLIGHT_RANGE = 3


class _TreatsNextDoor(Amendment[cmd.Treat]):
    amends = (actions.Treat,)

    def offers(self, state: State, seat: int, offers: Sequence[cmd.Treat]) -> Sequence[cmd.Treat]:
        linked = LINKS[state.pawns[seat]]
        nearby = [(color, city) for city in linked for color in sorted(state.cubes.get(city, ()))]
        return [*offers, *(shared(cmd.Treat, *choice) for choice in nearby)]

    def why_not(self, state: State, seat: int, command: cmd.Treat) -> Refusal | None:
        city, here = command.city, state.pawns[seat]
        if city is None or city == here:
            return None
        if city not in LINKS[here]:
            return Refusal("out_of_reach", city=city)
        if state.count(city, command.color):
            return Refusal("field_not_allowed", field="dish")
        return Refusal("no_cubes", city=city, color=command.color)


class MoveTeammate(FreeAction[own.MoveTeammate]):
    commands = (own.MoveTeammate,)
    once_a_turn = True

    def offers(self, state: State, seat: int) -> Sequence[own.MoveTeammate]:
        return [
            shared(own.MoveTeammate, pawn, to)
            for pawn in state.teammates(seat)
            if not self._obstacle(state, seat, pawn)
            for to in LINKS[state.pawns[pawn]]
        ]

    def why_not(self, state: State, seat: int, command: own.MoveTeammate) -> Refusal:
        origin = state.pawns[command.pawn]
        too_far = Refusal("not_adjacent", to=command.to, origin=origin, cities=LINKS[origin])
        return self._obstacle(state, seat, command.pawn) or too_far

    def _obstacle(self, state: State, seat: int, pawn: int) -> Refusal | None:
        if pawn == seat or state.role(pawn) is PILOT:
            return Refusal("name_another_pawn", seat=pawn)
        if BOARD.distance(state.pawns[seat], state.pawns[pawn]) > 1:
            return Refusal("out_of_reach", city=state.pawns[pawn])
        return why_held(state, pawn)

    def perform(self, game: Draft, seat: int, command: own.MoveTeammate) -> None:
        move_pawn(game, command.pawn, command.to, command.type)

    def partners(self, seat: int, command: own.MoveTeammate) -> tuple[int, ...]:
        return (command.pawn,)


class SendCard(Action[own.SendCard]):
    commands = (own.SendCard,)
    once_a_turn = True

    def offers(self, state: State, seat: int) -> Sequence[own.SendCard]:
        color = COLOR_OF[state.pawns[seat]]
        return [
            shared(own.SendCard, card, other)
            for other in state.teammates(seat)
            if COLOR_OF[state.pawns[other]] == color
            for card in state.hands[seat]
            if COLOR_OF.get(card) == color
        ]

    def why_not(self, state: State, seat: int, command: own.SendCard) -> Refusal:
        color = COLOR_OF[state.pawns[seat]]
        if command.seat == seat:
            return Refusal("hand_over_to_self")
        if COLOR_OF[state.pawns[command.seat]] != color:
            return Refusal("not_in_your_region", seat=command.seat, color=color)
        if COLOR_OF.get(command.card) != color:
            return Refusal("wrong_color", card=command.card, color=color)
        return Refusal("card_not_held", card=command.card)

    def perform(self, game: Draft, seat: int, command: own.SendCard) -> None:
        game.emit(ev.CardHandedOver(seat, command.seat, command.card))

    def partners(self, seat: int, command: own.SendCard) -> tuple[int, ...]:
        return (command.seat,)

    def cards_shown(self, state: State, seat: int, command: own.SendCard) -> list[tuple[int, Card]]:
        return [(seat, command.card)]


class Fly(Action[own.Fly]):
    commands = (own.Fly,)
    rank = 0

    def offers(self, state: State, seat: int) -> Sequence[own.Fly]:
        if why_held(state, seat):
            return ()
        origin = state.pawns[seat]
        passengers = [other for other in state.teammates(seat) if state.pawns[other] == origin]
        return [fly for passenger in (None, *passengers) for fly in _flights(origin, passenger)]

    def why_not(self, state: State, seat: int, command: own.Fly) -> Refusal:
        origin, passenger = state.pawns[seat], command.passenger
        if command.to == origin:
            return Refusal("already_there", city=origin)
        if passenger == seat:
            return Refusal("name_another_pawn", seat=seat)
        if passenger is not None and state.pawns[passenger] != origin:
            return Refusal("out_of_reach", city=state.pawns[passenger])
        return why_held(state, seat) or Refusal("out_of_reach", city=command.to)

    def perform(self, game: Draft, seat: int, command: own.Fly) -> None:
        for pawn in (seat, *self.partners(seat, command)):
            move_pawn(game, pawn, command.to, command.type)

    def partners(self, seat: int, command: own.Fly) -> tuple[int, ...]:
        return () if command.passenger is None else (command.passenger,)


@cache
def _flights(origin: City, passenger: int | None) -> tuple[own.Fly, ...]:
    goals = [to for to in CITIES if 0 < BOARD.distance(origin, to) <= FLIGHT_RANGE]
    return tuple(own.Fly(to, passenger) for to in goals)


class _OnlyFlies(Amendment[Command]):
    amends = (movement.Travel, actions.BuildStation)

    def offers(self, state: State, seat: int, offers: Sequence[Command]) -> Sequence[Command]:
        return [offer for offer in offers if getattr(offer, "pawn", None) is not None]

    def why_not(self, state: State, seat: int, command: Command) -> Refusal | None:
        is_own = getattr(command, "pawn", None) is None
        return Refusal("pilot_only_flies", type=command.type) if is_own else None


class RemoveCube(Action[own.RemoveCube]):
    commands = (own.RemoveCube,)

    def offers(self, state: State, seat: int) -> Sequence[own.RemoveCube]:
        return [
            shared(own.RemoveCube, card, city)
            for card in city_cards(state.hands[seat])
            for city in sorted(state.cubes)
            if COLOR_OF[card] in state.cubes[city]
        ]

    def why_not(self, state: State, seat: int, command: own.RemoveCube) -> Refusal:
        if command.card not in COLOR_OF:
            return Refusal("not_a_city_card", card=command.card)
        if command.card not in state.hands[seat]:
            return Refusal("card_not_held", card=command.card)
        return Refusal("no_cubes", city=command.city, color=COLOR_OF[command.card])

    def perform(self, game: Draft, seat: int, command: own.RemoveCube) -> None:
        game.emit(ev.CardsDiscarded(seat, (command.card,)))
        take_cubes(game, command.city, COLOR_OF[command.card])


class _CuresWithPairs(Amendment[cmd.Cure]):
    amends = (cure.Cure,)

    def offers(self, state: State, seat: int, offers: Sequence[cmd.Cure]) -> Sequence[cmd.Cure]:
        if state.pawns[seat] not in state.stations:
            return offers
        hand, amended = city_cards(state.hands[seat]), list(offers)
        for color in (color for color in cure.curable(state) if color in COLORS):
            price = cure.price(state, color, CARDS_PER_CURE)
            for size in range(price + 1, len(hand) + 1):
                paying = [
                    cards for cards in combinations(hand, size) if _worth(cards, color) == price
                ]
                amended += [cmd.Cure(color, cards) for cards in paying]
        return amended

    def why_not(self, state: State, seat: int, command: cmd.Cure) -> Refusal | None:
        color = command.color
        could_cure = state.pawns[seat] in state.stations and color in cure.curable(state)
        holds = set(command.cards) <= set(city_cards(state.hands[seat]))
        if could_cure and holds and color in COLORS and not command.samples:
            return Refusal(
                "pairs_do_not_add_up", count=cure.price(state, color, CARDS_PER_CURE), color=color
            )
        return None


def _worth(cards: Sequence[Card], color: Color) -> int | None:
    """None if a card of another color is left without its pair."""
    counts = Counter(COLOR_OF[card] for card in cards)
    own_color = counts.pop(color, 0)
    return None if any(n % 2 for n in counts.values()) else own_color + counts.total() // 2


FIELD_DIRECTOR = Role("field_director", rules=(MoveTeammate(),), amendments=(_TreatsNextDoor(),))
LOCAL_LIAISON = Role("local_liaison", rules=(SendCard(),))
PILOT = Role("pilot", rules=(Fly(),), amendments=(_OnlyFlies(),))
VIROLOGIST = Role("virologist", rules=(RemoveCube(),), amendments=(_CuresWithPairs(),))

ROLES = (FIELD_DIRECTOR, LOCAL_LIAISON, PILOT, VIROLOGIST)
