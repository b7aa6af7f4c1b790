"""What can be wrong across a game's options, each of which is well-formed by itself."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ..core.declarations import Needs, SeatNumber, Vocabulary, fields_of, marked_values
from ..core.options import Options, Position
from ..core.pieces import ACTIONS_PER_TURN, CARDS_PER_DRAW, EPIDEMIC, MIN_SEATS, REST_OF_DECK
from ..core.refusals import Cause, coded
from ..rules.endings import all_beaten
from ..rules.hooks import Fault
from ..rules.installed import SETS, set_of
from ..rules.rulebook import Rulebook, rulebook
from .position import completed, fill_decks, infection_cards, player_cards


def faults(options: Options) -> list[Fault]:
    """The faults of the first check that finds any, since each relies on those before it."""
    book = rulebook(options.variant)
    for check in (_choices, _combination, _counts, _absent_content, _seats, _position, _content):
        if found := list(check(options, book)):
            return found
    return []


def repeated(values: Iterable[str]) -> list[str]:
    return [value for value, count in Counter(values).items() if count > 1]


def twice(value: str, noun: str = "") -> Cause:
    return coded(f"{noun}{value} is there twice", "twice", value=value)


def _choices(options: Options, book: Rulebook) -> Iterator[Fault]:
    for card in repeated(options.variant.event_cards):
        yield "event_cards", twice(card)
    for role in repeated(seat.role for seat in options.seats if seat.role):
        yield "seats", twice(role, "the role ")


def _combination(options: Options, book: Rulebook) -> Iterator[Fault]:
    if options.variant.draws == "manual":
        if options.variant.hands == "private":
            yield "hands", "with manual draws every card is named aloud, so all hands are open"
        for rival in (role.id for role in book.roles.values() if role.is_rival):
            yield "draws", f"the {rival} draws in secret, so his cards cannot be named"
    for expansion in book.sets:
        for needed in set(expansion.needs).difference(book.sources):
            yield "expansions", f"{expansion.id} needs {needed}; add that too"
    for challenge in book.challenges:
        name = "mode" if challenge.id == options.variant.mode else "challenges"
        if (owner := set_of(challenge).id) not in book.sources:
            yield name, f"{challenge.id} comes with the expansion {owner}; add that to expansions"
        for other in book.sources.intersection(challenge.excludes):
            yield name, f"{challenge.id} and {other} exclude each other; choose one of them"


def _counts(options: Options, book: Rulebook) -> Iterator[Fault]:
    variant, seats = options.variant, len(options.seats)
    for challenge in book.challenges:
        if (allowed := challenge.seats) and seats not in allowed:
            span = f"{allowed[0]} to {allowed[-1]} seats" if len(allowed) > 1 else "one seat"
            yield "seats", f"{challenge.id} takes {span}, not {seats}"
    if seats < MIN_SEATS and not any(challenge.seats for challenge in book.challenges):
        text = f"expected at least {MIN_SEATS}, not {seats}; to play alone, use the mode solo"
        most = max(s.most_seats for s in book.sets)
        yield "seats", coded(text, "wrong_length", count=seats, least=MIN_SEATS, most=most)
    drawn = options.position.epidemics_drawn if options.position else 0
    for path, count, limit in (
        ("seats", seats, "most_seats"),
        ("epidemics", variant.epidemics, "most_epidemics"),
        ("position.epidemics_drawn", drawn, "most_epidemics"),
    ):
        if count > (most := max(getattr(s, limit) for s in book.sets)):
            wider = next(name for name, s in SETS.items() if getattr(s, limit) >= count)
            yield path, f"expected at most {most}, not {count}; the expansion {wider} allows that"
    if (variant.event_count or 0) > (size := len(variant.event_cards)):
        yield "event_count", f"expected at most {size}, which is all of event_cards"


def _absent_content(options: Options, book: Rulebook) -> Iterator[Fault]:
    named = [("event_cards", card) for card in options.variant.event_cards]
    named += [("seats", seat.role) for seat in options.seats if seat.role]
    for name, field, value in marked_values(options.position) if options.position else ():
        if field.mark(Vocabulary):
            named.append((f"position.{name}", value))
    for path, value in named:
        if absence := book.why_absent(value):
            yield path, absence.as_cause()
    for part in (options.position, *options.position.seats) if options.position else ():
        for name, field in fields_of(type(part)).items():
            needs = field.mark(Needs) if getattr(part, name) is not None else None
            if needs and (absence := book.why_absent(name, needs.sources)):
                yield f"position.{name}", absence.as_cause()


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
        for path, cause in [*found, *_card_faults(completed(position, book), options, book)]:
            yield f"position.{path}" if path else "position", cause


def _content(options: Options, book: Rulebook) -> Iterator[Fault]:
    for content_faults in book.hooks.faults:
        yield from content_faults(options)


def _seat_faults(position: Position, book: Rulebook) -> Iterator[Fault]:
    for name in repeated(seat.role for seat in position.seats):
        yield "seats", twice(name, "the role ")
    for name, field, value in marked_values(position):
        if field.mark(SeatNumber) and value >= len(position.seats):
            yield name, f"there is no seat {value}; seats are numbered from 0"
        elif field.mark(SeatNumber) and book.roles[position.seats[value].role].is_rival:
            yield name, f"seat {value} is the {position.seats[value].role}; name a player's seat"
    if (position.actions_left or 0) > ACTIONS_PER_TURN and len(book.sets) == 1:
        yield "actions_left", f"expected at most {ACTIONS_PER_TURN}, without an expansion"
    storer = next(role.id for role in book.roles.values() if role.stores_event_card)
    for index, seat in enumerate(position.seats):
        role = book.roles[seat.role]
        if seat.stored and not role.stores_event_card:
            yield f"seats[{index}].stored", f"only the {storer} stores an event"
        if len(seat.hand) > (most := role.hand_limit + CARDS_PER_DRAW):
            cause = f"expected at most {most} items, not {len(seat.hand)}"
            yield f"seats[{index}].hand", coded(cause, "hand_too_large", most=most)
    for city in repeated(position.stations):
        yield "stations", twice(city)


def _disease_faults(position: Position, book: Rulebook) -> Iterator[Fault]:
    elsewhere = [cubes for hook in book.hooks.cubes_named for cubes in hook(position)]
    for color, disease in book.diseases.items():
        count = sum(here.get(color, 0) for here in position.cubes.values())
        total = count + sum(cubes.get(color, 0) for cubes in elsewhere)
        if total > disease.cubes:
            cause = f"there are {total} {color} cubes, and the game has {disease.cubes}"
            yield "cubes", coded(cause, "too_many_cubes", color=color, most=disease.cubes)
        if count and position.diseases.get(color) == "eradicated":
            yield "cubes", f"{color} is eradicated, so it cannot have cubes; call it cured"
    uncured = [c for c in book.diseases if position.diseases.get(c, "active") == "active"]
    if all_beaten(uncured, position.cubes):
        cause = "every disease is beaten, so the game is already won"
        yield "diseases", coded(cause, "already_won")


def _card_faults(position: Position, options: Options, book: Rulebook) -> Iterator[Fault]:
    for name in ("player_deck", "infection_deck"):
        if (getattr(position, name) or ()).count(REST_OF_DECK) > 1:
            yield name, f'"{REST_OF_DECK}" may stand only once in a deck'
            return
    for card in repeated(card for card in player_cards(position, book) if card != EPIDEMIC):
        yield "", twice(card, "the player card ")
    for card in repeated(infection_cards(position, book)):
        yield "", twice(card, "the infection card ")
    piles = {*(position.player_deck or ()), *position.player_discard}
    for card in book.mutation_events:
        if card in player_cards(position, book) and card not in piles:
            yield "", f"{card} joins no hand; put it in the deck or the discard pile"
    deck = position.player_deck
    if position.epidemics_left and deck is not None and REST_OF_DECK not in deck:
        yield "epidemics_left", f'they lie in the player deck\'s "{REST_OF_DECK}", and it has none'
        return
    filled = fill_decks(options.position or position, options)
    for name, sizes, cards in (
        ("player_pile_sizes", position.player_pile_sizes, filled.player_deck),
        ("infection_layer_sizes", position.infection_layer_sizes, filled.infection_deck),
    ):
        if sizes and cards is not None and sum(sizes) > len(cards):
            yield name, f"the sizes add up to {sum(sizes)}, and the deck has {len(cards)} cards"
