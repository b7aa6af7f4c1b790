"""A game in this process, told at the terminal, with or without people at it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from fourcures_bots.advising import advice_to_json, advise
from fourcures_bots.bot import Bot
from fourcures_bots.playing import play_out
from fourcures_bots.running.decision import ask_or_play_safe
from fourcures_engine.core.commands import Command
from fourcures_engine.core.view import View
from fourcures_engine.play.viewing import view as view_of
from fourcures_table import play, undo
from fourcures_table.answers import Answer
from fourcures_table.change import Change
from fourcures_table.local import LocalTable

from ..story import Story
from . import prompt


class TerminalGame(prompt.Seat):
    """Seats without a bot are people's."""

    def __init__(self, table: LocalTable, bots: Mapping[int, Bot], story: Story) -> None:
        self._table, self._bots, self._story = table, bots, story

    def play_out(self) -> None:
        """Raises `prompt.Quit`."""
        self._story.begin(self._table.table.options)
        self._story.tell_all(self._table.events)
        while True:
            for events in play_out(self._table, self._bots, _ask_with_reason):
                self._story.tell_all(events)
            if waiting := self._table.state.waiting_for:
                prompt.decide(view_of(self._table.state, waiting[0]), self, self._story.out)
            elif self._table.table.is_manual and prompt.regrets_the_end(self._story.out):
                self._story.tell_all(self._table.apply(partial(undo.undo, seat=None)))
            else:
                return

    def play(self, view: View, command: Command) -> None:
        self._change(view, lambda change, seat: play.play(change, seat, command, None))

    def undo(self, view: View) -> None:
        self._change(view, undo.undo)

    def hint(self, view: View, alternatives: int, rate: Command | None) -> Mapping[str, Any]:
        assert view.you is not None
        since = view_of(undo.start_of_plan(self._table.table, view.you), view.you)
        return advice_to_json(advise(view, alternatives, rate=rate, since=since))

    def _change(self, view: View, decide: Callable[[Change, int], None]) -> None:
        seat = view.you
        assert seat is not None
        self._story.tell_all(self._table.apply(lambda change: decide(change, seat)))


def _ask_with_reason(bot: Bot, view: View, rng_seed: int) -> Answer:
    return ask_or_play_safe(bot, view, rng_seed, view.options.talk != "none")
