"""Custom positions: the limits that they must keep, and what is left unsaid in them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..rules import roles
from .board import CITIES, COLORS
from .chance import shuffle
from .options import REST_OF_DECK, Position, Variant
from .pieces import CUBES_PER_COLOR, EPIDEMIC, Card

Fault = tuple[str, str]


def faults(position: Position, variant: Variant) -> Iterator[Fault]:
    """What is wrong across a position's fields, each of which is well-formed by itself."""
    yield from _seat_faults(position)
    yield from _disease_faults(position)
    for city in repeated(position.stations):
        yield "stations", f"{city} is there twice"
    for card in repeated(card for card in _player_cards(position) if card != EPIDEMIC):
        yield "", f"the player card {card} is there twice"
    for card in repeated(_infection_cards(position)):
        yield "", f"the infection card {card} is there twice"
    yield from _size_faults(position, variant)


def fill_decks(position: Position, seed: str, variant: Variant) -> Position:
    """Replaces each deck's `...` with the cards named nowhere else."""
    players = set(CITIES + variant.event_cards).difference(_player_cards(position))
    infections = set(CITIES).difference(_infection_cards(position))
    return replace(
        position,
        player_deck=_filled(position.player_deck, shuffle(seed, players, "players")),
        infection_deck=_filled(position.infection_deck, shuffle(seed, infections, "infection")),
    )


def settle(position: Position) -> Position:
    """Applies what would have happened at once: the Medic's clearing, then eradication."""
    cured = {color for color, disease in position.diseases.items() if disease != "active"}
    swept = {player.city for player in position.seats if roles.clears_cured_cubes(player.role)}
    cubes = {}
    for city, here in position.cubes.items():
        gone = cured if city in swept else set()
        if left := {color: count for color, count in here.items() if count and color not in gone}:
            cubes[city] = left
    diseases = dict(position.diseases)
    for color in cured.difference(*cubes.values()):
        diseases[color] = "eradicated"
    return replace(
        position,
        seats=tuple(replace(player, hand=tuple(sorted(player.hand))) for player in position.seats),
        stations=tuple(sorted(position.stations)),
        cubes=cubes,
        diseases=diseases,
    )


def repeated(values: Iterable[str]) -> list[str]:
    return [value for value, count in Counter(values).items() if count > 1]


def _seat_faults(position: Position) -> Iterator[Fault]:
    for role in repeated(player.role for player in position.seats):
        yield "seats", f"the role {role} is there twice"
    if position.active >= len(position.seats):
        yield "active", f"there is no seat {position.active}; seats are numbered from 0"
    for seat, player in enumerate(position.seats):
        if player.stored and player.role != roles.CONTINGENCY_PLANNER:
            yield f"seats[{seat}].stored", f"only the {roles.CONTINGENCY_PLANNER} stores an event"


def _disease_faults(position: Position) -> Iterator[Fault]:
    for color in COLORS:
        count = sum(here.get(color, 0) for here in position.cubes.values())
        if count > CUBES_PER_COLOR:
            yield "cubes", f"there are {count} {color} cubes, and the game has {CUBES_PER_COLOR}"
        if count and position.diseases.get(color) == "eradicated":
            yield "cubes", f"{color} is eradicated, so it cannot have cubes; call it cured"
    if all(position.diseases.get(color, "active") != "active" for color in COLORS):
        yield "diseases", "every disease is cured, so the game is already won"


def _size_faults(position: Position, variant: Variant) -> Iterator[Fault]:
    if position.player_pile_sizes is not None and position.player_deck is None:
        yield "player_pile_sizes", "it divides a player_deck, and none is given"
    filled = fill_decks(position, "", variant)
    for name, sizes, deck in (
        ("player_pile_sizes", position.player_pile_sizes, filled.player_deck),
        ("infection_layer_sizes", position.infection_layer_sizes, filled.infection_deck),
    ):
        if sizes and deck is not None and sum(sizes) > len(deck):
            yield name, f"the sizes add up to {sum(sizes)}, and the deck has {len(deck)} cards"


def _player_cards(position: Position) -> list[Card]:
    cards = [*(position.player_deck or ()), *position.player_discard]
    for player in position.seats:
        cards += player.hand
        if player.stored:
            cards.append(player.stored)
    return cards


def _infection_cards(position: Position) -> list[Card]:
    return [*(position.infection_deck or ()), *position.infection_discard]


def _filled(deck: tuple[Card, ...] | None, rest: tuple[Card, ...]) -> tuple[Card, ...]:
    if deck is None:
        return rest
    if REST_OF_DECK not in deck:
        return deck
    gap = deck.index(REST_OF_DECK)
    return deck[:gap] + rest + deck[gap + 1 :]
