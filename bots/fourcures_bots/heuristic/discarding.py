"""A hand over its limit."""

from math import inf

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import COLOR_OF

from . import event_cards
from . import weights as w
from .playbook import Playbook
from .reasons import Move, because, first_legal
from .team import Team


def discard(team: Team, playbook: Playbook) -> Move:
    """An event card goes only if it can do no good now, and every city card is badly needed."""
    cards = [command.card for command in team.view.legal if type(command) is cmd.Discard]
    prices = team.prices(next(seat for seat, hand in team.hands.items() if cards[0] in hand))
    # Of equal cards, the one far away is the least likely to be handed over or built with.
    steps = team.distances.steps(team.here)
    card = min(prices, key=lambda card: (prices[card], -steps[card]), default=cards[0])
    price = prices.get(card, inf)
    events = [card for card in cards if card not in COLOR_OF]
    room = inf if price > w.UNPLAYABLE_EVENT_CARD else price
    played = playbook.event_card(team, [], room) if events else None
    if not played and price > w.EVENT_CARD_IN_HAND * team.future:
        played = first_legal(team.view, event_cards.to_make_room(team))
    playable = {command.type for command in team.view.legal}
    idle = [card for card in events if card in playbook.tactics and card not in playable]
    if idle and price > w.UNPLAYABLE_EVENT_CARD:
        card = idle[0]
    return played or Move(cmd.Discard(card), because("discard"))
