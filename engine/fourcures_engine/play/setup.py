"""Laying the table for a new game."""

from dataclasses import replace

from ..core.board import BOARD, CITIES, COLOR_OF
from ..core.chance import shuffle
from ..core.events import GameStarted
from ..core.options import Options, Position, PositionSeat
from ..core.pieces import STARTING_CUBES, STARTING_HAND, Card, RoleId, infection_rate
from ..rules import turn
from ..rules.draft import Draft
from ..rules.rulebook import Rulebook, rulebook
from . import evolve  # noqa: F401  It declares the events' effects.
from .decide import Outcome
from .position import cards_in_use, covering, fill_decks, settle, with_epidemics


def start(options: Options) -> Outcome:
    """A game's first events, `GameStarted` first. The options must have passed `faults`."""
    book, dealt = rulebook(options.variant), options.position is None
    if options.position is None:
        position = _deal(options, book)
        deck, sizes = with_epidemics(
            position.player_deck or (), options.variant.epidemics, options.seed
        )
        position = replace(position, player_deck=deck, player_pile_sizes=sizes)
    else:
        position = settle(fill_decks(options.position, options), book)
    game = Draft()
    game.emit(_started(options, position, book))
    for on_start in book.hooks.on_start:
        on_start(game, position, dealt)
    if dealt and game.step == "actions":
        turn.use_turn_start_power(game)
    turn.run_on(game)
    return Outcome(game.events, game.freeze())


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
    )


def _deal(options: Options, book: Rulebook) -> Position:
    infections = shuffle(options.seed, CITIES, "infection")
    infected = infections[: len(STARTING_CUBES)]
    set_aside = tuple([card for hook in book.hooks.set_aside for card in hook(options)])
    cards = shuffle(options.seed, cards_in_use(options).difference(set_aside), "players")
    roles = _roles(options, book)
    players = [seat for seat, role in enumerate(roles) if not book.roles[role].is_rival]
    size = STARTING_HAND[len(players)]
    hands = {seat: cards[n * size : (n + 1) * size] for n, seat in enumerate(players)}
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
        player_deck=cards[size * len(players) :],
        infection_deck=infections[len(infected) :],
        infection_discard=infected,
    )
    for finish_deal in book.hooks.finish_deal:
        position = finish_deal(options, position)
    return position


def _roles(options: Options, book: Rulebook) -> list[RoleId]:
    chosen = [seat.role for seat in options.seats]
    for choose_roles in book.hooks.choose_roles:
        chosen = choose_roles(options.seed, chosen)
    spare = iter(shuffle(options.seed, book.role_pool.difference(chosen), "roles"))
    return [role or next(spare) for role in chosen]


def _largest_city(hand: tuple[Card, ...]) -> int:
    return max((BOARD.cities[card].population for card in hand if card in COLOR_OF), default=0)
