"""How events change a table."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from fourcures_engine.core import commands
from fourcures_engine.core import events as game_events
from fourcures_engine.core.events import Event, MoveMade
from fourcures_engine.core.options import Options
from fourcures_engine.core.reveals import REVEAL
from fourcures_engine.play.evolve import replay
from fourcures_engine.rules.state import State

from . import events as ev
from . import signals, watching
from .state import PLANNED, Played, Seat, Table

_NOBODY: frozenset[int] = frozenset()
_ANSWERS = (commands.Pass, commands.Accept)
_UPSETS: dict[type, ev.Upset] = {
    commands.Say: "signal",
    commands.ShowHand: "learned",
}
_STILL_WAITING = frozenset(
    {
        MoveMade,
        ev.MoveByPreference,
        game_events.WindowPassed,
        game_events.ConsentGiven,
        game_events.PhaseChanged,
    }
)


def evolve(table: Table | None, events: list[Event], at: int) -> Table:
    """The table after the events of one append, made at the time `at`."""
    request = table.version if table else None
    for run in _runs(events):
        first = run[0]
        if isinstance(first, ev.TableEvent):
            table = after_table_event(table, first, at)
        else:
            assert table is not None
            table = after_game_events(table, run, replay(run, table.game), at, request)
    assert table is not None
    return table


def only_answers(events: list[Event]) -> bool:
    """Whether a move was a pass or an accept that left the same question open for others."""
    return _STILL_WAITING.issuperset(map(type, events))


def after_game_events(
    table: Table, events: list[Event], game: State, at: int, request: int | None
) -> Table:
    """Notes one move's events, or the deal; `game` is the state that they lead to.

    `request` is the version that the append follows; None for a record's moves.
    """
    move, version = events[0], table.version + len(events)
    if table.options.move_seconds:
        table = table._replace(seats=watching.after_events(table.seats, events, at))
    if not isinstance(move, MoveMade):
        return table._replace(version=version, game=game, changed_in=version, changed_at=at)
    before, seat = table.game, table.seats[move.seat]
    assert before is not None
    if table.plan:
        table = table._replace(plan=plan_after(table.plan, move, before))
    if table.absent and request == table.version:
        table = _present(table, move.seat)
    if isinstance(move.command, commands.Say):
        if seat.bot:  # Else two workers that look at once would both say it.
            table = _with_seat(table, move.seat, answered_in=version)
        undoable = _followed_by(table.undoable, (move,)) if game.seed == before.seed else ()
        return table._replace(version=version, game=game, undoable=undoable)
    if isinstance(move.command, _ANSWERS) and only_answers(events):
        table = _with_seat(table, move.seat, answered_in=version)
        changed_in = table.changed_in
    else:
        changed_in = version
    # No undo reaches back past a fork's new seed.
    same_turn = (
        game.turn == before.turn and game.active == before.active and game.seed == before.seed
    )
    unasked = type(move) is ev.MoveByPreference or (
        seat.consent == "auto" and isinstance(move.command, commands.Accept)
    )
    by_person = before.phase == REVEAL or not (seat.bot or unasked)
    played = Played(before, move, table.late, request or version, by_person)
    # Field by field, since `_replace` would take a tenth of a move's time.
    return Table(
        table.options,
        table.created_at,
        table.seats,
        version,
        game,
        table.abandoned,
        table.moves + 1,
        (*table.undoable, played) if same_turn or game.manual else (),
        table.undone - 1 if same_turn and table.undone else 0,
        changed_in,
        at,
        table.deadline,
        table.clock_set_at,
        table.absent if same_turn else _NOBODY,
        False,
        table.fixture,
        table.plan if same_turn else None,
        table.former if game.roles == before.roles else table.cast._replace(until=version),
    )


def plan_after(plan: ev.TurnPlanned, move: MoveMade, before: State) -> ev.TurnPlanned | None:
    if move.seat == plan.seat:
        return None if before.phase in PLANNED else plan
    if isinstance(move.command, _ANSWERS):
        return plan
    if before.proposal and isinstance(move.command, commands.Decline):
        unplayed = before.proposal.command, *plan.commands
        return replace(plan, commands=unplayed, asides=(), upset_by="declined")
    cause = _UPSETS.get(type(move.command), "teammate")
    # A signal comes first, since it must be answered. So does a move that may reopen a turn.
    comes_first = cause == "signal" or before.step == "before_draw"
    return replace(plan, upset_by=cause if comes_first else plan.upset_by or cause)


def after_table_event(table: Table | None, event: ev.TableEvent, at: int) -> Table:
    if isinstance(event, ev.GameCreated):
        seats = tuple(
            _empty_seat(event.options)._replace(
                name=seat.name, bot=seat.bot, hides_hand=index in event.hiding
            )
            for index, seat in enumerate(event.options.seats)
        )
        return Table(event.options, event.created_at, seats, changed_at=at, fixture=event.fixture)
    assert table is not None
    table = table._replace(version=table.version + 1)
    match event:
        case ev.ChatSaid() | ev.ReasonGiven() | ev.SignalLapsed():
            return table
        case ev.RematchMade():
            return table._replace(rematch=event.game)
        case ev.HintTaken():
            return _with_seat(table, event.seat, hinted_in_turn=table.game and table.game.turn)
        case ev.TurnPlanned():
            return table._replace(plan=event)
        case ev.ClockSet():
            return table._replace(deadline=event.deadline, clock_set_at=at)
        case ev.ClockRanOut():
            return table._replace(late=True, absent=table.absent | {event.seat})
        case ev.SeatTaken() | ev.SeatTakenBack():
            table = _present(table, event.seat)
    if table.plan and getattr(event, "seat", None) == table.plan.seat:
        table = table._replace(plan=None)
    return _after_change(table, event)._replace(changed_in=table.version, changed_at=at)


def _after_change(table: Table, event: ev.TableEvent) -> Table:
    match event:
        case ev.SeatTaken(seat, name, tenure, shows_hand, held):
            tenure = tenure or table.seats[seat].tenure + 1
            table = table._replace(former=table.cast._replace(until=table.version - 1))
            table = _with_seat(table, seat, name=name, shows_hand=shows_hand, held=held)
            return _with_seat(table, seat, taken=True, tenure=tenure, had_person=True)
        case ev.SeatHandedToBot(seat, bot, hides_hand):
            return _with_seat(table, seat, bot=bot, hides_hand=hides_hand)
        case ev.SeatTakenBack(seat):
            return _with_seat(table, seat, bot=None, held=False)
        case ev.SeatOpened(seat):
            was = table.seats[seat]
            had_person = was.had_person and table.game is not None
            opened = _empty_seat(table.options)._replace(tenure=was.tenure, had_person=had_person)
            return _with_seat(table._replace(former=table.cast), seat, **opened._asdict())
        case ev.PreferencesSet(seat, windows, consent, seconds):
            return _with_seat(table, seat, windows=windows, consent=consent, watch_seconds=seconds)
        case ev.ActionUndone():
            last = table.undoable[-1]
            said = () if table.is_manual else signals.still_true(last.said_since, event.unheld)
            return table._replace(
                game=replay(said, last.before),
                undoable=_followed_by(table.undoable[:-1], said),
                plan=None if table.is_manual else table.plan,
                moves=table.moves - 1,
                undone=table.undone + 1,
                former=table.cast,  # The move may have changed a role.
            )
        case ev.GameAbandoned():
            return table._replace(abandoned=True)
    raise AssertionError(f"no effect for {event.type}")


def _empty_seat(options: Options) -> Seat:
    return Seat(windows="never", consent="auto") if options.slow else Seat()


def _followed_by(moves: tuple[Played, ...], said: tuple[MoveMade, ...]) -> tuple[Played, ...]:
    return moves and (*moves[:-1], moves[-1]._replace(said_since=moves[-1].said_since + said))


def _present(table: Table, seat: int) -> Table:
    return table._replace(absent=table.absent - {seat})


def _with_seat(table: Table, index: int, **changes: Any) -> Table:
    seats = list(table.seats)
    seats[index] = seats[index]._replace(**changes)
    return table._replace(seats=tuple(seats))


def _runs(events: list[Event]) -> Iterator[list[Event]]:
    """Each table event alone, and the game's events a move at a time."""
    start = 0
    for index in range(1, len(events)):
        begins = isinstance(events[index], ev.TableEvent | MoveMade)
        if begins or isinstance(events[start], ev.TableEvent):
            yield events[start:index]
            start = index
    if events:
        yield events[start:]
