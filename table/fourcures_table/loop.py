"""The one loop that asks bots and plays their answers, wherever a game is kept."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, Protocol

from fourcures_engine.core.chance import bot_seed
from fourcures_engine.core.commands import Command, Say, ShowHand, Withdraw
from fourcures_engine.core.events import Event
from fourcures_engine.core.refusals import Refusal
from fourcures_engine.core.signals import SAYS_PER_TURN
from fourcures_engine.core.view import View
from fourcures_engine.messages.reasons import Reason
from fourcures_engine.play.viewing import view
from fourcures_engine.rules.state import State

from . import talk, turns
from .change import Change
from .state import Table


class Answer(NamedTuple):
    """A bot's next command, or the rest of its turn."""

    commands: tuple[Command, ...]
    reason: Reason | str | None = None
    """For the whole table."""


class IllegalAnswer(Exception):
    """`str()` completes "the bot ...". The change that raised it must be dropped."""

    def __init__(self, index: int, command: Command, cause: Refusal | str) -> None:
        super().__init__(f"answered with an illegal {command.type}: {cause}")
        self.index, self.cause = index, cause


class Venue(Protocol):
    """Where a table is kept: in this process, or in the store."""

    table: Table

    def due(self) -> int | None:
        """The seat that a bot is to decide for now, if any."""

    def apply(self, decide: Callable[[Change], object]) -> list[Event]:
        """Keeps the whole change, or nothing if it raises."""


Offered = tuple[State | None, tuple[Command, ...]]
"""A state, and the commands that the seat was shown in it."""
Ask = Callable[[View, int], Answer | None]
"""Takes a seat's view and the seed of its `rng`. None leaves the game as it is for now."""
Instead = Callable[[View, str], Answer]
"""Takes the view and what was wrong with the answer. It may raise, to end the game there."""


def play_on(venue: Venue, ask: Ask, instead: Instead) -> Iterator[list[Event]]:
    """Plays while a bot is due, and gives the events of each answer."""
    while (seat := venue.due()) is not None:
        seen, seed = question(venue.table, seat)
        offered = venue.table.game, seen.legal
        if (answer := ask(seen, seed)) is None:
            return
        try:
            events = venue.apply(partial(play_answer, seat, answer, offered=offered))
        except IllegalAnswer as illegal:
            events = venue.apply(partial(play_answer, seat, instead(seen, str(illegal))))
        yield events


def question(table: Table, seat: int) -> tuple[View, int]:
    """All that a bot is given: its seat's view, and the seed of its `rng`."""
    assert table.game is not None
    return view(table.game, seat), bot_seed(table.options.seed, seat, table.moves)


def play_answer(seat: int, answer: Answer, change: Change, offered: Offered = (None, ())) -> int:
    """Plays it as a turn, and tells how many commands that took. Raises `IllegalAnswer`."""
    commands = answer.commands
    _require_progress(change.table, seat, commands)
    if offered[0] is change.table.game:
        change.listed = offered[1]
    try:
        if answer.reason:
            talk.give_reason(change, seat, commands[0], answer.reason)
        return turns.play_turn(change, seat, commands, None)
    except Refusal as refusal:
        index = refusal.index if isinstance(refusal, turns.RefusedAt) else 0
        raise IllegalAnswer(index, commands[index], refusal) from None


def _require_progress(table: Table, seat: int, commands: tuple[Command, ...]) -> None:
    """Each answer must bring the game on, or a bot could talk for ever."""
    assert table.game is not None
    said = table.game.said_this_turn.count(seat)
    for index, command in enumerate(commands):
        if type(command) in (ShowHand, Withdraw):
            raise IllegalAnswer(index, command, "it decides nothing, so it is no answer")
        if type(command) is Say and (said := said + 1) > SAYS_PER_TURN:
            raise IllegalAnswer(index, command, f"a bot may say {SAYS_PER_TURN} things a turn")
