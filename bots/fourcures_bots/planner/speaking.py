"""What the planner signals: its color, a meeting with the next player, and plans for listeners."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import COLOR_OF, COLORS, City, Color
from fourcures_engine.core.view import View
from fourcures_sim.model.seating import place_of, players_in
from fourcures_sim.model.state import State
from fourcures_sim.tables import CARD_NAMES

from ..talk.explaining import HAND_OVERS
from .searcher import Found, Searcher


def signal_for(view: View, found: Found, searcher: Searcher) -> cmd.Say | None:
    """It speaks just before its turn's last move, when it knows best how things will stand."""
    is_last_move = view.phase == "actions" and len(found.plan) == 1 and 0 < found.chance < 1
    if not (
        is_last_move and view.says_left and view.seats[view.active].hand_open and _following(view)
    ):
        return None
    standing = [signal.as_said() for signal in view.signals if signal.seat == view.you]
    if plan := _next_plan(view, found.outcome, searcher):
        return plan
    if any(say.color and _lead(view, found, say.color) < 0 for say in standing):
        return cmd.Say("never_mind")
    return next((say for say in _news(view, found, searcher) if say not in standing), None)


def _following(view: View) -> list[int]:
    """The teammates, in the order of their next turns."""
    seats = ((view.active + n) % len(view.seats) for n in range(1, len(view.seats)))
    return [seat for seat in seats if seat in players_in(view)]


def _listens(view: View, seat: int) -> bool:
    asks = any((signal.seat, signal.kind) == (seat, "listening") for signal in view.signals)
    return asks and seat != view.you and view.seats[seat].hand_open


def _next_plan(view: View, outcome: State, searcher: Searcher) -> cmd.Say | None:
    """What it would do in the turns of the listening seats that follow it, one at a time."""
    listeners = list(takewhile(lambda seat: _listens(view, seat), _following(view)))
    told = {s.teammate for s in view.signals if s.steps and s.turn == view.turn}
    for mate in listeners[: view.player_deck_size // 2] if set(listeners) - told else ():
        best = searcher.next_turn(outcome, replace(view, you=mate, active=mate), with_care=True)
        moves = (step for step in best.plan if not isinstance(step, cmd.Discard))
        steps = tuple(takewhile(lambda step: _is_open(step, view), moves))[: cmd.SEVERAL.most]
        if steps and mate not in told:
            return cmd.Say("plan", teammate=mate, steps=steps)
        if best.chance == 1:
            break
        outcome = best.outcome
    return None


def _is_open(step: cmd.Command, view: View) -> bool:
    """Whether it tells of no card in a private hand."""
    holders = (getattr(step, name, None) for name in ("seat", "holder"))
    return all(seat is None or view.seats[seat].hand_open for seat in holders)


def _news(view: View, found: Found, searcher: Searcher) -> Iterator[cmd.Say]:
    for color in COLORS:
        # Said any sooner, it makes teammates go out of their way for more than it brings.
        is_near = _lacking(view, found, view.active, color) == 1
        if view.diseases[color] == "active" and is_near and _lead(view, found, color) > 0:
            yield cmd.Say("collecting", color=color)
    mate = _following(view)[0]
    if not _listens(view, mate) and (city := _meeting_place(view, mate, found.outcome, searcher)):
        yield cmd.Say("meet", teammate=mate, city=city)


def _lacking(view: View, found: Found, seat: int, color: Color) -> int:
    """As far as everybody knows."""
    held = view.seats[seat]
    cards = held.hand or () if held.hand_open else held.known
    price = found.prices[place_of(seat, view)][COLORS.index(color)]
    return price - sum(COLOR_OF.get(card) == color for card in cards)


def _lead(view: View, found: Found, color: Color) -> int:
    """By how many cards it is nearer to the cure than any teammate."""
    own = _lacking(view, found, view.active, color)
    return min(_lacking(view, found, seat, color) for seat in _following(view)) - own


def _meeting_place(view: View, mate: int, outcome: State, searcher: Searcher) -> City | None:
    """Where the turn ends, if the teammate would do well to come there for a hand-over."""
    me, theirs = place_of(view.active, view), view.seats[mate]
    city = CARD_NAMES[outcome.city[me]]
    if outcome.city[place_of(mate, view)] == outcome.city[me] or theirs.city == city:
        return None
    if not theirs.hand_open:
        # It can go only by what the teammate has said.
        holds_card = outcome.hand[me] >> outcome.city[me] & 1
        wanted = any(s.seat == mate and s.color == COLOR_OF[city] for s in view.signals)
        return city if holds_card and wanted else None
    best = searcher.next_turn(outcome, replace(view, you=mate, active=mate))
    hands_over = any(
        isinstance(step, HAND_OVERS) and step.seat == view.active for step in best.plan
    )
    stays = best.outcome.city[me] == outcome.city[me]
    return city if hands_over and stays else None
