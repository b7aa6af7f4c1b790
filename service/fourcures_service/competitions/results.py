"""From a tournament's finished game to its result, and the results of games never dealt."""

from collections.abc import Sequence
from contextlib import suppress
from typing import cast

from fourcures_bots.errors import BotFault, FaultKind
from fourcures_engine.core.commands import ShowHand
from fourcures_engine.core.events import MoveMade
from fourcures_engine.play.setup import start
from fourcures_engine.rules.state import State
from fourcures_table.events import Fixture, GameAbandoned
from fourcures_tournaments.errors import NoSuchTournament
from fourcures_tournaments.running.scoresheet import Played, Scoresheet
from fourcures_tournaments.schedule.plan import Plan
from fourcures_tournaments.store.events import BatchPlayed
from fourcures_tournaments.store.index import TournamentIndex

from ..errors import NotFound
from ..store.entries import Entry
from ..store.tables import Tables
from .entries import plan_of_game


class Results:
    def __init__(self, index: TournamentIndex, tables: Tables) -> None:
        self._index, self._tables = index, tables

    def store(self, game_id: str, fixture: Fixture) -> None:
        """Then it removes the game. Cut off between the two, it runs again and stores nothing."""
        log = self._index.log(fixture.tournament)
        with suppress(NoSuchTournament):
            plan, entries = log.started().plan, self._tables.entries(game_id)
            # Another worker may be removing it, and its pages are read one at a time.
            if entries and (table := self._tables.find(game_id)) and table.version == len(entries):
                assert table.game is not None
                played = _played(plan, fixture.index, table.game, entries)
                log.append(BatchPlayed.of(fixture.index, [played]))
        with suppress(NotFound):
            self._tables.remove(game_id, lambda table, _: table.is_over)


def forfeited(
    plan: Plan, index: int, absent: Sequence[str], kind: FaultKind, reason: str
) -> Played:
    """A game that was never begun. None of the `absent` bots need sit in this very deal."""
    sheet = Scoresheet(plan_of_game(plan, index), index)
    seat = next((seat for seat, bot in enumerate(sheet.fixture.bots) if bot in absent), 0)
    events, state = start(sheet.options)
    return sheet.close(state, events, 0, BotFault(kind, reason, seat=seat))


def _played(plan: Plan, index: int, state: State, entries: Sequence[Entry]) -> Played:
    sheet = Scoresheet(plan_of_game(plan, index), index)
    fault, first_seat = None, None
    began = asked = next(entry.mark.at for entry in entries if entry.mark)
    for _, event, mark in entries:
        if isinstance(event, MoveMade) and not isinstance(event.command, ShowHand):
            first_seat = event.seat if first_seat is None else first_seat
        elif isinstance(event, GameAbandoned) and event.forfeit:
            kind, reason = event.forfeit
            fault = BotFault(cast(FaultKind, kind), reason, seat=event.seat)
            first_seat = event.seat
        if mark:
            if first_seat is not None:
                sheet.clocks[first_seat].add((mark.at - asked) / 1000, 0)
            asked, first_seat = mark.at, None
    return sheet.close(state, [entry.event for entry in entries], (asked - began) / 1000, fault)
