"""The one loop that asks bots and plays their answers, wherever a game is kept."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Protocol

from fourcures_engine.core.chance import bot_seed
from fourcures_engine.core.commands import Command
from fourcures_engine.core.events import Event
from fourcures_engine.core.view import View
from fourcures_engine.play.viewing import view
from fourcures_engine.rules.state import State

from .answers import Answer, IllegalAnswer, follow_plan, has_plan, play_answer
from .change import Change
from .state import Table


class Venue(Protocol):
    """Where a table is kept: in this process, or in the store."""

    table: Table

    def due(self) -> int | None:
        """The seat that a bot is to decide for now, if any."""

    def apply(self, decide: Callable[[Change], object]) -> list[Event]:
        """Keeps the whole change, or nothing if it raises."""


Ask = Callable[[View, int], Answer | None]
"""Takes a seat's view and the seed of its `rng`. None leaves the game as it is for now."""
Instead = Callable[[View, str], Answer]
"""Takes the view and what was wrong with the answer. It may raise, to end the game there."""


def play_on(venue: Venue, ask: Ask, instead: Instead) -> Iterator[list[Event]]:
    """Plays while a bot is due, and gives the events of each answer."""
    while (seat := venue.due()) is not None:
        if has_plan(venue.table, seat):
            # The rest of a list was never judged, so if it fails the bot is only asked again.
            with suppress(IllegalAnswer):
                yield venue.apply(follow_plan)
                continue
        seen, seed = question(venue.table, seat)
        game = venue.table.game
        if (answer := ask(seen, seed)) is None:
            return
        try:
            events = venue.apply(partial(_play_offered, seat, game, seen.legal, answer))
        except IllegalAnswer as illegal:
            events = venue.apply(partial(play_answer, seat, instead(seen, str(illegal))))
        yield events


def _play_offered(
    seat: int, asked_in: State | None, legal: tuple[Command, ...], answer: Answer, change: Change
) -> None:
    if asked_in is change.table.game:
        change.listed = legal
    play_answer(seat, answer, change)


def question(table: Table, seat: int) -> tuple[View, int]:
    """All that a bot is given: its seat's view, and the seed of its `rng`."""
    assert table.game is not None
    return view(table.game, seat), bot_seed(table.options.seed, seat, table.moves)
