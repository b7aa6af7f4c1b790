"""What a custom position leaves unsaid."""

from dataclasses import replace

from ..core.board import CITIES
from ..core.chance import shuffle
from ..core.options import Options, Position
from ..core.pieces import REST_OF_DECK, Card
from ..rules.rulebook import Rulebook, rulebook


def cards_in_use(options: Options) -> set[Card]:
    """The cities, and the event cards that the seed picks from the pool."""
    pool, count = options.variant.event_cards, options.variant.event_count
    return {*CITIES, *(pool if count is None else shuffle(options.seed, pool, "events")[:count])}


def fill_decks(position: Position, options: Options) -> Position:
    """Replaces each deck's `...` with the cards named nowhere else."""
    seed, book = options.seed, rulebook(options.variant)
    position = completed(position, book)
    players = cards_in_use(options).union(book.mutation_events)
    players.difference_update(player_cards(position, book))
    infections = set(CITIES).difference(infection_cards(position, book))
    return replace(
        position,
        player_deck=filled(position.player_deck, shuffle(seed, players, "players")),
        infection_deck=filled(position.infection_deck, shuffle(seed, infections, "infection")),
    )


def completed(position: Position, book: Rulebook) -> Position:
    for complete_position in book.hooks.complete_position:
        position = complete_position(position)
    return position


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


def player_cards(position: Position, book: Rulebook) -> list[Card]:
    cards = [*(position.player_deck or ()), *position.player_discard]
    for seat in position.seats:
        if not book.roles[seat.role].is_rival:
            cards += [*seat.hand, *filter(None, [seat.stored])]
    return cards + [card for hook in book.hooks.cards_named for card in hook(position)]


def infection_cards(position: Position, book: Rulebook) -> list[Card]:
    """A rival holds infection cards."""
    held = [card for seat in position.seats if book.roles[seat.role].is_rival for card in seat.hand]
    return [*(position.infection_deck or ()), *position.infection_discard, *held]


def filled(deck: tuple[Card, ...] | None, rest: tuple[Card, ...]) -> tuple[Card, ...]:
    if deck is None:
        return rest
    if REST_OF_DECK not in deck:
        return deck
    gap = deck.index(REST_OF_DECK)
    return deck[:gap] + rest + deck[gap + 1 :]
