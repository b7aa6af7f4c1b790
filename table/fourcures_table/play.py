"""Moves at a table, and what the service does by itself after any change."""

from fourcures_engine.core import commands
from fourcures_engine.core.commands import Command
from fourcures_engine.core.events import Event, MoveMade
from fourcures_engine.core.options import Options
from fourcures_engine.core.pieces import CARDS_PER_DRAW, WINDOWS
from fourcures_engine.core.refusals import Refusal
from fourcures_engine.play.setup import start
from fourcures_engine.rules.state import State

from . import clock, talk
from .change import Change, open_seats
from .events import Fixture, GameAbandoned
from .evolve import only_answers
from .state import Seat, Table

_NO_DECISION = commands.ShowHand, commands.Say


def create(
    options: Options, now: int, hiding: tuple[int, ...] = (), fixture: Fixture | None = None
) -> Change:
    """`hiding` has the seats whose bots would rather not show their hands."""
    change = Change.creating(options, now, fixture, hiding=hiding)
    carry_on(change)
    return change


def play(change: Change, seat: int, command: Command, expected_version: int | None) -> None:
    require_current(change.table, seat, expected_version)
    clock.set_deadline(change, move_and_answer(change, seat, command))


def move_and_answer(change: Change, seat: int, command: Command) -> bool:
    """A move, and the answers that preferences give. Tells whether the clock starts anew."""
    # Were an action played anew to buy time, undoing and redoing could stall a game for ever.
    before = change.table
    played_anew = before.undone and not before.late
    new_decision = _brings_decision(command, change.move(seat, command))
    new_decision |= _answer_for_seats(change)
    if before.plan and before.plan.seat != seat:
        talk.note_plan_cut_short(change, before, MoveMade(seat, command))
    return new_decision and not (played_anew and _same_person_decides(change.table))


def require_current(table: Table, seat: int | None, version: int | None) -> None:
    """Refuses if anything but chat, or a teammate's pass or accept, has happened since."""
    if version is None:
        return
    if not table.current_since(seat) <= version <= table.version:
        raise Refusal("stale_version", expected=version, version=table.version)


def abandon(change: Change, seat: int | None) -> None:
    change.require_unfinished()
    change.emit(GameAbandoned(seat))


def carry_on(change: Change) -> None:
    """Deals once the seats are filled, makes the moves that need nobody, and sets the clock."""
    if change.table.status == "lobby" and not open_seats(change.table):
        change.adopt(start(change.table.options))
    for seat in talk.hands_to_show(change.table):
        change.move(seat, commands.ShowHand())
    clock.set_deadline(change, _answer_for_seats(change))


def _answer_for_seats(change: Change) -> bool:
    new_decision = False
    while (game := change.table.live_game) and (move := _automatic_move(change.table, game)):
        new_decision |= _brings_decision(move[1], change.move(*move, by_preference=True))
    return new_decision


def _automatic_move(table: Table, game: State) -> tuple[int, Command] | None:
    for index in game.waiting_for:
        seat = table.seats[index]
        if seat.bot is None:
            if game.phase == "consent" and seat.consent == "auto":
                return index, commands.Accept()
            if game.phase in WINDOWS and not _wants_window(seat, index, game):
                return index, commands.Pass()
    return None


def _wants_window(seat: Seat, index: int, game: State) -> bool:
    # A hint counts on the windows of its turn, so whoever took one gets them.
    took_hint = seat.hinted_in_turn == game.turn
    if seat.windows == "always" or (took_hint and game.phase == "before_draw"):
        return True
    return (seat.windows == "key" or took_hint) and _is_key_moment(index, game)


def _is_key_moment(seat: int, game: State) -> bool:
    if game.phase == "before_draw":
        # The last chance for Borrowed Time, or for any card if the draw will end the game.
        held = (held.card for held in game.held_event_cards if held.seat == seat)
        steps = (game.rules.steps_of[card] for card in held)
        expires = any("before_draw" in each and "before_infection" not in each for each in steps)
        return expires or len(game.player_deck) < CARDS_PER_DRAW
    first_infection = game.phase == "before_infection" and not game.infections_drawn
    return first_infection or game.phase in ("before_intensify", "after_cure")


def _brings_decision(command: Command, events: list[Event]) -> bool:
    return not isinstance(command, _NO_DECISION) and not only_answers(events)


def _same_person_decides(table: Table) -> bool:
    game = table.live_game
    if not (table.this_turn and game and game.phase in ("actions", "consent")):
        return False
    return all(seat == game.active or table.seats[seat].bot for seat in game.waiting_for)
