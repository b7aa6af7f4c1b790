"""Laying the table for a new game."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated

from ..core.board import BOARD, CITIES, COLOR_OF
from ..core.chance import shuffle
from ..core.events import Event, GameStarted
from ..core.lab_fields import CdcInPosition
from ..core.options import Options, Position, PositionSeat
from ..core.pieces import REST_OF_DECK, STARTING_CUBES, STARTING_HAND, Card, RoleId, infection_rate
from ..rules import turn
from ..rules.counting import Cards, Stock
from ..rules.draft import Draft, effect
from ..rules.draws import PlayerDeckLaid, deal
from ..rules.naming import CardAwaited, attempt
from ..rules.rulebook import Rulebook, rulebook
from ..rules.state import Part
from . import evolve
from .decide import Outcome
from .position import (
    cards_in_use,
    covering,
    fill_decks,
    player_cards,
    settle,
    unused_events,
    with_epidemics,
)


@dataclass(frozen=True)
class Dealing(Part):
    """While a manual game is set up: from what."""

    options: Options | None = None


@dataclass(frozen=True, slots=True)
class DealBegun(Event):
    """With manual draws, the table stays bare until its first cards are named."""

    type = "deal_begun"
    public = ("roles",)
    roles: Annotated[tuple[RoleId, ...], "In seat order."]
    options: Options = field(repr=False)


@effect
def _deal_begun(game: Draft, event: DealBegun) -> None:
    bare = Position(tuple(map(PositionSeat, event.roles)), actions_left=0)
    evolve.game_started(game, _started(event.options, bare, rulebook(event.options.variant)))
    game.turn = 0
    game.change(Dealing, options=event.options)


def start(options: Options) -> Outcome:
    """A game's first events. The options must have passed `faults`."""
    game = Draft()
    if options.variant.draws == "seeded":
        lay_table(options, game)
    elif awaited := attempt(game, partial(lay_table, options)):
        given = options.position and [seat.role for seat in options.position.seats]
        game.emit(DealBegun(tuple(given or _roles(options, rulebook(options.variant))), options))
        game.emit(CardAwaited(awaited))
    turn.run_on(game)
    return Outcome(game.events, game.freeze())


def lay_table(options: Options, game: Draft) -> None:
    book, dealt = rulebook(options.variant), options.position is None
    if options.position is None:
        position, unused = _deal(game, options, book)
    else:
        position = settle(fill_decks(options.position, options), book)
        has_rest = REST_OF_DECK in (options.position.player_deck or (REST_OF_DECK,))
        unused = unused_events(options, player_cards(position, book)) if has_rest else ()
    game.emit(_started(options, position, book))
    if game.manual and unused:
        game.emit(PlayerDeckLaid(game.player_deck, game.pile_sizes, unused))
    for on_start in book.hooks.on_start:
        on_start(game, position, dealt)
    if dealt and game.step == "actions":
        turn.use_turn_start_power(game)


def _started(options: Options, position: Position, book: Rulebook) -> GameStarted:
    player_deck, infection_deck = position.player_deck or (), position.infection_deck or ()
    supply = {color: disease.cubes for color, disease in book.diseases.items()}
    for here in position.cubes.values():
        for color, count in here.items():
            supply[color] -= count
    active_role = book.roles[position.seats[position.active].role]
    return GameStarted(
        seed=options.seed,
        variant=options.variant,
        seats=position.seats,
        active=position.active,
        actions_left=active_role.actions
        if position.actions_left is None
        else position.actions_left,
        stations=position.stations,
        cubes=position.cubes,
        supply=supply,
        diseases={color: position.diseases.get(color, "active") for color in book.diseases},
        outbreaks=position.outbreaks,
        epidemics_drawn=position.epidemics_drawn,
        infection_rate=infection_rate(position.epidemics_drawn),
        player_deck=player_deck,
        pile_sizes=covering(position.player_pile_sizes, len(player_deck)),
        player_discard=position.player_discard,
        infection_deck=infection_deck,
        layer_sizes=covering(position.infection_layer_sizes, len(infection_deck)),
        infection_discard=position.infection_discard,
        rivals=tuple([n for n, s in enumerate(position.seats) if book.roles[s.role].is_rival]),
        spent_events=tuple([card for card in position.removed or () if card not in COLOR_OF]),
    )


def _deal(game: Draft, options: Options, book: Rulebook) -> tuple[Position, Cards]:
    """The table, and the pool's event cards that are not on it."""
    seed, roles = options.seed, _roles(options, book)
    infections = Stock(shuffle(seed, CITIES, "infection"))
    infected, infections = deal(game, infections, len(STARTING_CUBES), "first_infection", 0)
    set_aside = tuple([card for hook in book.hooks.set_aside for card in hook(options)])
    if set_aside:
        cities = Stock((*set_aside, *(city for city in CITIES if city not in set_aside)))
        set_aside, _ = deal(game, cities, len(set_aside), "first_discard", 0)
    cards = shuffle(seed, cards_in_use(options).difference(set_aside), "players")
    stock = Stock(cards, unused_events(options, cards))
    players = [seat for seat, role in enumerate(roles) if not book.roles[role].is_rival]
    size, hands, spare = STARTING_HAND[len(players)], {}, None
    for seat in players:
        hands[seat], stock = deal(game, stock, size, "hand", seat)
    if any(hook() for hook in book.hooks.has_spare_hand):
        spare, stock = deal(game, stock, size, "cdc_hand", 0)
    position = Position(
        seats=tuple(
            [
                PositionSeat(role, hand=tuple(sorted(hands.get(n, ()))))
                for n, role in enumerate(roles)
            ]
        ),
        active=max(players, key=lambda seat: _largest_city(hands[seat])),
        player_discard=set_aside,
        cubes={
            city: {COLOR_OF[city]: count}
            for city, count in zip(infected, STARTING_CUBES, strict=True)
        },
        player_deck=stock.cards,
        infection_deck=infections.cards,
        infection_discard=infected,
        cdc=CdcInPosition(spare) if spare else None,
    )
    for finish_deal in book.hooks.finish_deal:
        position = finish_deal(options, position)
    deck, sizes = with_epidemics(position.player_deck or (), options.variant.epidemics, seed)
    return replace(position, player_deck=deck, player_pile_sizes=sizes), stock.unused


def _roles(options: Options, book: Rulebook) -> list[RoleId]:
    chosen = [seat.role for seat in options.seats]
    for choose_roles in book.hooks.choose_roles:
        chosen = choose_roles(options.seed, chosen)
    spare = iter(shuffle(options.seed, book.role_pool.difference(chosen), "roles"))
    return [role or next(spare) for role in chosen]


def _largest_city(hand: tuple[Card, ...]) -> int:
    return max((BOARD.cities[card].population for card in hand if card in COLOR_OF), default=0)
