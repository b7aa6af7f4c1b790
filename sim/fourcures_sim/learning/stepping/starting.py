"""New games: dealt from options, or given secrets that fit a view."""

from ...model.dealing import in_the_game, set_up
from ...model.event_cards import playable_now
from ...model.shuffling import HIDDEN_HANDS, pick, set_luck
from ...native.bits import has, mix
from ...native.jit import compiled
from ...native.records import copy
from ...tables import ALL_EVENT_CARDS
from .choosing import open_choice
from .flow import ACTIONS, cards_on_offer, event_cards_of, is_window, may_return_samples, run_on
from .game import Game, Scratch

_ATTEMPTS = 1000


@compiled
def deal(game: Game, scratch: Scratch, luck: int) -> None:
    copy(game, scratch.origin)
    set_up(game.state, game.deal, luck)
    run_on(game, scratch.moves)
    open_choice(game, scratch)


@compiled
def sample(game: Game, scratch: Scratch, seed: int, number: int) -> bool:
    """The origin, whose `you` is the viewer, with secrets. False if none fit."""
    viewer = scratch.origin.you
    for attempt in range(2 * _ATTEMPTS):
        copy(game, scratch.origin)
        set_luck(game.state, seed, number)
        game.state.luck = mix(game.state.luck, attempt)
        # A position may hold more event cards than its options say are in use.
        cards = in_the_game(game.state) if attempt < _ATTEMPTS else game.state.deck
        if _deal_hidden_hands(game, cards):
            run_on(game, scratch.moves)
            if viewer >= 0 and has(game.waiting, viewer):
                game.you = viewer
            open_choice(game, scratch)
            return True
    return False


@compiled
def _deal_hidden_hands(game: Game, cards: int) -> bool:
    """No hand gets a card that would have shown; one that a window waits for can play an event."""
    state = game.state
    playable = playable_now(state, ALL_EVENT_CARDS) if is_window(game.phase) else 0
    key = mix(state.luck, HIDDEN_HANDS)
    for seat in range(state.seats):
        allowed = cards
        if game.phase == ACTIONS and game.you == state.active:
            allowed &= ~cards_on_offer(state, seat, cards)
        elif not has(game.waiting | game.passed | game.passed_for_turn, seat):
            allowed &= ~playable
        is_held_up = is_window(game.phase) and has(game.waiting & ~may_return_samples(state), seat)
        needs_one = is_held_up and event_cards_of(state, seat) & playable == 0
        for place in range(state.unseen[seat]):
            fitting = allowed & state.deck & (playable if needs_one and not place else -1)
            if not fitting:
                return False
            card = 1 << pick(fitting, mix(key, 16 * seat + place))
            state.deck ^= card
            state.hand[seat] |= card
        state.unseen[seat] = 0
    return True
