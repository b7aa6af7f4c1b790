"""How each event changes the state: bookkeeping only, with no rule and no chance."""

from collections.abc import Iterable

from ..core import events as ev
from ..core.commands import Say
from ..core.pieces import NOWHERE
from ..core.requests import DeclinedProposal, DeclinedRequest, Proposal
from ..core.signals import Signal
from ..rules import standing
from ..rules.draft import Draft, effect, with_item, without_item
from ..rules.rulebook import rulebook
from ..rules.state import Question, State


def evolve(state: State | None, event: ev.Event) -> State:
    """The state after an event; a game's first, `GameStarted`, needs none before it."""
    return replay((event,), state)


def replay(events: Iterable[ev.Event], state: State | None = None) -> State:
    draft = Draft(state)
    for event in events:
        draft.emit(event)
    return draft.freeze()


@effect
def game_started(game: Draft, event: ev.GameStarted) -> None:
    game.seed, game.variant = event.seed, event.variant.spelled_out()
    game.rules, game.parts = rulebook(event.variant), {}
    game.players = tuple([seat for seat in range(len(event.seats)) if seat not in event.rivals])
    game.roles = tuple([player.role for player in event.seats])
    game.pawns = tuple([player.city for player in event.seats])
    game.hands = tuple([player.hand for player in event.seats])
    game.stored = tuple([player.stored for player in event.seats])
    game.hand_open = (event.variant.hands == "open",) * len(event.seats)
    for rival in event.rivals:
        game.pawns, game.hands = (
            with_item(game.pawns, rival, NOWHERE),
            with_item(game.hands, rival, ()),
        )
        game.hand_open = with_item(game.hand_open, rival, False)
    game.index_hands()
    game.cubes, game.supply, game.diseases = event.cubes, event.supply, event.diseases
    game.stations, game.outbreaks = event.stations, event.outbreaks
    game.epidemics_drawn, game.infection_rate = event.epidemics_drawn, event.infection_rate
    game.player_deck, game.pile_sizes = event.player_deck, event.pile_sizes
    game.player_discard, game.spent_events = event.player_discard, event.spent_events
    game.infection_deck, game.layer_sizes = event.infection_deck, event.layer_sizes
    game.infection_discard = event.infection_discard
    game.status, game.loss, game.quiet_night = "playing", None, False
    game.phase, game.waiting_for = "actions", (event.active,)
    game.turn, game.questions, game.winners = 1, (), None
    game.told, game.manual = (), event.variant.draws == "manual"
    game.known, game.signals, game.says = ((),) * len(event.seats), (), 0
    game.begin_turn(event.active, event.actions_left, "actions")


@effect
def _move_made(game: Draft, event: ev.MoveMade) -> None:
    """What the move did is in the events after it."""
    if game.signals:
        game.signals = standing.after_move(game, event.seat, event.command)


@effect
def _signal_given(game: Draft, event: ev.SignalGiven) -> None:
    seat, said = event.seat, event.command
    assert isinstance(said, Say)
    game.says += 1
    game.said_this_turn += (seat,)
    if said.cards:
        game.make_known(seat, said.cards)
        told = game.rules.event_card_ids.intersection(said.cards, game.known[seat])
        game.told = tuple(sorted(told.union(game.told)))
    elif said.kind == "never_mind":
        game.signals = tuple(signal for signal in game.signals if signal.seat != seat)
    else:
        about = said.color, said.teammate, said.city, said.card, said.steps
        signal = Signal(seat, game.turn, said.kind, *about)
        game.signals = standing.with_signal(game.signals, signal)
        game.signals = standing.still_standing(game)


@effect
def _phase_changed(game: Draft, event: ev.PhaseChanged) -> None:
    game.phase, game.waiting_for = event.phase, event.waiting_for


@effect
def _step_changed(game: Draft, event: ev.StepChanged) -> None:
    game.enter(event.step)


@effect
def _turn_started(game: Draft, event: ev.TurnStarted) -> None:
    if game.signals:
        game.signals = standing.after_turn(game, event.seat)
    game.turn = event.turn
    game.begin_turn(event.seat, event.actions_left, "actions")


@effect
def _action_spent(game: Draft, event: ev.ActionSpent) -> None:
    game.actions_left, game.declined = event.actions_left, ()


@effect
def _power_used(game: Draft, event: ev.PowerUsed) -> None:
    game.use(event.power)
    game.declined = ()


@effect
def _actions_ended(game: Draft, event: ev.ActionsEnded) -> None:
    game.actions_left = 0
    game.enter("before_draw")


@effect
def _pawn_moved(game: Draft, event: ev.PawnMoved) -> None:
    game.pawns = with_item(game.pawns, event.pawn, event.to)
    if event.by == "operations_flight":
        game.use(event.by)
    if game.signals:
        game.signals = standing.still_standing(game)


@effect
def _station_built(game: Draft, event: ev.StationBuilt) -> None:
    game.stations = tuple(sorted({*game.stations, event.city} - {event.replaced or ""}))


@effect
def _cubes_removed(game: Draft, event: ev.CubesRemoved) -> None:
    _remove_cubes(game, event)


@effect
def _cubes_taken(game: Draft, event: ev.CubesTaken) -> None:
    _remove_cubes(game, event)


def _remove_cubes(game: Draft, event: ev.CubesRemoved | ev.CubesTaken) -> None:
    game.add_cubes(event.city, event.color, -event.count)
    if game.signals:
        game.signals = standing.still_standing(game, treated=event.city)


@effect
def _cubes_placed(game: Draft, event: ev.CubesPlaced) -> None:
    game.add_cubes(event.city, event.color, event.count)


