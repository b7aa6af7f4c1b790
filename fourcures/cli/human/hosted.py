"""A person's seat in a hosted game."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from fourcures_engine.core.commands import Command
from fourcures_engine.core.view import View

from ...client import ApiError, RemoteGame, TableView
from . import prompt


class HostedSeat(prompt.Seat):
    def __init__(self, game: RemoteGame, view: TableView) -> None:
        self._game, self._version = game, view.version

    def play(self, view: View, command: Command) -> None:
        with self._refusals():
            self._game.play(command, expected_version=self._version)

    def undo(self, view: View) -> None:
        with self._refusals():
            self._game.undo(expected_version=self._version)

    def hint(self, view: View, alternatives: int, rate: Command | None) -> Mapping[str, Any]:
        with self._refusals():
            return self._game.hint(alternatives, rate=rate)

    @contextmanager
    def _refusals(self) -> Iterator[None]:
        try:
            yield
        except ApiError as error:
            if error.code in ("stale_version", "game_over", "no_decision", "seat_has_bot"):
                raise GameMovedOn from None
            if error.status in (401, 404):
                raise
            raise prompt.Refused(error.detail) from None


class GameMovedOn(Exception):
    """A teammate or the clock was quicker, so the person must see a new view first."""
