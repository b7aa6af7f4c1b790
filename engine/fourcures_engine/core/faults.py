"""What can be wrong across a game's options, each of which is well-formed by itself."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ..rules.content import Fault
from ..rules.rulebook import Rulebook, rulebook
from .declarations import Vocabulary, marked_values
from .options import Options, Position
from .pieces import EPIDEMIC, REST_OF_DECK
from .position import fill_decks, infection_cards, player_cards


def faults(options: Options) -> list[Fault]:
    """The faults of the first check that finds any, since each relies on those before it."""
    book = rulebook(options.variant)
    for check in (_choices, _absent_content, _seats, _position, _content):
        if found := list(check(options, book)):
            return found
    return []


def repeated(values: Iterable[str]) -> list[str]:
    return [value for value, count in Counter(values).items() if count > 1]


def _choices(options: Options, book: Rulebook) -> Iterator[Fault]:
    for name in ("event_cards", "expansions", "challenges"):
        for value in repeated(getattr(options.variant, name)):
            yield name, f"{value} is there twice"
    for role in repeated(seat.role for seat in options.seats if seat.role):
        yield "seats", f"the role {role} is there twice"


def _absent_content(options: Options, book: Rulebook) -> Iterator[Fault]:
    named = [("event_cards", card) for card in options.variant.event_cards]
    named += [("seats", seat.role) for seat in options.seats if seat.role]
    for name, field, value in marked_values(options.position) if options.position else ():
        if field.mark(Vocabulary):
            named.append((f"position.{name}", value))
    for path, value in named:
        if absence := book.why_absent(value):
            yield path, str(absence)


def _seats(options: Options, book: Rulebook) -> Iterator[Fault]:
    if (position := options.position) is None:
        return
    if len(options.seats) != len(position.seats):
        yield (
            "seats",
            f"there are {len(options.seats)} here and {len(position.seats)} in the position",
        )
    for index, (chosen, seat) in enumerate(zip(options.seats, position.seats, strict=False)):
        if chosen.role not in (None, seat.role):
            yield (
                "seats",
                f"seat {index} is the {chosen.role} here and the {seat.role} in the position",
            )


def _position(options: Options, book: Rulebook) -> Iterator[Fault]:
    if position := options.position:
        found = [*_seat_faults(position, book), *_disease_faults(position, book)]
        for path, cause in [*found, *_card_faults(position, options)]:
            yield f"position.{path}" if path else "position", cause


def _content(options: Options, book: Rulebook) -> Iterator[Fault]:
    for content_faults in book.hooks.faults:
        yield from content_faults(options)


def _seat_faults(position: Position, book: Rulebook) -> Iterator[Fault]:
    for name in repeated(seat.role for seat in position.seats):
        yield "seats", f"the role {name} is there twice"
    if position.active >= len(position.seats):
        yield "active", f"there is no seat {position.active}; seats are numbered from 0"
    storer = next(role.id for role in book.roles.values() if role.stores_event_card)
    for index, seat in enumerate(position.seats):
        role = book.roles[seat.role]
        if seat.stored and not role.stores_event_card:
            yield f"seats[{index}].stored", f"only the {storer} stores an event"
        if len(seat.hand) > role.hand_limit:
            cause = f"expected at most {role.hand_limit} items, not {len(seat.hand)}"
            yield f"seats[{index}].hand", cause
    for city in repeated(position.stations):
        yield "stations", f"{city} is there twice"


def _disease_faults(position: Position, book: Rulebook) -> Iterator[Fault]:
    for color, disease in book.diseases.items():
        count = sum(here.get(color, 0) for here in position.cubes.values())
        if count > disease.cubes:
            yield "cubes", f"there are {count} {color} cubes, and the game has {disease.cubes}"
        if count and position.diseases.get(color) == "eradicated":
            yield "cubes", f"{color} is eradicated, so it cannot have cubes; call it cured"
    if all(position.diseases.get(color, "active") != "active" for color in book.diseases):
        yield "diseases", "every disease is cured, so the game is already won"


def _card_faults(position: Position, options: Options) -> Iterator[Fault]:
    for deck in ("player_deck", "infection_deck"):
        if (getattr(position, deck) or ()).count(REST_OF_DECK) > 1:
            yield deck, f'"{REST_OF_DECK}" may stand only once in a deck'
            return
    for card in repeated(card for card in player_cards(position) if card != EPIDEMIC):
        yield "", f"the player card {card} is there twice"
    for card in repeated(infection_cards(position)):
        yield "", f"the infection card {card} is there twice"
    if position.player_pile_sizes is not None and position.player_deck is None:
        yield "player_pile_sizes", "it divides a player_deck, and none is given"
    filled = fill_decks(position, options)
    for name, sizes, cards in (
        ("player_pile_sizes", position.player_pile_sizes, filled.player_deck),
        ("infection_layer_sizes", position.infection_layer_sizes, filled.infection_deck),
    ):
        if sizes and cards is not None and sum(sizes) > len(cards):
            yield name, f"the sizes add up to {sum(sizes)}, and the deck has {len(cards)} cards"
