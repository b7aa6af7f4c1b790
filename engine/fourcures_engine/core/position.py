"""What a custom position leaves unsaid."""

from dataclasses import replace

from ..rules.rulebook import Rulebook
from .board import CITIES
from .chance import shuffle
from .options import Options, Position
from .pieces import REST_OF_DECK, Card


def fill_decks(position: Position, options: Options) -> Position:
    """Replaces each deck's `...` with the cards named nowhere else."""
    seed, variant = options.seed, options.variant
    players = set(CITIES + variant.event_cards).difference(player_cards(position))
    infections = set(CITIES).difference(infection_cards(position))
    return replace(
        position,
        player_deck=_filled(position.player_deck, shuffle(seed, players, "players")),
        infection_deck=_filled(position.infection_deck, shuffle(seed, infections, "infection")),
    )


def settle(position: Position, book: Rulebook) -> Position:
    """Applies what would have happened at once: the Medic's clearing, then eradication."""
    cured = {color for color, disease in position.diseases.items() if disease != "active"}
    swept = {player.city for player in position.seats if book.roles[player.role].clears_cured_cubes}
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


def player_cards(position: Position) -> list[Card]:
    cards = [*(position.player_deck or ()), *position.player_discard]
    for player in position.seats:
        cards += player.hand
        if player.stored:
            cards.append(player.stored)
    return cards


def infection_cards(position: Position) -> list[Card]:
    return [*(position.infection_deck or ()), *position.infection_discard]


def _filled(deck: tuple[Card, ...] | None, rest: tuple[Card, ...]) -> tuple[Card, ...]:
    if deck is None:
        return rest
    if REST_OF_DECK not in deck:
        return deck
    gap = deck.index(REST_OF_DECK)
    return deck[:gap] + rest + deck[gap + 1 :]
