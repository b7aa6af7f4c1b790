"""What is said beside the moves, and whose hands are shown."""

from collections.abc import Sequence

import orjson

from fourcures_engine.core import commands
from fourcures_engine.core.commands import Command
from fourcures_engine.core.events import MoveMade
from fourcures_engine.core.refusals import Refusal
from fourcures_engine.messages.reasons import Reason
from fourcures_engine.play.decide import judge
from fourcures_engine.rules.state import State

from .change import Change
from .events import ChatSaid, HintTaken, ReasonGiven, Upset
from .evolve import plan_after
from .state import PLANNED, Table

TALK = (commands.Say, commands.Withdraw)
"""The commands that are limited as chat is."""


def chat(change: Change, seat: int | None, text: str) -> None:
    if change.table.options.variant.talk == "none" and not change.table.is_over:
        raise Refusal("no_talk")
    change.emit(ChatSaid(seat, text))


def note_hint(change: Change, seat: int) -> None:
    """Even in a silent game: it tells that there was a hint, and nothing of what it was."""
    if not change.table.is_over:
        change.emit(HintTaken(seat))


def calls_for_reason(table: Table, seat: int, command: Command) -> bool:
    """A turn's first move does, a request for consent, and the refusal of one."""
    game = table.live_game
    if game is None or isinstance(command, TALK):
        return False
    command = judge(game, seat, command)
    asks = game.variant.consent == "ask" and game.rule_for(seat, command).partners(seat, command)
    return bool(asks) or isinstance(command, commands.Decline) or _opens_turn(table, game, seat)


def may_speak(game: State, seat: int) -> bool:
    return game.variant.talk != "none" and seat in game.players


def may_act_again(table: Table, seat: int) -> bool:
    """Never of a rival, whose plans would tell on him."""
    game = table.live_game
    is_in_turn = game and game.active == seat and game.step in (*PLANNED, "after_cure")
    return bool(game and is_in_turn and seat in game.players)


def is_done_acting(table: Table) -> bool:
    return table.game is not None and table.game.step == "before_draw"


def deeds(plan: Sequence[Command]) -> list[Command]:
    return [command for command in plan if command.type not in ("say", "end_actions", "pass")]


def note_plan_cut_short(change: Change, before: Table, move: MoveMade) -> None:
    """A teammate's move may end a bot's turn, and then the bot is not asked what has changed."""
    assert before.plan and before.game
    plan = plan_after(before.plan, move, before.game)
    if not (plan and plan.is_announced and deeds(plan.commands)) or change.table.is_over:
        return
    if may_act_again(before, plan.seat) and not may_act_again(change.table, plan.seat):
        reason = change_of_plan(plan.upset_by, Reason("table.no_more_moves"))
        change.emit(as_event(plan.seat, reason))


def change_of_plan(cause: Upset | None, instead: Reason) -> Reason:
    return Reason(f"table.changed.{cause or 'reconsidered'}", {"plan": instead})


def hands_to_show(table: Table, wish: str | None = None) -> list[int]:
    """The seats whose hidden hands are due to be shown. A person's are only at their own wish.

    `wish` names a bot that has since said that it will show its hand, as an entrant does.
    """
    game = table.live_game
    if game is None:
        return []
    # People at a table talk about their cards, and expect the same of any bot.
    beside_a_person = any(table.seats[index].taken for index in game.players)
    return [
        index
        for index, seat in enumerate(table.seats)
        if not game.hand_open[index] and may_speak(game, index)
        if seat.shows_hand or (seat.bot and not seat.had_person)
        if beside_a_person or not seat.hides_hand or seat.bot == wish
    ]


def _opens_turn(table: Table, game: State, seat: int) -> bool:
    own = (played.move.command for played in table.this_turn if played.move.seat == seat)
    is_acting = game.phase == "actions" and game.active == seat
    return is_acting and all(isinstance(command, commands.ShowHand) for command in own)


def as_event(seat: int, reason: Reason | str) -> ReasonGiven:
    if isinstance(reason, str):
        return ReasonGiven(seat, reason)
    return ReasonGiven(seat, reason.text(), orjson.dumps(reason.to_json()).decode())
