"""The deciding seat's choice of a move, action by action, as `Choice` has for a command."""

from ...model.event_card_listing import add_event_cards
from ...model.event_cards import playable_now
from ...model.lab_listing import add_lab_answers
from ...model.listing import add_actions, add_free_actions, add_sample_returns
from ...model.moves import ARRANGE, CITY_BITS, DISCARD, MUTATE, PASS, REST, Moves, add, pack
from ...model.queries import lab_asks, must_discard
from ...model.state import PLAYING
from ...native.bits import count, has, lowest, members, mix
from ...native.jit import compiled
from ...native.records import erase, word
from ...tables import ALL_CITIES, CITIES, EVENT_CARDS, FIELD_OPERATIVE, OPERATIONS
from ..actions import DONE
from .flow import (
    ACTIONS,
    ARRANGING,
    CDC_TURN,
    DISCARDING,
    MUTATION_ORDER,
    event_cards_of,
    make_move,
    run_on,
)
from .game import MASK_WORDS, Game, Scratch
from .series import (
    FIRST_EVENT_CARD,
    MUTATION_CARD,
    NAME,
    append,
    first_action,
    targets_for,
    write_series,
)

_UNSETTLED = -1


@compiled
def open_choice(game: Game, scratch: Scratch) -> None:
    """Set the mask for a new decision."""
    game.chosen.length = 0
    erase(game.legal)
    if game.state.status != PLAYING:
        return
    if game.phase == ARRANGING:
        _offer_forecast(game)
        return
    moves = scratch.moves
    # One fare will do to tell whether the Operations Expert can fly.
    hand = game.state.hand[game.you] & ALL_CITIES
    fares = hand & -hand if game.state.role[game.you] == OPERATIONS else hand
    _list_other_moves(game, moves, ALL_CITIES, fares)
    for index in range(moves.length):
        game.legal.items[first_action(game, moves.items[index])] = 1
    for card in members(_event_cards(game)):
        game.legal.items[FIRST_EVENT_CARD + card - CITIES] = 1


@compiled
def take(game: Game, scratch: Scratch, action: int) -> None:
    """A legal action, and all that follows until the next is needed."""
    move = _choose(game, scratch, action)
    if move != _UNSETTLED:
        make_move(game, move)
        run_on(game, scratch.moves)
        open_choice(game, scratch)


@compiled
def try_out(game: Game, scratch: Scratch, action: int, dice: int) -> None:
    """Make the move and stop before chance, which leaves a game fit only to be judged."""
    move = _choose(game, scratch, action)
    while move == _UNSETTLED:
        dice = mix(dice, 1)
        move = _choose(game, scratch, random_action(game, dice))
    make_move(game, move)
    if move == PASS and game.phase != ACTIONS:
        game.state.withheld = event_cards_of(game.state, game.you)


@compiled
def _choose(game: Game, scratch: Scratch, action: int) -> int:
    append(game.chosen, action)
    return _arrange(game) if game.phase == ARRANGING else _narrow(game, scratch)


@compiled
def random_action(game: Game, dice: int) -> int:
    """Each legal action alike, by a result of `mix`."""
    actions = 0
    for index in range(MASK_WORDS):
        actions += count(word(game.legal, index))
    skipped, index = (dice >> 31) * actions >> 32, 0
    while skipped >= count(word(game.legal, index)):
        skipped -= count(word(game.legal, index))
        index += 1
    eight = word(game.legal, index)
    for _ in range(skipped):
        eight &= eight - 1
    return 8 * index + (lowest(eight) >> 3)


@compiled
def _event_cards(game: Game) -> int:
    """Its own and, during its actions, those that it sees a teammate hold."""
    state = game.state
    cards = event_cards_of(state, game.you)
    for seat in range(state.seats if game.phase == ACTIONS else 0):
        cards |= event_cards_of(state, seat) & (state.stored if has(state.private, seat) else -1)
    return playable_now(state, cards)


@compiled
def _list_other_moves(game: Game, moves: Moves, targets: int, fares: int) -> None:
    """All but the uses of event cards, which are many, and listed once a card is chosen."""
    state = game.state
    moves.length = 0
    if game.phase == MUTATION_ORDER:
        for event in members(state.mutations_due):
            add(moves, MUTATE, 0, 0, event)
        return
    if lab_asks(state):
        add_lab_answers(state, moves, targets)
        return
    if game.phase == DISCARDING:
        for card in members(state.hand[must_discard(state)]):
            add(moves, DISCARD, must_discard(state), 0, card)
    else:
        add(moves, REST if game.phase == CDC_TURN else PASS, 0, 0, 0)
    if game.phase == ACTIONS or game.phase == CDC_TURN:
        if state.actions_left:
            add_actions(state, moves, targets, fares, state.stations)
        add_free_actions(state, moves, targets)
    if state.role[game.you] == FIELD_OPERATIVE:
        add_sample_returns(state, moves, -1)


@compiled
def _narrow(game: Game, scratch: Scratch) -> int:
    """The one move that starts with the chosen actions; if there are more, set the mask."""
    moves, chosen = scratch.moves, game.chosen
    card = chosen.items[0] - FIRST_EVENT_CARD
    if 0 <= card < EVENT_CARDS:
        moves.length = 0
        add_event_cards(game.state, moves, 1 << CITIES + card)
    else:
        _list_other_moves(game, moves, targets_for(chosen.items[0]), ALL_CITIES)
        kept = 0
        for index in range(moves.length):
            moves.items[kept] = moves.items[index]
            kept += first_action(game, moves.items[index]) == chosen.items[0]
        moves.length = kept
    while moves.length > 1:
        only = _keep_matching(game, scratch)
        if only == _UNSETTLED:
            return _UNSETTLED
        append(chosen, only)
    return moves.items[0]


@compiled
def _keep_matching(game: Game, scratch: Scratch) -> int:
    """Mask the actions that can follow the chosen ones, and return it if there is only one."""
    moves, series, chosen = scratch.moves, scratch.series, game.chosen
    erase(game.legal)
    kept = options = following = 0
    for index in range(moves.length):
        write_series(game, moves.items[index], series)
        place = 1
        while place < chosen.length and series.items[place] == chosen.items[place]:
            place += 1
        if place == chosen.length:
            following = series.items[min(place, series.length - 1)]
            options += game.legal.items[following] == 0
            game.legal.items[following] = 1
            moves.items[kept] = moves.items[index]
            kept += 1
    moves.length = kept
    return following if options == 1 else _UNSETTLED


@compiled
def _naming(card: int) -> int:
    return NAME + card if card < CITIES else MUTATION_CARD + card - CITIES


@compiled
def _forecast_cards(game: Game) -> int:
    cards = 0
    for place in range(game.shown):
        cards |= game.state.layer[game.state.layers - 1 - place]
    return cards


@compiled
def _offer_forecast(game: Game) -> None:
    game.legal.items[DONE] = game.shown == 0
    for card in members(_forecast_cards(game)):
        game.legal.items[_naming(card)] = 1


@compiled
def _arrange(game: Game) -> int:
    """Forecast's cards are named from the top; the last needs no naming."""
    chosen, left, order = game.chosen, _forecast_cards(game), 0
    for place in range(min(chosen.length, game.shown)):
        action = chosen.items[place]
        card = action - NAME if action < MUTATION_CARD else CITIES + action - MUTATION_CARD
        game.legal.items[action] = 0
        left ^= 1 << card
        order |= card << place * CITY_BITS
    if count(left) > 1:
        return _UNSETTLED
    if left:
        order |= lowest(left) << chosen.length * CITY_BITS
    return pack(ARRANGE, 0, game.shown, order)
