"""The answer to a game with manual draws: which card it was."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from ...core import commands as cmd
from ...core.pieces import EPIDEMIC, EVENT_CARD
from ...core.refusals import Refusal
from ...core.reveals import (
    OF_THE_INFECTION_DECK,
    OF_THE_PLAYER_DECK,
    REVEAL,
    AwaitedCard,
    NamedCard,
)
from ...play.reshuffling import Reshuffled
from ...play.setup import DealBegun, Dealing, lay_table
from ...rules import consent
from ...rules.content import Content
from ...rules.draft import Draft
from ...rules.draws import InfectionDeckLaid, PlayerDeckLaid, Unused
from ...rules.naming import CardAwaited, CardNamed, Suspended, do_or_ask
from ...rules.phase import Phase
from ...rules.rule import Rule, shared
from ...rules.state import State

if TYPE_CHECKING:
    from ...core.view import View


class Revealing(Phase):
    id = REVEAL

    def safe_answer(self, view: "View") -> cmd.Command:
        raise ValueError("only a person can say which card was turned up")


class Reveal(Rule[cmd.Reveal]):
    commands = (cmd.Reveal,)
    phases = (REVEAL,)

    def offers(self, state: State, seat: int) -> Sequence[cmd.Reveal]:
        return [shared(cmd.Reveal, card) for card in _awaited(state).expected]

    def listed_form(self, state: State, command: cmd.Reveal) -> cmd.Reveal:
        awaited = _awaited(state)
        return cmd.Reveal(awaited.expected[0]) if command.card in awaited.unexpected else command

    def why_not(self, state: State, seat: int, command: cmd.Reveal) -> Refusal:
        awaited, card = _awaited(state), command.card
        deck = _deck_of(awaited.purpose)
        for named in awaited.named:
            if named.card == card != EPIDEMIC and _deck_of(named.purpose) == deck:
                if named.purpose == "hand":
                    return Refusal("card_in_hand", card=card, seat=named.seat)
                return Refusal("card_just_named", card=card)
        if deck == OF_THE_INFECTION_DECK and card in state.infection_discard:
            return Refusal("card_in_infection_discard", card=card)
        found = _where_player_card_is(state, card) if deck == OF_THE_PLAYER_DECK else None
        return found or Refusal("card_not_in_deck", card=card)

    def perform(self, game: Draft, seat: int, command: cmd.Reveal) -> None:
        asked: CardAwaited = game.subject_of(REVEAL)
        awaited, card = asked.awaited, command.card
        is_expected, cubes = card in awaited.expected, awaited.starting_cubes
        game.emit(CardNamed(awaited.purpose, awaited.seat, card, is_expected, cubes))
        named = (*awaited.named, NamedCard(awaited.purpose, awaited.seat, card))
        do_or_ask(game, partial(_resume, asked.move), asked.move, named)


def _resume(move: Suspended | None, game: Draft) -> None:
    if move:
        rule = game.rules.answers[move.phase][game.roles[move.seat]].rules[type(move.command)]
        consent.propose(game, move.seat, rule, move.command)
    elif options := Dealing.of(game).options:
        lay_table(options, game)
    else:
        game.rules.steps[game.step].go_on(game)


def _awaited(state: State) -> AwaitedCard:
    asked: CardAwaited = state.subject_of(REVEAL)
    return asked.awaited


def _deck_of(purpose: str) -> tuple[str, ...]:
    return next(
        (d for d in (OF_THE_INFECTION_DECK, OF_THE_PLAYER_DECK) if purpose in d), (purpose,)
    )


def _where_player_card_is(state: State, card: str) -> Refusal | None:
    for seat, hand in enumerate(state.hands):
        if card in hand or card in state.stored[seat : seat + 1]:
            is_spare = seat == len(state.roles)
            return Refusal("card_with_cdc" if is_spare else "card_in_hand", card=card, seat=seat)
    if card in state.player_discard:
        return Refusal("card_in_player_discard", card=card)
    if card == EPIDEMIC:
        return Refusal("no_epidemic_left" if state.turn else "no_epidemic_yet")
    is_spare = card in Unused.of(state).cards or (not state.turn and card in EVENT_CARD)
    if is_spare and card in state.variant.event_cards:
        return Refusal("no_event_card_left", count=state.variant.event_count)
    return None


class Draws(Content):
    events = (DealBegun, CardAwaited, CardNamed, PlayerDeckLaid, InfectionDeckLaid, Reshuffled)
    new_phases = (Revealing(),)
    rules = (Reveal(),)
