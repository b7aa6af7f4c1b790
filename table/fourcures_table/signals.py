"""What becomes of the signals that followed a move, when that move is taken back."""

from collections.abc import Iterable
from dataclasses import replace

from fourcures_engine.core.commands import Say
from fourcures_engine.core.events import MoveMade
from fourcures_engine.core.pieces import Card

from .state import Played


def unheld_without(played: Played) -> tuple[Card, ...]:
    """The cards that a seat has said it holds, and holds only through this move."""
    return tuple(
        card
        for said in played.said_since
        if isinstance(said.command, Say)
        for card in said.command.cards or ()
        if card not in played.before.hands[said.seat]
    )


def still_true(signals: Iterable[MoveMade], unheld: tuple[Card, ...]) -> tuple[MoveMade, ...]:
    """A record that said `holding` of a card not held would not replay."""
    kept = []
    for said in signals:
        if not (isinstance(said.command, Say) and said.command.cards):
            kept.append(said)
        elif cards := tuple(card for card in said.command.cards if card not in unheld):
            kept.append(replace(said, command=replace(said.command, cards=cards)))
    return tuple(kept)
