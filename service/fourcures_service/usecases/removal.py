"""Removing a game, whole."""

from fourcures_table.state import Table

from ..errors import Forbidden
from ..store.tables import Tables
from ..tokens import Bearer
from . import access


def remove_game(tables: Tables, game_id: str, bearer: Bearer | None) -> None:
    """For the host. The operator counts as the host of every game."""

    def allow(table: Table, _: int) -> bool:
        if access.member(table, bearer) is not None:
            raise Forbidden("host_required", "only the host or the operator removes a game")
        if table.fixture:
            raise Forbidden("host_required", "this game is a tournament's; cancel that instead")
        return True

    tables.remove(game_id, allow)
