"""Twins: games that differ only in what one viewer may not know.

They are made from the whole state. `Game.sample` starts from a view, so it would copy a leak.
"""

from fourcures_engine.content.on_the_brink.terrorist.whereabouts import Whereabouts
from fourcures_engine.core.board import CITIES, LINKS
from fourcures_engine.core.pieces import EPIDEMIC
from fourcures_engine.play.viewing import view
from fourcures_engine.rules.draft import Draft


def twin_of(game, viewer, rng, known=()):
    """Another seed, other hidden hands, and another order in each pile and layer.

    Cards that the viewer can place stay: `known` ones, and those that the rulings show.
    """
    twin = game.copy()
    twin._state = state = Draft(twin._state)
    public = game.view()
    hidden = [n for n, seat in enumerate(public.seats) if not seat.hand_open and n != viewer]
    hands, deck = [list(hand) for hand in state.hands], list(state.player_deck)
    offered = cards_to_take(public, state.hands, viewer)
    fixed = {EPIDEMIC, *known, *offered, *(card for seat in public.seats for card in seat.known)}
    holders = [*(hands[seat] for seat in hidden), deck]
    places = [(cards, n) for cards in holders for n, card in enumerate(cards) if card not in fixed]
    for _ in places:
        (ours, n), (theirs, m) = rng.choice(places), rng.choice(places)
        ours[n], theirs[m] = theirs[m], ours[n]
        if cards_to_take(public, hands, viewer) != offered:
            ours[n], theirs[m] = theirs[m], ours[n]
    state.seed = f"twin-{rng.random()}"
    state.hands = tuple(tuple(sorted(hand)) for hand in hands)
    state.player_deck = _shuffled_within(deck, state.pile_sizes, rng)
    shown = len(public.forecast or ())
    state.infection_deck = _shuffled_within(state.infection_deck, state.layer_sizes, rng, shown)
    state.index_hands()
    return twin


def change_other_secrets(state, viewer, rng):
    """Shuffles the expansions' decks, and gives the Bio-Terrorist another city and another card."""
    for kind, part in state.parts.items():
        if hasattr(part, "deck"):
            state.change(kind, deck=tuple(rng.sample(part.deck, len(part.deck))))
    him = Whereabouts.of(state)
    if not him.city or viewer == him.seat:
        return
    if him.standing == "hidden":
        # Next to a pawn if he can be, where he is the easiest to find.
        places = sorted(him.could_be.difference(state.pawns))
        near = [c for c in places if set(LINKS[c]) & set(state.pawns)]
        state.change(Whereabouts, city=rng.choice(near or places))
    before, deck = view(state, viewer), state.infection_deck
    if him.hand and deck and deck[-1] in CITIES:
        given, taken = him.hand[0], deck[-1]
        swap = {given: taken, taken: given}
        left = {
            swap.get(held, held): tuple(swap.get(card, card) for card in layer)
            for held, layer in him.left_behind.items()
        }
        state.infection_deck = (*deck[:-1], given)
        state.change(Whereabouts, hand=tuple(sorted((taken, *him.hand[1:]))), left_behind=left)
        if view(state, viewer) != before:
            state.infection_deck = deck
            state.change(Whereabouts, hand=him.hand, left_behind=him.left_behind)


def cards_to_take(public, hands, viewer):
    """The ruling that a card which you could take right now is in your `legal`: card to holder."""
    if public.phase != "actions" or viewer != public.active:
        return {}
    here = public.seats[viewer].city
    return {
        card: number
        for number, seat in enumerate(public.seats)
        if number != viewer and seat.city == here
        for card in hands[number]
        if card == here or (seat.role == "researcher" and card in CITIES)
    }


def _shuffled_within(deck, sizes, rng, shown=0):
    cards, top = list(deck), 0
    for size in sizes:
        start, top = max(top, shown), top + size
        cards[start:top] = rng.sample(cards[start:top], len(cards[start:top]))
    return tuple(cards)
