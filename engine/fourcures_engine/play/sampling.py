"""Inventing the secrets behind a view, for bots that search."""

from random import Random

from ..core.board import CITIES
from ..core.pieces import EPIDEMIC, NOWHERE, WINDOWS, Card, infection_rate
from ..core.signals import SAYS_PER_TURN
from ..core.view import View
from ..rules.consent import rules_that_may_ask
from ..rules.draft import Draft
from ..rules.hands import cards_on_offer
from ..rules.rulebook import rulebook
from ..rules.state import State
from .viewing import SAME_AS_IN_STATE

_ATTEMPTS = 200


def sample(view: View, rng: Random) -> State:
    """A state that gives this very view, with hidden hands, decks and seed drawn at random."""
    if view.reveal:
        raise ValueError("the game waits for a card; name it first")
    game = _public_part(view)
    game.seed = f"{rng.getrandbits(128):032x}"
    layers = view.infection_layers
    game.infection_deck = tuple(card for layer in layers for card in rng.sample(layer, len(layer)))
    game.layer_sizes = tuple(map(len, layers))
    for sample_part in game.rules.hooks.sample:
        sample_part(game, view, rng)
    spare_hands, seen = game.hands[len(view.seats) :], cards_seen(game, view)
    for attempt in range(2 * _ATTEMPTS):
        # A position may hold event cards that the options leave out, or more than they count.
        is_usual = attempt < _ATTEMPTS
        pool = view.options.event_cards if is_usual else tuple(game.rules.event_cards)
        hands = [list(view.seats[n].hand or ()) if n in game.players else [] for n in _seats(view)]
        unseen = [card for card in CITIES + pool if card not in seen]
        rng.shuffle(unseen)
        if _deal_hands(game, view, hands, unseen, rng, is_usual) and _stack_deck(
            game, view, seen, unseen, rng
        ):
            game.hands = (*(tuple(sorted(hand)) for hand in hands), *spare_hands)
            game.index_hands()
            return game.freeze()
    raise ValueError("no game fits this view")


def _seats(view: View) -> range:
    return range(len(view.seats))


def _public_part(view: View) -> Draft:
    game = Draft()
    for name in SAME_AS_IN_STATE:
        setattr(game, name, getattr(view, name))
    game.variant, game.rules, game.parts = view.options, rulebook(view.options), {}
    game.roles = tuple(seat.role for seat in view.seats)
    game.players = tuple(seat for seat in _seats(view) if not game.role(seat).is_rival)
    game.pawns = tuple(view.seats[n].city if n in game.players else NOWHERE for n in _seats(view))
    game.hands = ((),) * len(view.seats)
    game.infection_rate = infection_rate(view.epidemics_drawn)
    game.stored = tuple(seat.stored for seat in view.seats)
    game.hand_open = tuple(seat.hand_open for seat in view.seats)
    game.known, game.says = tuple(seat.known for seat in view.seats), 0
    said = SAYS_PER_TURN - view.says_left if view.options.talk == "free" else 0
    game.said_this_turn = () if view.you is None else (view.you,) * said
    game.cubes = {city: dict(here) for city, here in view.cubes.items()}
    game.supply, game.diseases = dict(view.supply), dict(view.diseases)
    game.pile_sizes = tuple(pile.size for pile in view.player_piles)
    if view.operations_flight_used:
        game.use("operations_flight")
    question = game.rules.phases[view.phase].question_in(view) if view.phase else None
    game.questions = (question,) if question else ()
    return game


def cards_seen(game: State, view: View) -> set[Card]:
    seen = {*view.player_discard, *view.spent_events, *view.mutations_pending}
    for seat in (view.seats[player] for player in game.players):
        seen.update(seat.hand or (), [seat.stored] if seat.stored else ())
    return seen.union(*(hook(view) for hook in game.rules.hooks.cards_in_sight))


def _deal_hands(
    game: Draft,
    view: View,
    hands: list[list[Card]],
    unseen: list[Card],
    rng: Random,
    is_usual: bool,
) -> bool:
    """Fills the hidden hands from `unseen`, as far as the view betrays them."""
    hidden = [seat for seat in game.players if view.seats[seat].hand is None]
    for seat, card in _known_cards(game, view):
        if card in unseen:
            unseen.remove(card)
            hands[seat].append(card)
    playable: set[Card] = set()
    if hidden and view.phase in WINDOWS:
        playable = {name for name, card in game.rules.event_cards.items() if card.is_playable(game)}
        anyway = {seat for hook in game.rules.hooks.window_waits_for for seat in hook(game)}
        for seat in set(hidden).intersection(view.waiting_for) - anyway:
            needs_one = playable.isdisjoint([*hands[seat], view.seats[seat].stored])
            if needs_one and not _move(
                [c for c in unseen if c in playable], 1, unseen, hands[seat]
            ):
                return False
    missing = {seat: view.seats[seat].hand_size - len(hands[seat]) for seat in hidden}
    if is_usual:
        _leave_out_event_cards(game, view, unseen, sum(missing.values()))
    rng.shuffle(unseen)
    allowed = {seat: set(unseen) - _ruled_out(game, view, seat, playable) for seat in hidden}
    for seat in sorted(hidden, key=lambda seat: len(allowed[seat])):
        if not _move([c for c in unseen if c in allowed[seat]], missing[seat], unseen, hands[seat]):
            return False
    return True


def _leave_out_event_cards(game: State, view: View, unseen: list[Card], in_hands: int) -> None:
    """Of a pool that is only partly in use, keeps as many as there are places for."""
    if view.options.event_count in (None, len(view.options.event_cards)):
        return
    gone = {*view.player_discard, *view.mutations_pending}
    mutations = len(set(game.rules.mutation_events) - gone)
    places = in_hands + sum(pile.size - pile.epidemics for pile in view.player_piles) - mutations
    event_cards = [card for card in unseen if card in game.rules.event_card_ids]
    for card in event_cards[: max(0, len(unseen) - places)]:
        unseen.remove(card)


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
        requests += [(view.you, command) for command in view.legal if hasattr(command, "card")]
    for seat, command in requests:
        if rule := rules_that_may_ask(game, seat).get(type(command)):
            known += rule.cards_shown(game, seat, command)
    return known


def _ruled_out(game: State, view: View, seat: int, playable: set[Card]) -> set[Card]:
    """The cards that would have shown in the view, had this hidden hand held them."""
    if view.phase == "actions" and view.you is not None:
        return cards_on_offer(game, view.you, seat)
    had_the_chance = (*view.waiting_for, *view.passed, *view.passed_for_turn)
    return set() if seat in had_the_chance else playable


def _stack_deck(game: Draft, view: View, seen: set[Card], unseen: list[Card], rng: Random) -> bool:
    unseen += [card for card in game.rules.mutation_events if card not in seen]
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
