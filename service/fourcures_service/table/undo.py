"""Taking an action back, as long as nobody has learned or done anything since."""

from typing import Any

from fourcures_engine.core.commands import Command, TakeCard
from fourcures_engine.core.pieces import Card
from fourcures_engine.core.refusals import Refusal
from fourcures_engine.core.state import State
from fourcures_engine.rules.rule import Rule

from .change import Change
from .events import ActionUndone
from .state import Table


def undo(change: Change, seat: int) -> None:
    change.require_unfinished()
    if code := obstacle(change.table, seat):
        raise Refusal(code)
    change.emit(ActionUndone(seat))


def obstacle(table: Table, seat: int) -> str | None:
    """The code of the reason why a seat cannot undo now, or None if it can."""
    game = table.live_game
    if game is None or game.active != seat or not table.this_turn:
        return "nothing_to_undo"
    before, move, late = table.this_turn[-1]
    if not game.actions_left:
        return "undo_after_actions"
    if move.seat != seat or late:
        return "undo_after_others"
    if not _rule(before, seat, type(move.command)).is_action or game.proposal:
        return "undo_not_an_action"
    if not all(game.hand_open) and _showed_a_secret(before, game, seat):
        return "undo_after_secret"
    return None


def _rule(game: State, seat: int, kind: type[Command]) -> Rule[Any]:
    return game.rules.answers[game.phase][game.roles[seat]].rules[kind]


def _showed_a_secret(before: State, after: State, seat: int) -> bool:
    for is_open, held, holds in zip(after.hand_open, before.hands, after.hands, strict=True):
        if not is_open and not set(held) <= set(holds):
            return True
    newly_offered = _private_cards_on_offer(after, seat) - _private_cards_on_offer(before, seat)
    return bool(newly_offered - set(before.hands[seat]))


def _private_cards_on_offer(game: State, seat: int) -> set[Card]:
    takes = [
        offer
        for offer in game.rules.answers["actions"][game.roles[seat]]
        .rules[TakeCard]
        .offers(game, seat)
        if isinstance(offer, TakeCard)
    ]
    return {take.card for take in takes if not game.hand_open[take.seat]}
