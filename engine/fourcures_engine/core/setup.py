"""Laying the table for a new game."""

from collections.abc import Mapping
from dataclasses import replace

from .board import BOARD, CITIES, COLOR_OF, COLORS, City, Color
from .chance import shuffle
from .events import GameStarted
from .options import Options, Player, Position
from .pieces import (
    CUBES_PER_COLOR,
    EPIDEMIC,
    ROLES,
    STARTING_CUBES,
    STARTING_HAND,
    Card,
    Role,
    infection_rate,
)
from .position import fill_decks, settle


def start(options: Options) -> GameStarted:
    """A game's first event. A position must have passed `position.faults`."""
    if options.position is None:
        position = _deal(options)
    else:
        position = settle(fill_decks(options.position, options.seed, options.variant))
    if options.position is None or options.position.player_deck is None:
        position = _add_epidemics(position, options)
    player_deck, infection_deck = position.player_deck or (), position.infection_deck or ()
    return GameStarted(
        seed=options.seed,
        variant=options.variant,
        seats=position.seats,
        active=position.active,
        actions_left=position.actions_left,
        stations=position.stations,
        cubes=position.cubes,
        supply=_supply(position.cubes),
        diseases={color: position.diseases.get(color, "active") for color in COLORS},
        outbreaks=position.outbreaks,
        epidemics_drawn=position.epidemics_drawn,
        infection_rate=infection_rate(position.epidemics_drawn),
        player_deck=player_deck,
        pile_sizes=_covering(position.player_pile_sizes, len(player_deck)),
        player_discard=position.player_discard,
        infection_deck=infection_deck,
        layer_sizes=_covering(position.infection_layer_sizes, len(infection_deck)),
        infection_discard=position.infection_discard,
    )


def _deal(options: Options) -> Position:
    infections = shuffle(options.seed, CITIES, "infection")
    infected = infections[: len(STARTING_CUBES)]
    cards = shuffle(options.seed, CITIES + options.variant.event_cards, "players")
    size = STARTING_HAND[len(options.seats)]
    players = tuple(
        Player(role, hand=tuple(sorted(cards[seat * size : (seat + 1) * size])))
        for seat, role in enumerate(_roles(options))
    )
    return Position(
        seats=players,
        active=max(range(len(players)), key=lambda seat: _largest_city(players[seat].hand)),
        cubes={
            city: {COLOR_OF[city]: count}
            for city, count in zip(infected, STARTING_CUBES, strict=True)
        },
        player_deck=cards[size * len(players) :],
        infection_deck=infections[len(infected) :],
        infection_discard=infected,
    )


def _roles(options: Options) -> list[Role]:
    chosen = [seat.role for seat in options.seats]
    spare = iter(shuffle(options.seed, set(ROLES).difference(chosen), "roles"))
    return [role or next(spare) for role in chosen]


def _largest_city(hand: tuple[Card, ...]) -> int:
    return max((BOARD.cities[card].population for card in hand if card in COLOR_OF), default=0)


def _add_epidemics(position: Position, options: Options) -> Position:
    """Cuts the player deck into one pile for each epidemic to come, larger piles on top."""
    count = options.variant.epidemics - position.epidemics_drawn
    if count <= 0:
        return position
    rest = position.player_deck or ()
    size, larger = divmod(len(rest), count)
    piles = []
    for number in range(1, count + 1):
        cut = size + (number <= larger)
        piles.append(shuffle(options.seed, (*rest[:cut], EPIDEMIC), f"pile{number}"))
        rest = rest[cut:]
    return replace(position, player_deck=sum(piles, ()), player_pile_sizes=tuple(map(len, piles)))


def _supply(cubes: Mapping[City, Mapping[Color, int]]) -> dict[Color, int]:
    supply = dict.fromkeys(COLORS, CUBES_PER_COLOR)
    for here in cubes.values():
        for color, count in here.items():
            supply[color] -= count
    return supply


def _covering(sizes: tuple[int, ...] | None, deck_size: int) -> tuple[int, ...]:
    """The sizes given from the top, then whatever they leave of the deck."""
    sizes = sizes or ()
    return (*sizes, deck_size - sum(sizes)) if sum(sizes) < deck_size else sizes
