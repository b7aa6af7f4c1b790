"""How each event changes the state: bookkeeping only, with no rule and no chance."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from . import events as ev
from .board import City, Color
from .pieces import EPIDEMIC, EVENT_CARDS, Card, Step
from .state import Declined, HeldEvent, Proposal, State

T = TypeVar("T")
_EVENT_CARDS = frozenset(EVENT_CARDS)


class Draft(State):
    """A private, writable copy of a state, so that a command's events cost one copy in all."""

    __slots__ = ("events",)
    __setattr__ = object.__setattr__  # type: ignore[assignment]

    def __init__(self, state: State | None = None) -> None:
        if state is not None:
            self.__dict__ = state.__dict__.copy()
        self.events: list[ev.Event] = []

    def emit(self, event: ev.Event) -> None:
        self.events.append(event)
        _EFFECTS[type(event)](self, event)

    def index_events(self) -> None:
        held = [HeldEvent(card, seat, False) for seat, card in enumerate(self.stored) if card]
        for seat, hand in enumerate(self.hands):
            for card in _EVENT_CARDS.intersection(hand):
                held.append(HeldEvent(card, seat, True))
        self.held_events = tuple(sorted(held))

    def freeze(self) -> State:
        """The finished state. The draft must not be used again."""
        state = State()
        object.__setattr__(state, "__dict__", self.__dict__)
        return state


def evolve(state: State | None, event: ev.Event) -> State:
    """The state after an event; a game's first, `GameStarted`, needs none before it."""
    return replay((event,), state)


def replay(events: Iterable[ev.Event], state: State | None = None) -> State:
    draft = Draft(state)
    for event in events:
        draft.emit(event)
    return draft.freeze()


_EFFECTS: dict[type[ev.Event], Callable[[Draft, Any], None]] = {}


def _effect(apply: Callable[[Draft, Any], None]) -> Callable[[Draft, Any], None]:
    _EFFECTS[apply.__annotations__["event"]] = apply
    return apply


@_effect
def _game_started(game: Draft, event: ev.GameStarted) -> None:
    game.seed, game.variant = event.seed, event.variant
    game.roles = tuple([player.role for player in event.seats])
    game.pawns = tuple([player.city for player in event.seats])
    game.hands = tuple([player.hand for player in event.seats])
    game.stored = tuple([player.stored for player in event.seats])
    game.index_events()
    game.hand_open = (event.variant.hands == "open",) * len(event.seats)
    game.cubes, game.supply, game.diseases = event.cubes, event.supply, event.diseases
    game.stations, game.outbreaks = event.stations, event.outbreaks
    game.epidemics_drawn, game.infection_rate = event.epidemics_drawn, event.infection_rate
    game.player_deck, game.pile_sizes = event.player_deck, event.pile_sizes
    game.player_discard, game.spent_events = event.player_discard, ()
    game.infection_deck, game.layer_sizes = event.infection_deck, event.layer_sizes
    game.infection_discard = event.infection_discard
    game.status, game.loss, game.quiet_night = "playing", None, False
    game.phase, game.waiting_for = "actions", (event.active,)
    game.proposal, game.yet_to_consent = None, ()
    game.forecast = game.forecaster = None
    _turn_started(game, ev.TurnStarted(1, event.active, event.actions_left))


@_effect
def _move_made(game: Draft, event: ev.MoveMade) -> None:
    """Only the record cares: what the move did is in the events after it."""


@_effect
def _phase_changed(game: Draft, event: ev.PhaseChanged) -> None:
    game.phase, game.waiting_for = event.phase, event.waiting_for


@_effect
def _turn_started(game: Draft, event: ev.TurnStarted) -> None:
    game.turn, game.active, game.actions_left = event.turn, event.seat, event.actions_left
    game.operations_flight_used = False
    game.epidemics_pending = game.infections_drawn = 0
    game.passed_for_turn = ()
    _enter(game, "actions")


@_effect
def _action_spent(game: Draft, event: ev.ActionSpent) -> None:
    game.actions_left, game.declined = event.actions_left, ()


