"""A game in this process with people at it."""

from collections.abc import Mapping

from fourcures_bots.advising import advise
from fourcures_bots.bot import Bot
from fourcures_engine.core.commands import Command, ShowHand
from fourcures_engine.core.refusals import Refusal
from fourcures_engine.core.view import View
from fourcures_engine.game import Game, make_move, next_bot_seed, state_of
from fourcures_engine.play.secrets import could_show_secret

from ..story import Story
from . import prompt


class LocalTable(prompt.Seat):
    """Seats without a bot are people's. `game` is replaced by an undo."""

    def __init__(self, game: Game, bots: Mapping[int, Bot], story: Story) -> None:
        self.game, self._bots, self._story = game, bots, story
        self._earlier: list[Game] = []
        self._why_no_undo = "nothing_to_undo"

    def play_out(self) -> None:
        """Raises `prompt.Quit`."""
        state = state_of(self.game)
        for seat in state.players if state.variant.talk == "free" else ():
            if seat in self._bots and not state.hand_open[seat]:
                self._move(seat, ShowHand())
        while waiting := self.game.waiting_for:
            seat = waiting[0]
            view = self.game.view(seat)
            if seat not in self._bots:
                prompt.decide(view, self, self._story.out)
                continue
            command = self._story.ask(
                self._bots[seat], view, next_bot_seed(self.game, seat)
            ).commands[0]
            if command.type not in ("accept", "decline", "say"):
                self._make_final("undo_after_others")
            self._move(seat, command)

    def play(self, view: View, command: Command) -> None:
        assert view.you is not None
        if could_show_secret(state_of(self.game), view.you, command) or view.phase != "actions":
            self._make_final("undo_after_secret" if view.phase == "actions" else "nothing_to_undo")
        else:
            self._earlier.append(self.game.copy())
        self._move(view.you, command)

    def undo(self, view: View) -> None:
        if not self._earlier or view.you != view.active:
            raise Refusal(self._why_no_undo)
        self.game = self._earlier.pop()
        self._story.tell({"type": "action_undone", "seat": view.you})

    def hint(self, view: View) -> tuple[Command, str | None, float | None]:
        advice = advise(view)
        return advice.command, advice.reason, advice.win_chance

    def _make_final(self, why: str) -> None:
        self._earlier.clear()
        self._why_no_undo = why

    def _move(self, seat: int, command: Command) -> None:
        events = make_move(self.game, seat, command)
        if any(event.type == "turn_started" for event in events):
            self._make_final("nothing_to_undo")
        self._story.tell_all(events)
