"""Inventing the secrets behind a view, for bots that search."""

from random import Random

from ..rules.consent import rules_that_may_ask
from ..rules.rulebook import rulebook
from .board import CITIES
from .commands import TakeCard
from .draft import Draft
from .pieces import EPIDEMIC, WINDOWS, Card
from .signals import SAYS_PER_TURN
from .state import DeclinedRequest, State
from .view import SAME_AS_IN_STATE, View

_ATTEMPTS = 200


def sample(view: View, rng: Random) -> State:
    """A state that gives this very view, with hidden hands, decks and seed drawn at random."""
    game = _public_part(view)
    game.seed = f"{rng.getrandbits(128):032x}"
    game.infection_deck = tuple(
        city for layer in view.infection_layers for city in rng.sample(layer, len(layer))
    )
    for sample_part in game.rules.hooks.sample:
        sample_part(game, view, rng)
    for attempt in range(2 * _ATTEMPTS):
        # A position may hold event cards that the options leave out.
        events = view.options.event_cards if attempt < _ATTEMPTS else tuple(game.rules.event_cards)
        unseen = _unseen_cards(view, events)
        rng.shuffle(unseen)
        if _deal_hands(game, view, unseen, rng) and _stack_player_deck(game, view, unseen, rng):
            return game.freeze()
    raise ValueError("no game fits this view")


def _public_part(view: View) -> Draft:
    game = Draft()
    for name in SAME_AS_IN_STATE:
        setattr(game, name, getattr(view, name))
    game.variant, game.rules, game.parts = view.options, rulebook(view.options), {}
    game.players = tuple(range(len(view.seats)))
    game.roles = tuple(seat.role for seat in view.seats)
    game.pawns = tuple(seat.city for seat in view.seats)
    game.stored = tuple(seat.stored for seat in view.seats)
    game.hand_open = tuple(seat.hand_open for seat in view.seats)
    game.known, game.says = tuple(seat.known for seat in view.seats), 0
    said = SAYS_PER_TURN - view.says_left if view.options.talk == "free" else 0
    game.said_this_turn = () if view.you is None else (view.you,) * said
    game.cubes = {city: dict(here) for city, here in view.cubes.items()}
    game.supply, game.diseases = dict(view.supply), dict(view.diseases)
    game.pile_sizes = tuple(pile.size for pile in view.player_piles)
    game.layer_sizes = tuple(map(len, view.infection_layers))
    if view.operations_flight_used:
        game.use("operations_flight")
    question = game.rules.phases[view.phase].question_in(view) if view.phase else None
    game.questions = (question,) if question else ()
    return game


def _unseen_cards(view: View, events: tuple[Card, ...]) -> list[Card]:
    seen = {*view.player_discard, *view.spent_events}
    for seat in view.seats:
        seen.update(seat.hand or (), [seat.stored] if seat.stored else ())
    return [card for card in CITIES + events if card not in seen]


def _deal_hands(game: Draft, view: View, unseen: list[Card], rng: Random) -> bool:
    """Fills the hidden hands from `unseen`, as far as the view betrays them."""
    hands = [list(seat.hand or ()) for seat in view.seats]
    hidden = [index for index, seat in enumerate(view.seats) if seat.hand is None]
    for seat, card in _known_cards(game, view):
        if card in unseen:
            unseen.remove(card)
            hands[seat].append(card)
    playable = {card for card, rule in game.rules.event_cards.items() if rule.is_playable(game)}
    for seat in hidden:
        waited_for = view.phase in WINDOWS and seat in view.waiting_for
        needs_event = waited_for and playable.isdisjoint([*hands[seat], view.seats[seat].stored])
        if needs_event and not _move([c for c in unseen if c in playable], 1, unseen, hands[seat]):
            return False
    rng.shuffle(unseen)
    allowed = {seat: set(unseen) - _ruled_out(view, seat, playable) for seat in hidden}
    for seat in sorted(hidden, key=lambda seat: len(allowed[seat])):
        missing = view.seats[seat].hand_size - len(hands[seat])
        if not _move([c for c in unseen if c in allowed[seat]], missing, unseen, hands[seat]):
            return False
    game.hands = tuple(tuple(sorted(hand)) for hand in hands)
    game.index_hands()
    return True


def _move(candidates: list[Card], count: int, unseen: list[Card], hand: list[Card]) -> bool:
    if not 0 <= count <= len(candidates):
        return False
    for card in candidates[:count]:
        unseen.remove(card)
        hand.append(card)
    return True


def _known_cards(game: State, view: View) -> list[tuple[int, Card]]:
    known = [(index, card) for index, seat in enumerate(view.seats) for card in seat.known]
    requests = [(view.proposal.seat, view.proposal.command)] if view.proposal else []
    if view.you is not None:
        # Only these can name a card of a hidden hand.
        requests += [(view.you, command) for command in view.legal if hasattr(command, "seat")]
    for seat, command in requests:
        known += rules_that_may_ask(game, seat)[type(command)].cards_shown(game, seat, command)
    return known


def _ruled_out(view: View, seat: int, playable: set[Card]) -> set[Card]:
    """The cards that would have shown in the view, had this hidden hand held them."""
    if view.phase in WINDOWS and seat not in (
        *view.waiting_for,
        *view.passed,
        *view.passed_for_turn,
    ):
        return playable
    role, city = rulebook(view.options).roles[view.seats[seat].role], view.seats[seat].city
    if (
        view.phase == "actions"
        and view.you == view.active
        and view.seats[view.active].city == city
        and DeclinedRequest(view.active, TakeCard.type, seat) not in view.declined
    ):
        return set(role.may_part_with(city, CITIES))
    return set()


def _stack_player_deck(game: Draft, view: View, unseen: list[Card], rng: Random) -> bool:
    rng.shuffle(unseen)
    deck: list[Card] = []
    for pile in view.player_piles:
        cards = [EPIDEMIC] * pile.epidemics
        if not _move(unseen, pile.size - pile.epidemics, unseen, cards):
            return False
        rng.shuffle(cards)
        deck += cards
    game.player_deck = tuple(deck)
    return True
