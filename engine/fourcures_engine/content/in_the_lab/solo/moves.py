"""What the CDC can do."""

from collections.abc import Sequence
from itertools import product

from ....core import commands as cmd
from ....core import events as ev
from ....core.board import COLOR_OF, city_cards
from ....core.pieces import (
    CARDS_PER_CURE,
    EPIDEMIC,
    SPARE_HAND,
    RoleId,
)
from ....core.refusals import Refusal
from ....rules import cure, infection, movement
from ....rules.draft import Draft
from ....rules.draws import top_player_cards
from ....rules.effects import move_pawn
from ....rules.rule import (
    Action,
    Rule,
)
from ....rules.state import State
from ....rules.steps import GiveUpActions
from ...on_the_brink.commands import DrawCard
from ...on_the_brink.seat_cards import change_role
from .. import commands as own
from .events import (
    CDC_STEP,
    CardsExchanged,
    CdcDiscarded,
    CdcDrew,
    Retired,
    RolesRetired,
)


class _Travel(Action[cmd.Travel]):
    commands = movement.TRAVEL_COMMANDS
    phases = (CDC_STEP,)

    def offers(self, state: State, seat: int) -> Sequence[cmd.Travel]:
        return movement.trips(state, seat, (seat,), state.hands[SPARE_HAND])

    def why_not(self, state: State, seat: int, command: cmd.Travel) -> Refusal:
        return movement.why_no_trip(state, seat, command)

    def perform(self, game: Draft, seat: int, command: cmd.Travel) -> None:
        if card := movement.fare(game, seat, command):
            game.emit(CdcDiscarded((card,)))
        move_pawn(game, seat, command.to, command.type)


def _why_no_station(state: State, seat: int) -> Refusal | None:
    city = state.pawns[seat]
    return (
        None if city in state.stations else Refusal("no_station", city=city, cities=state.stations)
    )


def unused_roles(state: State) -> tuple[RoleId, ...]:
    return state.rules.free_roles(state.roles + Retired.of(state).roles)


class _Reassign(Action[own.Reassign]):
    commands = (own.Reassign,)
    phases = (CDC_STEP,)

    def offers(self, state: State, seat: int) -> Sequence[own.Reassign]:
        return () if _why_no_station(state, seat) else [*map(own.Reassign, unused_roles(state))]

    def why_not(self, state: State, seat: int, command: own.Reassign) -> Refusal:
        return _why_no_station(state, seat) or Refusal("role_not_free", role=command.role)

    def perform(self, game: Draft, seat: int, command: own.Reassign) -> None:
        game.emit(RolesRetired(tuple(sorted([*Retired.of(game).roles, game.roles[seat]]))))
        change_role(game, seat, command.role)


class _Exchange(Action[own.Exchange]):
    commands = (own.Exchange,)
    phases = (CDC_STEP,)

    def offers(self, state: State, seat: int) -> Sequence[own.Exchange]:
        color = None if _why_no_station(state, seat) else COLOR_OF[state.pawns[seat]]
        to_give = [card for card in city_cards(state.hands[SPARE_HAND]) if COLOR_OF[card] == color]
        return [own.Exchange(*pair) for pair in product(to_give, city_cards(state.hands[seat]))]

    def why_not(self, state: State, seat: int, command: own.Exchange) -> Refusal:
        color = COLOR_OF[state.pawns[seat]]
        if away := _why_no_station(state, seat):
            return away
        if COLOR_OF.get(command.give) != color:
            return Refusal("wrong_color", card=command.give, color=color)
        if command.take not in COLOR_OF:
            return Refusal("not_a_city_card", card=command.take)
        holds = command.give in state.hands[SPARE_HAND]
        return Refusal("card_not_held", card=command.take if holds else command.give)

    def perform(self, game: Draft, seat: int, command: own.Exchange) -> None:
        game.emit(CardsExchanged(seat, command.give, command.take))


class _Draw(Action[DrawCard]):
    commands = (DrawCard,)
    phases = (CDC_STEP,)

    def offers(self, state: State, seat: int) -> Sequence[DrawCard]:
        return (DrawCard(),) if state.player_deck else ()

    def why_not(self, state: State, seat: int, command: DrawCard) -> Refusal:
        return Refusal("deck_is_empty")

    def perform(self, game: Draft, seat: int, command: DrawCard) -> None:
        cards, mutations = top_player_cards(game, 1)
        epidemics = cards.count(EPIDEMIC)
        game.emit(CdcDrew(() if epidemics else cards, epidemics, mutations))
        infection.resolve_drawn_card(game)


class CdcCure(Action[cmd.Cure]):
    commands = (cmd.Cure,)
    phases = (CDC_STEP,)

    def offers(self, state: State, seat: int) -> Sequence[cmd.Cure]:
        return [
            cmd.Cure(*way) for way in cure.payments(state, state.hands[SPARE_HAND], CARDS_PER_CURE)
        ]

    def why_not(self, state: State, seat: int, command: cmd.Cure) -> Refusal:
        if command.samples:
            return Refusal("field_not_allowed", field="samples")
        return cure.why_no_cure(state, state.hands[SPARE_HAND], CARDS_PER_CURE, command)

    def perform(self, game: Draft, seat: int, command: cmd.Cure) -> None:
        game.emit(CdcDiscarded(command.cards))
        cure.discover(game, seat, command.color)


def cdc_discards(state: State) -> bool:
    """In the phase `discard`: the seat's own hand goes first."""
    return len(state.hands[0]) <= state.role(0).hand_limit


class _Discard(Rule[cmd.Discard]):
    commands = (cmd.Discard,)
    phases = ("discard",)

    def offers(self, state: State, seat: int) -> Sequence[cmd.Discard]:
        return [*map(cmd.Discard, state.hands[SPARE_HAND if cdc_discards(state) else seat])]

    def why_not(self, state: State, seat: int, command: cmd.Discard) -> Refusal:
        return Refusal("not_in_the_full_hand", card=command.card)

    def perform(self, game: Draft, seat: int, command: cmd.Discard) -> None:
        cards = (command.card,)
        game.emit(CdcDiscarded(cards) if cdc_discards(game) else ev.CardsDiscarded(seat, cards))


RULES = (
    _Travel(),
    _Reassign(),
    _Exchange(),
    _Draw(),
    CdcCure(),
    GiveUpActions(CDC_STEP),
    _Discard(),
)