@_effect
def _actions_ended(game: Draft, event: ev.ActionsEnded) -> None:
    game.actions_left = 0
    _enter(game, "before_draw")


@_effect
def _pawn_moved(game: Draft, event: ev.PawnMoved) -> None:
    game.pawns = _with(game.pawns, event.pawn, event.to)
    if event.by == "operations_flight":
        game.operations_flight_used = True


@_effect
def _station_built(game: Draft, event: ev.StationBuilt) -> None:
    game.stations = tuple(sorted({*game.stations, event.city} - {event.replaced or ""}))


@_effect
def _cubes_removed(game: Draft, event: ev.CubesRemoved) -> None:
    _add_cubes(game, event.city, event.color, -event.count)


@_effect
def _cubes_placed(game: Draft, event: ev.CubesPlaced) -> None:
    _add_cubes(game, event.city, event.color, event.count)


@_effect
def _card_handed_over(game: Draft, event: ev.CardHandedOver) -> None:
    _take_from_hand(game, event.giver, (event.card,))
    _add_to_hand(game, event.receiver, [event.card])


@_effect
def _cards_discarded(game: Draft, event: ev.CardsDiscarded) -> None:
    _take_from_hand(game, event.seat, event.cards)
    game.player_discard += event.cards
    game.declined = ()


@_effect
def _cure_discovered(game: Draft, event: ev.CureDiscovered) -> None:
    game.diseases = {**game.diseases, event.color: "cured"}


@_effect
def _disease_eradicated(game: Draft, event: ev.DiseaseEradicated) -> None:
    game.diseases = {**game.diseases, event.color: "eradicated"}


@_effect
def _event_stored(game: Draft, event: ev.EventStored) -> None:
    game.player_discard = _without(game.player_discard, event.card)
    game.stored = _with(game.stored, event.seat, event.card)
    game.index_events()


@_effect
def _event_played(game: Draft, event: ev.EventPlayed) -> None:
    if event.stored:
        game.stored = _with(game.stored, event.seat, None)
        game.spent_events += (event.card,)
        game.index_events()
    else:
        _take_from_hand(game, event.seat, (event.card,))
        game.player_discard += (event.card,)
    game.passed = game.declined = ()


@_effect
def _quiet_night_declared(game: Draft, event: ev.QuietNightDeclared) -> None:
    game.quiet_night = True


@_effect
def _infection_skipped(game: Draft, event: ev.InfectionSkipped) -> None:
    game.quiet_night = False


@_effect
def _infection_card_removed(game: Draft, event: ev.InfectionCardRemoved) -> None:
    game.infection_discard = _without(game.infection_discard, event.city)


@_effect
def _forecast_shown(game: Draft, event: ev.ForecastShown) -> None:
    game.forecast, game.forecaster = event.cards, event.seat
    shown = len(event.cards)
    game.layer_sizes = (1,) * shown + _less_top(game.layer_sizes, shown)


@_effect
def _forecast_arranged(game: Draft, event: ev.ForecastArranged) -> None:
    game.infection_deck = event.order + game.infection_deck[len(event.order) :]
    game.forecast = game.forecaster = None


@_effect
def _cards_drawn(game: Draft, event: ev.CardsDrawn) -> None:
    game.player_deck = game.player_deck[len(event.cards) :]
    game.pile_sizes = _less_top(game.pile_sizes, len(event.cards))
    game.epidemics_pending = event.cards.count(EPIDEMIC)
    _add_to_hand(game, event.seat, [card for card in event.cards if card != EPIDEMIC])
    _enter(game, "before_infection")


@_effect
def _epidemic_struck(game: Draft, event: ev.EpidemicStruck) -> None:
    game.epidemics_drawn, game.infection_rate = event.number, event.infection_rate
    game.epidemics_pending -= 1
    if event.city is not None:
        game.infection_deck = game.infection_deck[:-1]
        game.layer_sizes = _less_top(game.layer_sizes[::-1], 1)[::-1]
        game.infection_discard += (event.city,)
    _enter(game, "before_intensify")