@effect
def _card_handed_over(game: Draft, event: ev.CardHandedOver) -> None:
    game.take_from_hand(event.giver, (event.card,))
    game.add_to_hand(event.receiver, [event.card])
    game.make_known(event.receiver, [event.card])
    if game.signals:
        game.signals = standing.after_hand_over(game, event.card, {event.giver, event.receiver})


@effect
def _card_shown(game: Draft, event: ev.CardShown) -> None:
    game.make_known(event.seat, [event.card])


@effect
def _cards_discarded(game: Draft, event: ev.CardsDiscarded) -> None:
    game.take_from_hand(event.seat, event.cards)
    game.player_discard += event.cards
    if game.told:
        game.told = tuple(card for card in game.told if card not in event.cards)
    game.declined = ()


@effect
def _cure_discovered(game: Draft, event: ev.CureDiscovered) -> None:
    game.diseases = {**game.diseases, event.color: "cured"}
    game.signals = standing.still_standing(game)


@effect
def _disease_eradicated(game: Draft, event: ev.DiseaseEradicated) -> None:
    game.diseases = {**game.diseases, event.color: "eradicated"}


@effect
def _event_stored(game: Draft, event: ev.EventStored) -> None:
    game.player_discard = without_item(game.player_discard, event.card)
    game.stored = with_item(game.stored, event.seat, event.card)
    game.index_hands()


@effect
def _event_played(game: Draft, event: ev.EventPlayed) -> None:
    if event.stored:
        game.stored = with_item(game.stored, event.seat, None)
        game.spent_events += (event.card,)
        game.index_hands()
    else:
        game.take_from_hand(game.hand_holding(event.seat, event.card), (event.card,))
        game.player_discard += (event.card,)
    game.passed = game.declined = ()
    if event.card in game.told:
        game.told = without_item(game.told, event.card)


@effect
def _quiet_night_declared(game: Draft, event: ev.QuietNightDeclared) -> None:
    game.quiet_night = True


@effect
def _infection_skipped(game: Draft, event: ev.InfectionSkipped) -> None:
    game.quiet_night = False


@effect
def _infection_card_removed(game: Draft, event: ev.InfectionCardRemoved) -> None:
    game.infection_discard = without_item(game.infection_discard, event.city)


@effect
def _forecast_shown(game: Draft, event: ev.ForecastShown) -> None:
    game.ask(Question("forecast", (event.seat,), event.cards))
    game.show_infection_cards(len(event.cards))


@effect
def _forecast_arranged(game: Draft, event: ev.ForecastArranged) -> None:
    game.infection_deck = event.order + game.infection_deck[len(event.order) :]
    game.close_question()


@effect
def _cards_drawn(game: Draft, event: ev.CardsDrawn) -> None:
    game.draw(event.seat, event.cards, event.mutations)


@effect
def _epidemic_struck(game: Draft, event: ev.EpidemicStruck) -> None:
    game.epidemics_drawn, game.infection_rate = event.number, event.infection_rate
    game.epidemics_pending -= 1
    if event.city is not None:
        game.discard_infection_card(event.city)
    game.enter("before_intensify")


@effect
def _intensified(game: Draft, event: ev.Intensified) -> None:
    if event.order:
        game.infection_deck = event.order + game.infection_deck
        game.layer_sizes = (len(event.order), *game.layer_sizes)
    game.infection_discard = ()
    game.go_on_from_draw()


@effect
def _infection_card_drawn(game: Draft, event: ev.InfectionCardDrawn) -> None:
    if event.city is not None:
        game.discard_infection_card(event.city)
    game.infections_drawn += 1
    game.enter("before_infection")


@effect
def _infection_prevented(game: Draft, event: ev.InfectionPrevented) -> None:
    """Only the log cares."""


@effect
def _outbreak_occurred(game: Draft, event: ev.OutbreakOccurred) -> None:
    game.outbreaks = event.number


@effect
def _window_passed(game: Draft, event: ev.WindowPassed) -> None:
    if event.for_turn:
        game.passed_for_turn += (event.seat,)
    else:
        game.passed += (event.seat,)


@effect
def _consent_requested(game: Draft, event: ev.ConsentRequested) -> None:
    game.ask(Question("consent", event.teammates, Proposal(event.seat, event.command)))
    for seat, card in event.shown:
        game.make_known(seat, [card])


@effect
def _consent_given(game: Draft, event: ev.ConsentGiven) -> None:
    phase, seats, proposal = game.close_question()
    if len(seats) > 1:
        game.ask(Question(phase, without_item(seats, event.seat), proposal))


@effect
def _consent_declined(game: Draft, event: ev.ConsentDeclined) -> None:
    proposal = game.close_question().subject
    game.declined += (DeclinedRequest(proposal.seat, proposal.command.type, event.seat),)
    game.declined_this_turn += (DeclinedProposal(proposal.seat, proposal.command, event.seat),)


@effect
def _consent_withdrawn(game: Draft, event: ev.ConsentWithdrawn) -> None:
    game.close_question()


@effect
def _hand_shown(game: Draft, event: ev.HandShown) -> None:
    game.hand_open = with_item(game.hand_open, event.seat, True)
    game.known = with_item(game.known, event.seat, ())


@effect
def _game_won(game: Draft, event: ev.GameWon) -> None:
    game.status, game.phase, game.waiting_for = "won", None, ()
    game.winners, game.questions = game.players, ()


@effect
def _game_lost(game: Draft, event: ev.GameLost) -> None:
    game.status, game.loss, game.phase, game.waiting_for = "lost", event.loss, None, ()
    game.winners, game.questions = event.winners, ()
