"""What a custom position leaves unsaid."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from itertools import accumulate, pairwise

from ..core.board import CITIES
from ..core.chance import shuffle
from ..core.options import Options, Position, Variant
from ..core.pieces import EPIDEMIC, REST_OF_DECK, STARTING_HAND, Card
from ..rules.counting import Cards
from ..rules.rulebook import Rulebook, rulebook

Sizes = tuple[int, ...]


def cards_in_use(options: Options, named: Collection[Card] = ()) -> set[Card]:
    """The cities, and the event cards that the seed picks from the pool."""
    pool, count = options.variant.event_cards, options.variant.event_count
    if count is None:
        return {*CITIES, *pool}
    picks = shuffle(options.seed, pool, "events")
    # Those in sight are among the ones that the game began with.
    if options.variant.draws == "manual" or (options.position and options.position.regular_piles):
        picks = tuple(sorted(picks, key=lambda card: card not in named))
    return {*CITIES, *picks[:count]}


def unused_events(options: Options, in_use: Collection[Card]) -> Cards:
    if options.variant.event_count is None:
        return ()
    return tuple(card for card in options.variant.event_cards if card not in in_use)


def fill_decks(position: Position, options: Options) -> Position:
    """Replaces each deck's `...` with the cards named nowhere else."""
    seed, book = options.seed, rulebook(options.variant)
    position = completed(position, book)
    named = player_cards(position, book)
    players = cards_in_use(options, named).union(book.mutation_events).difference(named)
    infections = set(CITIES).difference(infection_cards(position, book))
    deck, sizes = _player_deck(position, shuffle(seed, players, "players"), options)
    return replace(
        position,
        player_deck=deck,
        player_pile_sizes=sizes,
        infection_deck=filled(position.infection_deck, shuffle(seed, infections, "infection")),
    )


def epidemics_left(position: Position, variant: Variant) -> int:
    """How many the player deck's `...` holds."""
    if position.epidemics_left is not None:
        return position.epidemics_left
    deck = (REST_OF_DECK,) if position.player_deck is None else position.player_deck
    to_come = variant.epidemics - position.epidemics_drawn - deck.count(EPIDEMIC)
    return max(0, to_come) if REST_OF_DECK in deck else 0


def _player_deck(position: Position, rest: Cards, options: Options) -> tuple[Cards, Sizes | None]:
    deck, sizes = position.player_deck, position.player_pile_sizes
    if not (count := epidemics_left(position, options.variant)):
        return filled(deck, rest), sizes
    above = deck.index(REST_OF_DECK) if deck else 0
    sizes = sizes or _regular_piles(position, len(rest), count, options)
    if sizes is None:
        rest, sizes = with_epidemics(rest, count, options.seed)
        return filled(deck, rest), (above, *sizes) if above else sizes
    below = above + len(rest) + count
    ends = accumulate(covering(sizes, below), initial=0)
    rooms = [min(end, below) - max(top, above) for top, end in pairwise(ends)]
    rooms = [room for room in rooms if room > 0]
    # One a pile from the bottom up, since it is the top pile that may have given its own.
    places = sorted((depth, -pile) for pile, room in enumerate(rooms) for depth in range(room))
    counts = Counter(-pile for _, pile in places[:count])
    piles = [(room - counts[pile], counts[pile]) for pile, room in enumerate(rooms)]
    return filled(deck, shuffled_in(rest, piles, options.seed)), sizes


def _regular_piles(position: Position, cards: int, count: int, options: Options) -> Sizes | None:
    """What is left of the set-up's piles, if they can have come to these cards and epidemics."""
    variant, wanted = options.variant, position.regular_piles
    if not (variant.draws == "manual" if wanted is None else wanted):
        return None
    is_unseen = position.player_deck in (None, (REST_OF_DECK,))
    if not is_unseen or position.epidemics_drawn + count != variant.epidemics:
        return None
    sizes = _cut(_cards_after_deal(position, options), variant.epidemics)
    drawn = sum(sizes) - cards - count
    ends = accumulate(sizes, initial=-drawn)
    left = tuple([end - max(top, 0) for top, end in pairwise(ends) if end > 0])
    # Only a pile that has been drawn from can lack its epidemic.
    is_begun = left[0] < sizes[-len(left)]
    return left if drawn >= 0 and len(left) - is_begun <= count <= len(left) else None


def _cards_after_deal(position: Position, options: Options) -> int:
    """How many the set-up cuts into piles, before the epidemics join them."""
    book = rulebook(options.variant)
    players = sum(not book.roles[seat.role].is_rival for seat in position.seats)
    hands = players + any(hook() for hook in book.hooks.has_spare_hand)
    set_aside = sum(len(hook(options)) for hook in book.hooks.set_aside)
    in_use = len(cards_in_use(options)) + len(book.mutation_events)
    return in_use - set_aside - hands * STARTING_HAND[players]


def _cut(cards: int, count: int) -> Sizes:
    """One pile for each epidemic, which it counts; larger piles on top."""
    size, larger = divmod(cards, count)
    return tuple([size + (number < larger) + 1 for number in range(count)])


def with_epidemics(cards: Cards, count: int, seed: str) -> tuple[Cards, Sizes]:
    sizes = _cut(len(cards), count)
    return shuffled_in(cards, [(size - 1, 1) for size in sizes], seed), sizes


def shuffled_in(cards: Cards, piles: list[tuple[int, int]], seed: str) -> Cards:
    """Each pile takes so many of the cards, and so many epidemics."""
    deck: Cards = ()
    for number, (size, epidemics) in enumerate(piles, 1):
        # Cards of one name would sort side by side.
        twins = [f"{EPIDEMIC}{n}" for n in range(2, epidemics + 1)]
        pile = shuffle(seed, (*cards[:size], *[EPIDEMIC][:epidemics], *twins), f"pile{number}")
        deck += tuple([EPIDEMIC if card in twins else card for card in pile]) if twins else pile
        cards = cards[size:]
    return deck


def covering(sizes: Sizes | None, deck_size: int) -> Sizes:
    """The sizes given from the top, then whatever they leave of the deck."""
    sizes = sizes or ()
    return (*sizes, deck_size - sum(sizes)) if sum(sizes) < deck_size else sizes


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
    cards += [card for card in position.removed or () if card not in CITIES]
    for seat in position.seats:
        if not book.roles[seat.role].is_rival:
            cards += [*seat.hand, *filter(None, [seat.stored])]
    return cards + [card for hook in book.hooks.cards_named for card in hook(position)]


def infection_cards(position: Position, book: Rulebook) -> list[Card]:
    """A rival holds infection cards."""
    held = [card for seat in position.seats if book.roles[seat.role].is_rival for card in seat.hand]
    removed = [card for card in position.removed or () if card in CITIES]
    return [*(position.infection_deck or ()), *position.infection_discard, *held, *removed]


def filled(deck: tuple[Card, ...] | None, rest: tuple[Card, ...]) -> tuple[Card, ...]:
    if deck is None:
        return rest
    if REST_OF_DECK not in deck:
        return deck
    gap = deck.index(REST_OF_DECK)
    return deck[:gap] + rest + deck[gap + 1 :]