@_effect
def _intensified(game: Draft, event: ev.Intensified) -> None:
    if event.order:
        game.infection_deck = event.order + game.infection_deck
        game.layer_sizes = (len(event.order), *game.layer_sizes)
    game.infection_discard = ()
    _enter(game, "between_epidemics" if game.epidemics_pending else "before_infection")


@_effect
def _infection_card_drawn(game: Draft, event: ev.InfectionCardDrawn) -> None:
    if event.city is not None:
        game.infection_deck = game.infection_deck[1:]
        game.layer_sizes = _less_top(game.layer_sizes, 1)
        game.infection_discard += (event.city,)
    game.infections_drawn += 1
    _enter(game, "before_infection")


@_effect
def _infection_prevented(game: Draft, event: ev.InfectionPrevented) -> None:
    """Only the log cares."""


@_effect
def _outbreak_occurred(game: Draft, event: ev.OutbreakOccurred) -> None:
    game.outbreaks = event.number


@_effect
def _window_passed(game: Draft, event: ev.WindowPassed) -> None:
    if event.for_turn:
        game.passed_for_turn += (event.seat,)
    else:
        game.passed += (event.seat,)


@_effect
def _consent_requested(game: Draft, event: ev.ConsentRequested) -> None:
    game.proposal, game.yet_to_consent = Proposal(event.seat, event.command), event.teammates


@_effect
def _consent_given(game: Draft, event: ev.ConsentGiven) -> None:
    game.yet_to_consent = _without(game.yet_to_consent, event.seat)
    if not game.yet_to_consent:
        game.proposal = None


@_effect
def _consent_declined(game: Draft, event: ev.ConsentDeclined) -> None:
    assert game.proposal is not None
    game.declined += (Declined(game.proposal.seat, game.proposal.command.type, event.seat),)
    game.proposal, game.yet_to_consent = None, ()


@_effect
def _hand_shown(game: Draft, event: ev.HandShown) -> None:
    game.hand_open = _with(game.hand_open, event.seat, True)


@_effect
def _game_won(game: Draft, event: ev.GameWon) -> None:
    game.status, game.phase, game.waiting_for = "won", None, ()


@_effect
def _game_lost(game: Draft, event: ev.GameLost) -> None:
    game.status, game.loss, game.phase, game.waiting_for = "lost", event.loss, None, ()


def _enter(game: Draft, step: Step) -> None:
    game.step = step
    game.passed = game.declined = ()


def _add_cubes(game: Draft, city: City, color: Color, count: int) -> None:
    cubes = {**game.cubes}
    here = {**cubes.get(city, {})}
    here[color] = here.get(color, 0) + count
    if not here[color]:
        del here[color]
    if here:
        cubes[city] = here
    else:
        del cubes[city]
    game.cubes = cubes
    game.supply = {**game.supply, color: game.supply[color] - count}


def _add_to_hand(game: Draft, seat: int, cards: list[Card]) -> None:
    game.hands = _with(game.hands, seat, tuple(sorted([*game.hands[seat], *cards])))
    if not _EVENT_CARDS.isdisjoint(cards):
        game.index_events()


def _take_from_hand(game: Draft, seat: int, cards: tuple[Card, ...]) -> None:
    hand = list(game.hands[seat])
    for card in cards:
        hand.remove(card)
    game.hands = _with(game.hands, seat, tuple(hand))
    if not _EVENT_CARDS.isdisjoint(cards):
        game.index_events()


def _with(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    changed = list(values)
    changed[index] = value
    return tuple(changed)


def _without(values: tuple[T, ...], value: T) -> tuple[T, ...]:
    index = values.index(value)
    return values[:index] + values[index + 1 :]


def _less_top(sizes: tuple[int, ...], count: int) -> tuple[int, ...]:
    """The sizes of a deck's piles once `count` cards are taken from its top."""
    while sizes and sizes[0] <= count:
        count, sizes = count - sizes[0], sizes[1:]
    return (sizes[0] - count, *sizes[1:]) if count else sizes
