"""What is done in the course of a game: moves, chat, undo and giving up."""

from collections.abc import Callable

from fourcures_engine.core.commands import Command
from fourcures_table import clock, play, talk, undo
from fourcures_table.change import Change
from fourcures_table.state import Table
from fourcures_table.wire import Json

from ..store.receipts import Idempotency
from ..store.tables import Applied
from ..tokens import Bearer
from . import access
from .changes import Changes


class Play:
    def __init__(self, changes: Changes) -> None:
        self._changes = changes

    def command(
        self,
        game_id: str,
        token: str | None,
        command: Command,
        expected_version: int | None = None,
        retry: Idempotency | None = None,
    ) -> Json:
        def decide(change: Change, bearer: Bearer | None) -> None:
            seat = access.mover(change.table, bearer, [command])
            if isinstance(command, talk.TALK):
                self._changes.require_room(change.table)
            play.play(change, seat, command, expected_version)

        return self._changes.by_bearer(game_id, token, "commands", retry, decide)

    def for_worker(self, game_id: str, decide: Callable[[Change], None]) -> Applied:
        """A worker sees to the next move itself, so nobody is woken."""
        return self._changes.apply(game_id, b"", decide, wake=False)

    def give_time_back(self, game_id: str, outages: list[tuple[int, int]]) -> Table:
        return self.for_worker(game_id, lambda change: clock.give_back(change, outages)).table

    def chat(
        self, game_id: str, token: str | None, text: str, retry: Idempotency | None = None
    ) -> Json:
        def decide(change: Change, bearer: Bearer | None) -> None:
            seat = access.member(change.table, bearer)
            self._changes.require_room(change.table)
            talk.chat(change, seat, text)

        return self._changes.by_bearer(game_id, token, "chat", retry, decide)

    def undo(
        self,
        game_id: str,
        token: str | None,
        expected_version: int | None = None,
        retry: Idempotency | None = None,
    ) -> Json:
        def decide(change: Change, bearer: Bearer | None) -> None:
            table = change.table
            seat = (access.member if table.is_manual else access.own_player)(table, bearer)
            play.require_current(table, seat, expected_version)
            self._changes.require_room(change.table)
            undo.undo(change, seat)

        return self._changes.by_bearer(game_id, token, "undo", retry, decide)

    def abandon(self, game_id: str, token: str | None, retry: Idempotency | None = None) -> Json:
        def decide(change: Change, bearer: Bearer | None) -> None:
            play.abandon(change, access.member(change.table, bearer))

        return self._changes.by_bearer(game_id, token, "abandon", retry, decide)
