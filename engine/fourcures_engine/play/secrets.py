"""Whether a command could teach its sender something, judged from the sender's view alone."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, NamedTuple

from ..core.commands import Command, Travel
from ..core.events import CardShown, Event
from ..core.pieces import Card
from ..core.refusals import Refusal
from ..rules import turn
from ..rules.draft import Draft
from ..rules.hands import cards_on_offer
from ..rules.rule import Unlisted
from ..rules.state import State
from .decide import Listed, judge


def performed(state: State, seat: int, command: Command) -> Draft:
    """After a legal command by itself, as if all had agreed, and before the turn runs on."""
    game, rule = Draft(state), state.rule_for(seat, command)
    rule.pay(game, seat, command)
    rule.perform(game, seat, command)
    return game


def could_show_secret(state: State, seat: int, command: Command, listed: Listed = ()) -> bool:
    """True if it could turn up a card, or show what a hidden hand holds. Raises `Refusal`.

    A request counts as if it were granted. The answer is the same in all games that the seat's view
    cannot tell apart, so it errs on the side of True.
    """
    command = judge(state, seat, command, listed)
    rule = state.rule_for(seat, command)
    if isinstance(rule, Unlisted):
        return False
    game = performed(state, seat, command)
    if _could_tell(state, seat, game.events):
        return True
    if game.status != "playing":
        return False
    if turn.interruption(game):
        return False
    step = game.rules.steps[game.step]
    if step.is_window:
        return not (command.type == "pass" and len(state.waiting_for) > 1)
    if not game.actions_left:
        return True
    seen = _cards_that_legal_could_show(state, seat) if state.phase == "actions" else set()
    return not _cards_that_legal_could_show(game, seat) <= seen


def foreseen_effects(state: State, seat: int, command: Command) -> list[Event]:
    """What a command does by itself, before the turn runs on. Raises `Refusal`.

    Nothing if even that could show a secret, or needs a teammate's consent.
    """
    command = judge(state, seat, command)
    rule = state.rule_for(seat, command)
    if isinstance(rule, Unlisted) or rule.partners(seat, command):
        return []
    game = performed(state, seat, command)
    return [] if _could_tell(state, seat, game.events) else game.events


class Cost(NamedTuple):
    """What a list of commands takes of its sender."""

    actions: Annotated[int, "Actions spent."]
    discarded: Annotated[tuple[Card, ...], "Its cards, or the CDC's, that go to the discard pile."]
    shown: Annotated[tuple[Card, ...], "Cards that it shows and keeps."]


def cost(state: State, seat: int, commands: Sequence[Command], judged: int) -> Cost:
    """What a list takes of its sender. Past the `judged` ones it counts only travel, since
    whether anything else is legal there could hang on a secret."""
    game = Draft(state)
    with suppress(Refusal):
        for index, command in enumerate(commands):
            if index >= judged and not isinstance(command, Travel):
                break
            rule = game.rule_for(seat, command := judge(game, seat, command))
            rule.pay(game, seat, command)
            rule.perform(game, seat, command)
            if any(event.turns_up_a_card for event in game.events):
                break
    own = (*state.hands[seat], *sum(state.hands[len(state.roles) :], ()))
    return Cost(
        max(0, state.actions_left - game.actions_left),
        tuple(card for card in game.player_discard if card in own),
        tuple(event.card for event in game.events if isinstance(event, CardShown)),
    )


def _could_tell(state: State, seat: int, events: list[Event]) -> bool:
    return any(event.turns_up_a_card for event in events) or any(
        hook(state, seat, events) for hook in state.rules.hooks.could_show_secret
    )


def _cards_that_legal_could_show(state: State, seat: int) -> set[tuple[int, Card]]:
    if all(state.hand_open):
        return set()
    placed = {*state.player_discard, *state.hands[seat], *sum(state.known, ())}
    placed.update(*(state.hands[other] for other in state.players if state.hand_open[other]))
    return {
        (other, card)
        for other in state.teammates(seat)
        if not state.hand_open[other] and len(state.hands[other]) > len(state.known[other])
        for card in cards_on_offer(state, seat, other) - placed
    }
